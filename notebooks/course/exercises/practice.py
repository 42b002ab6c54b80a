"""Checks for chapter 11."""

from typing import Any

import numpy as np
from sklearn.base import clone

from course.data import ring
from course.exercises.comparing import Slips, call, count, function, numbers
from course.exercises.marking import Wrong, exercise


@exercise("11.1")
def _rates(accuracy: Any, recall: Any) -> str:
    slips: Slips = {"Give it as a fraction, not a percentage.": 97}
    numbers(accuracy, 0.97, slips, "Count both kinds of correct answer, out of all 1,000.")
    slips = {"That is the share of the alarms that were right. Divide by the ill instead.": 0.75}
    numbers(recall, 0.375, slips, "The accuracy is right. Of the ill, what share was found?")
    return "Calling everyone healthy would have scored 0.96."


@exercise("11.2")
def _balanced_weights(answer: Any) -> str:
    cases = [(np.array([1, -1, -1, -1, 1, -1, -1]),), (np.array([1, 1, 1, 1, -1]),)]

    def own_class(y: Any) -> Any:
        return (y[:, None] == y).sum(axis=1)

    slips = {
        "The rare class needs the larger weight.": lambda y: 2 * own_class(y) / len(y),
        "The classes are equal, but the weights should add up to N.": lambda y: 1 / own_class(y),
    }
    usual = "Each class's weights should add up to N/2."
    function(answer, cases, lambda y: len(y) / (2 * own_class(y)), slips, usual)
    return 'That is what class_weight="balanced" does.'


@exercise("11.3")
def _a_model_for_any_units(answer: Any) -> str:
    if not hasattr(answer, "fit") or isinstance(answer, type):
        raise Wrong("Hand in a scikit-learn model, such as a pipeline, that is ready to be fitted.")
    X, labels = ring(2200, seed=113)
    X = np.column_stack([X / 1000, np.random.default_rng(113).normal(500, 100, len(X))])

    def accuracy(X: Any) -> float:
        return clone(answer).fit(X[:200], labels[:200]).score(X[200:], labels[200:])

    raw = call(accuracy, X)
    if raw < 0.95:
        if call(accuracy, (X - X.mean(axis=0)) / X.std(axis=0)) >= 0.95:
            raise Wrong(f"It scores {raw:.0%}: one large feature drowns the rest. Scale.")
        raise Wrong(f"It scores {raw:.0%}, even when scaled. Is the kernel Gaussian?")
    return f"It scores {raw:.0%}, although the useless feature is by far the largest."


@exercise("11.4")
def _pairs(machines: Any, points_each: Any) -> str:
    slips = {"A against B is the same machine as B against A.": 650, "That is one-vs-rest.": 26}
    count(machines, 325, slips, "There is one machine for each pair of letters.")
    slips = {
        "Each machine sees only its own two letters.": 2600,
        "Each machine sees two letters.": 100,
    }
    count(points_each, 200, slips, "The count is right. Which images does one machine see?")
    return "Many small problems can be quicker than a few large ones."
