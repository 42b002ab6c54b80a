"""A reader who changes chapter 09's settings gets results or an explanation, never a traceback."""

import re

import pytest
from execute import CHAPTERS, read, run


def printed_with(**settings):
    notebook = read(CHAPTERS / "09-double-moon.ipynb")
    (cell,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    for name, value in (settings | {"n_seeds": 2}).items():
        cell.source, found = re.subn(rf"^{name} = .*", f"{name} = {value}", cell.source, flags=re.M)
        assert found == 1, f"the parameters cell should set {name} once"
    run(notebook, CHAPTERS)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return "".join(output.get("text", "") for output in outputs)


def refusals_stored():
    cells = read(CHAPTERS / "09-double-moon.ipynb").cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return sum(output.get("text", "").count("Refused") for output in outputs)


@pytest.mark.parametrize("settings", [{"distance": 1}, {"C": 10}], ids=str)
def test_solvable_settings_run_through(settings):
    assert printed_with(**settings).count("Refused") <= refusals_stored()


def test_overlapping_moons_are_refused_in_plain_words():
    # The chapter may show a refusal of its own, which must not pass for this one.
    assert printed_with(distance=-8).count("Refused") > refusals_stored()
