"""`mark`: find an exercise's check, run it, and say one thing about the result."""

from collections.abc import Callable
from typing import Any

from svmlib.symbolic import Refusal

Check = Callable[..., str]
CHECKS: dict[str, Check] = {}


class Wrong(Exception):
    """The answer is not right, for the reason given."""


class Blank(Exception):
    """Part of the answer is still the placeholder."""


def exercise(number: str) -> Callable[[Check], Check]:
    """Register a check. It raises `Wrong`, or returns a remark for the student who got it right."""
    return lambda check: CHECKS.setdefault(number, check)


def mark(number: str, *answers: Any) -> None:
    """Print whether the answers to an exercise are right and, if it can tell, why not."""
    if number not in CHECKS:
        raise ValueError(f"There is no exercise {number!r}. Give its number as text, like '1.2'.")
    try:
        if all(answer is ... for answer in answers):
            raise Blank
        print("Correct.", CHECKS[number](*answers))
    except Blank:
        print(f"Exercise {number} is waiting for your answer.")
    except Wrong as mistake:
        print("Not yet.", mistake)
    except Refusal as refusal:
        print(f"Not yet. That expression cannot be read: {refusal}")
