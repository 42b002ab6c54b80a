"""Checks for chapters 01 and 02."""

import math
from typing import Any

import numpy as np
import sympy
from numpy.linalg import norm

from course.data import clouds
from course.exercises.comparing import Slips, as_numbers, call, close, formula, function, numbers
from course.exercises.marking import Wrong, exercise
from course.programs import minimise
from svmlib import solve
from svmlib.symbolic import b, dot, vector, w

SCORE_FOR_DISTANCE = "That is the score, and a score is not a distance. Divide by ‖w‖."
SQUARED_LENGTH = "You divided by ‖w‖², but a distance needs ‖w‖."


@exercise("1.1")
def _distance(answer: Any) -> str:
    slips = {
        SCORE_FOR_DISTANCE: 9,
        SQUARED_LENGTH: 1,
        "The offset b is not part of w, so leave it out of the length.": 9 / math.sqrt(18),
        "The score needs the offset too.": 4,
    }
    numbers(answer, 3, slips, "Work out the score and ‖w‖ separately, and look at each.")
    return "The score is 9 and ‖w‖ is 3."


@exercise("1.2")
def _signed_distances(answer: Any) -> str:
    rng = np.random.default_rng(12)
    cases = [(rng.normal(size=(9, D)), rng.normal(size=D), rng.normal()) for D in (2, 5)]
    slips = {
        SCORE_FOR_DISTANCE: lambda X, w, b: X @ w + b,
        SQUARED_LENGTH: lambda X, w, b: (X @ w + b) / (w @ w),
        "The sizes are right. Keep the sign too.": lambda X, w, b: abs(X @ w + b) / norm(w),
        "The score needs the offset too.": lambda X, w, b: X @ w / norm(w),
    }
    function(answer, cases, lambda X, w, b: (X @ w + b) / norm(w), slips, "Try it on A, B and C.")
    return "It works in two dimensions and in five."


@exercise("1.3")
def _mirror_image(answer: Any) -> str:
    z = vector("z")
    to_the_foot = -(dot(w, z) + b) / dot(w, w) * w
    by_length = 2 * to_the_foot * sympy.sqrt(dot(w, w))
    slips = {
        "That is the foot, on the hyperplane. Keep walking.": z + to_the_foot,
        "The sign is flipped: that walks away from the hyperplane.": z - 2 * to_the_foot,
        "w is not of length 1, so the step needs ‖w‖² below the line.": z + by_length,
    }
    formula(answer, z + 2 * to_the_foot, slips, "Its score should be exactly −f(z).")
    return "Its score is −f(z), as a mirror image's should be."


@exercise("2.1")
def _tripled(normal: Any, offset: Any) -> str:
    slips: Slips = {
        "The street is three times as wide, so w must get shorter, not longer.": [3, -3],
        "With that w, the nearest points would no longer score ±1.": [1, -1],
    }
    numbers(normal, [1 / 3, -1 / 3], slips, "Every point should keep the score that it had.")
    slips = {"b is the score of the origin, and that point has not moved.": -3}
    numbers(offset, -1, slips, "w is right. What must the point (0, 0) score?")
    return "Every score is as it was, and the margin is three times as wide."


@exercise("2.2")
def _two_points(normal: Any, offset: Any) -> str:
    found, right = np.r_[as_numbers(normal, (2,)), as_numbers(offset, ())], [0.24, 0.32, -1.56]
    if found[0] > 0 and not close(found, right) and close(found * 0.24 / found[0], right):
        raise Wrong("The line is right, but rescale it so that the two points score exactly ±1.")
    numbers(found[:2], right[:2], {}, "w lies along the segment, and 2/‖w‖ is its length.")
    numbers(found[2], right[2], {}, "w is right. Now make (1, 1) score −1.")
    return "The boundary is the perpendicular bisector of the two points."


@exercise("2.3")
def _through_the_origin(answer: Any) -> str:
    for D in (2, 3):
        X, labels = clouds(12, apart=9, seed=D)
        X = np.column_stack([X, X[:, 0] * X[:, 1] / 9])[:, :D]
        arrays = call(answer, X, labels)
        if not isinstance(arrays, tuple | list) or len(arrays) != 4:
            raise Wrong("Return four arrays: P, q, G and h.")
        if np.shape(arrays[0]) == (D + 1, D + 1):
            raise Wrong("There is no b now, so there are D unknowns and not D + 1.")
        P, q, G, h = map(as_numbers, arrays, [(D, D), (D,), (12, D), (12,)])
        # With every point mirrored through the origin, the best boundary passes through it.
        right = solve(np.r_[X, -X], np.r_[labels, -labels], C=math.inf).w
        if np.all(G @ right >= h - 1e-6) and np.all(h > 0):
            raise Wrong("The sign is flipped. cvxopt wants G u ≤ h, so multiply both by −1.")
        try:
            solved = close(minimise(P, q, G, h), right)
        except (ArithmeticError, ValueError):
            solved = False
        if not solved and not close(P, P[0, 0] * np.eye(D)):
            raise Wrong("P must give ½‖w‖², with every component of w counted alike.")
        if not solved:
            raise Wrong("That program has another solution. Row n must say −y_n wᵀx_n ≤ −1.")
    return "Your program finds the widest street through the origin."
