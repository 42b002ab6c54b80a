"""The finishing step: from a method's nearly optimal α to the optimum itself.

An iterative method never reaches α_n = 0 or α_n = C exactly. All that is taken from it is a guess
at which points are on the margin. The active-set method corrects the guess and solves for the
rest, so the answer does not depend on any threshold here; only the number of steps does.
"""

from typing import NamedTuple

import numpy as np

from svmlib.inputs import Array
from svmlib.problem import Problem
from svmlib.score import ExplicitScore, KernelScore, Score
from svmlib.solvers.active_set import climb, offset_interval
from svmlib.solvers.faces import ExplicitFace
from svmlib.solvers.working_sets import climb_on_working_sets
from svmlib.spaces import ExplicitSpace

NEAR_BOUND = 1e-6


class Optimum(NamedTuple):
    alpha: Array
    score: Score
    offsets: tuple[float, float]  # the interval of optimal offsets, in the space's coordinates


def finish(problem: Problem, estimate: Array) -> Optimum:
    y, space = problem.y, problem.space
    low, high = problem.box
    coef = y * _feasible_start(estimate, y, problem.upper)
    score: Score
    if isinstance(space, ExplicitSpace):
        face = ExplicitFace(problem.features, y)
        # A long last step leaves its own rounding in the coefficients, and a short one removes it.
        coef = climb(face, climb(face, coef, low, high), low, high)
        offsets = offset_interval(y - face.scores(coef)[0], coef, low, high)
        score = ExplicitScore(space, face.w, sum(offsets) / 2)
    else:
        wanted = climb_on_working_sets(problem, space, coef)
        offsets = offset_interval(wanted, coef, low, high)
        score = KernelScore(space, problem.X[coef != 0], coef[coef != 0], sum(offsets) / 2)
    return Optimum(np.abs(coef), score, offsets)


def _feasible_start(estimate: Array, y: Array, upper: Array) -> Array:
    """Round α to the bounds it is near, then restore Σ α_n y_n = 0."""
    alpha = np.clip(np.nan_to_num(estimate, posinf=0), 0, upper)
    alpha[alpha < NEAR_BOUND * np.minimum(alpha.max(), upper)] = 0
    alpha = np.where(alpha > (1 - NEAR_BOUND) * upper, upper, alpha)
    excess = alpha @ y
    heavier = np.flatnonzero(alpha * y * np.sign(excess) > 0)
    # Take it from points that are off their bounds, if they have enough to give.
    heavier = heavier[np.lexsort((-alpha[heavier], alpha[heavier] == upper[heavier]))]
    taken_before = np.cumsum(alpha[heavier]) - alpha[heavier]
    alpha[heavier] -= np.clip(abs(excess) - taken_before, 0, alpha[heavier])
    return alpha
