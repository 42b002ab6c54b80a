"""The finishing step: from a method's nearly optimal α to the optimum itself.

An iterative method never reaches α_n = 0 or α_n = C exactly. All that is taken from it is a guess
at which points are on the margin. The active-set method corrects the guess and solves for the
rest, so the answer does not depend on any threshold here; only the number of steps does.
"""

from typing import NamedTuple

import numpy as np

from svmlib.inputs import Array, Indices
from svmlib.problem import EPS, Problem
from svmlib.score import ExplicitScore, KernelScore, Score
from svmlib.solvers.active_set import climb
from svmlib.solvers.faces import ExplicitFace, KernelFace
from svmlib.spaces import ExplicitSpace, KernelSpace

NEAR_BOUND = 1e-6
NEWCOMERS = 200
ROUNDS = 200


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
        offsets = _offsets(y - face.scores(coef)[0], coef, low, high)
        score = ExplicitScore(space, face.w, sum(offsets) / 2)
    else:
        coef, scores = _climb_on_working_sets(problem, space, coef, low, high)
        offsets = _offsets(y - scores, coef, low, high)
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


def _climb_on_working_sets(
    problem: Problem, space: KernelSpace, coef: Array, low: Array, high: Array
) -> tuple[Array, Array]:
    """Solve exactly on the points near the margin, score all the others, and repeat."""
    X, y = problem.X, problem.y
    scores = space.gram_times(X, X, coef)
    rows = _working_set(y - scores, coef, low, high)
    for _ in range(ROUNDS):
        outside = coef.copy()
        outside[rows] = 0
        face = KernelFace(
            problem.gram(rows), y[rows], space.gram_times(X[rows], X, outside), outside
        )
        before = coef[rows]
        coef[rows] = climb(face, before, low[rows], high[rows])
        scores += space.gram_times(X, X[rows], coef[rows] - before)
        scores[rows], sizes = face.scores(coef[rows])

        # Done when no outsider breaks its condition by more than rounding, or the insiders do.
        violation = _violation(y - scores, coef, low, high)
        allowed = max(8 * EPS * sizes.max(), violation[rows].max())
        if not violation.max() > allowed or allowed > 1e-4 or np.array_equal(coef[rows], before):
            break
        rows = _working_set(y - scores, coef, low, high)
    return coef, scores


def _working_set(wanted: Array, coef: Array, low: Array, high: Array) -> Indices:
    """The points off their bounds, and those that most want to leave them in each direction."""
    rising = np.argsort(np.where(coef == low, -wanted, np.inf))[:NEWCOMERS]
    falling = np.argsort(np.where(coef == high, wanted, np.inf))[:NEWCOMERS]
    return np.unique(np.r_[np.flatnonzero((low < coef) & (coef < high)), rising, falling])


def _violation(wanted: Array, coef: Array, low: Array, high: Array) -> Array:
    pull = wanted - sum(_offsets(wanted, coef, low, high)) / 2
    return np.abs(pull) * np.where(pull > 0, coef < high, coef > low)


def _offsets(wanted: Array, coef: Array, low: Array, high: Array) -> tuple[float, float]:
    """Every b that the KKT conditions allow, given the b that would put each point on its margin.

    A point off its bounds must be on its margin, which fixes b. Without one there is an interval.
    """
    free = (low < coef) & (coef < high)
    if free.any():
        b = float(np.median(wanted[free]))
        return b, b
    least, most = float(wanted[coef < high].max()), float(wanted[coef > low].min())
    if most - least <= 16 * EPS * max(1, abs(least)):
        least = most = (least + most) / 2
    return least, most
