"""The reader's own CSV file, as readers really bring it."""

import io

import pandas as pd
import pytest

from course.tables import features_and_labels

ROWS = [f"{i},{i % 7}.5,{'yes' if i % 2 else 'no'}" for i in range(30)]
CLEAN = "\n".join(["age,dose,cured", *ROWS])


def loaded(text, label="cured"):
    return features_and_labels(pd.read_csv(io.BytesIO(text.encode())), label)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n") + "\r\n\r\n",
        CLEAN.replace(",", ", "),
        CLEAN.replace("yes", "yes ", 3),
    ],
    ids=["byte order mark", "Windows line ends", "spaces after commas", "stray spaces"],
)
def test_harmless_untidiness_changes_nothing(text):
    X, labels = loaded(text)
    assert X.to_dict("list") == {"age": list(range(30)), "dose": [i % 7 + 0.5 for i in range(30)]}
    assert list(labels) == ["no", "yes"] * 15


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("3,3.5", "3,", 1), "'dose' is missing 1 of its values, first in row 3"),
        (CLEAN.replace("3,3.5", "3,?", 1), r"'dose' holds text, such as '\?' in row 3"),
        (CLEAN.replace("3,3.5", "3,inf", 1), "'dose' holds an infinite"),
        (CLEAN.replace("yes", "", 1), "'cured' is missing 1"),
        (CLEAN.replace("yes", "Yes", 12), "'cured' has labels that differ only in case"),
        (CLEAN.replace("yes", "yse", 1), "'cured' has the label 'yse' in only 1"),
        (CLEAN.replace("yes", "no"), "'cured' needs at least two"),
        (CLEAN.replace(",", ";"), "sep="),
        (CLEAN.replace("cured", "outcome"), "'outcome'"),
        (CLEAN.replace("age", ""), "'Unnamed: 0' has no heading"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_a_fault_is_named_with_its_column(text, message):
    with pytest.raises(ValueError, match=message):
        loaded(text)
