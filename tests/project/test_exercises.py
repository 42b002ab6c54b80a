"""Each exercise, taken from its notebook: untouched, solved as printed, and answered otherwise."""

import re
from functools import cache
from typing import NamedTuple

import pytest
from execute import CHAPTERS, read
from student_answers import OTHER_RIGHT_ANSWERS, WRONG_ANSWERS

from course.exercises import mark
from course.exercises.marking import CHECKS


class Exercise(NamedTuple):
    setup: str
    cell: str
    marking: str
    folded: str


@cache
def exercises():
    found = {}
    for path in sorted(CHAPTERS.glob("*.ipynb")):
        cells = read(path).cells
        for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
            if before.source.startswith("## Exercises"):
                setup = cell.source
            elif call := re.search(r'^mark\("(.*?)".*', cell.source, re.M):
                assert before.source.startswith(f"### Exercise {call[1]} ")
                found[call[1]] = Exercise(setup, cell.source[: call.start()], call[0], after.source)
    return found


@pytest.fixture
def verdict(capsys):
    def attempt(number, answer):
        exercise, names = exercises()[number], {}
        exec("\n".join([exercise.setup, exercise.cell, answer, exercise.marking]), names)
        return capsys.readouterr().out

    return attempt


every_exercise = pytest.mark.parametrize("number", exercises())


def test_chapters_01_to_12_have_three_to_five_and_each_has_a_check():
    chapters = [int(number.split(".")[0]) for number in exercises()]
    assert all(3 <= chapters.count(chapter) <= 5 for chapter in range(1, 13))
    assert set(exercises()) == set(CHECKS) == {number for number, *_ in WRONG_ANSWERS}


@every_exercise
def test_an_untouched_cell_prints_one_calm_line(number, verdict):
    assert verdict(number, "") == f"Exercise {number} is waiting for your answer.\n"


@every_exercise
def test_the_printed_solution_is_accepted(number, verdict):
    folded = exercises()[number].folded
    assert re.findall("<summary>(.*)</summary>", folded) == ["Hint", "Solution"]
    [solution] = re.findall(r"```python\n(.*?)```", folded, re.S)
    assert verdict(number, solution).startswith("Correct.")


@pytest.mark.parametrize(("number", "answer"), OTHER_RIGHT_ANSWERS)
def test_other_right_answers_are_accepted(number, answer, verdict):
    assert verdict(number, answer).startswith("Correct.")


@pytest.mark.parametrize(("number", "answer", "diagnosis"), WRONG_ANSWERS)
def test_a_usual_mistake_is_named(number, answer, diagnosis, verdict):
    printed = verdict(number, answer)
    assert printed.startswith("Not yet.")
    assert diagnosis in printed


@every_exercise
@pytest.mark.parametrize("nonsense", [None, "what?", [], [[1], [2, 3]], float("nan"), len], ids=str)
def test_nonsense_gets_a_message_and_no_traceback(number, nonsense, capsys):
    mark(number, *[nonsense] * exercises()[number].marking.count(","))
    assert capsys.readouterr().out.startswith("Not yet.")
