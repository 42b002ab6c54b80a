"""One classifier for each pair of classes. Small pairs take a short way, or else go to `solve`."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import lapack

from svmlib.arrays import EPS, Array, Indices, Points, midpoint
from svmlib.certificate import Certificate, audit
from svmlib.errors import ConvergenceError
from svmlib.inputs import as_bounds
from svmlib.kernels import Precomputed
from svmlib.machines import solve
from svmlib.problem import Problem
from svmlib.solution import Solution
from svmlib.solvers.active_set import bias_interval
from svmlib.solvers.finish import NEAR_BOUND
from svmlib.solvers.kernel_matrix import MAX_HELD, REUSED_NOISE
from svmlib.solvers.pair_steps import pair_steps
from svmlib.solvers.smo import TYPICAL_ALPHA
from svmlib.solvers.validity import is_proven
from svmlib.spaces import ImplicitSpace, Space
from svmlib.spaces.base import NOISE, Blocks
from svmlib.spaces.implicit import noise_of_values

MAX_SMALL = 1000  # points in a pair, beyond which `solve` is the faster
GOALS = (2e-4, 1e-6)  # for the spread of the gradients, before each try at finishing
NANOSECONDS = 1e4  # of steps towards each goal, for each point: less than `solve` would take
ROUGH = 1e-4  # the error in a gradient that the steps can bear
MAX_SHIFT = 1e-9  # of a pair's scores, if it is to predict from the shared support vectors
EXACT = 1e-10  # the residual that only rounding leaves
CREDIT = 3  # the short way gains 1 when it works and loses 2 when it fails, until none is left


class Pair(NamedTuple):
    """What is kept of a certified optimum, beside its coefficients."""

    bias: float  # in the space that all the pairs share
    b_interval: tuple[float, float]
    short_rows: Indices  # those that have slack
    slack: Array
    drift: float
    margin_width: float
    certificate: Certificate
    own: Solution | None = None  # if the shared space would blur its scores


Found = tuple[Indices, Array, Pair]  # some rows, their coefficients, and the rest


def solve_pairs(
    space: Space, X: Points, labels: list[Any], codes: Indices, C: float, weights: Array
) -> Iterator[Found]:
    """In the order (0, 1), (0, 2), …, (1, 2), … The later class is the positive one."""
    as_bounds(C, weights)  # refuses what would overflow
    sizes = np.bincount(codes[weights > 0])
    suits = is_proven(space.kernel) and math.isfinite(C) and np.sort(sizes)[:2].sum() <= MAX_SMALL
    short_way, credit = _ShortWay(space, X, codes, C * weights) if suits else None, CREDIT
    for i, j in combinations(range(len(labels)), 2):
        if short_way and credit > 0 and sizes[i] + sizes[j] <= MAX_SMALL:
            credit += 1 if (pair := short_way.solve(i, j)) else -2
            if pair:
                yield pair
                continue
        rows = np.flatnonzero((codes == i) | (codes == j))
        part = np.ix_(rows, rows) if isinstance(space.kernel, Precomputed) else rows
        try:
            fit = solve(X[part], codes[rows], C, space.kernel, sample_weight=weights[rows])
        except (ValueError, ConvergenceError) as error:
            error.add_note(f"The classes were {labels[i]!r} and {labels[j]!r}.")
            raise
        yield rows, fit._coef, _shared(space, X[rows[fit.support]], rows, fit)


def _shared(space: Space, vectors: Points, rows: Indices, fit: Solution) -> Pair:
    """`solve` chose a space for this pair alone, which may have kept more digits."""
    coef, own = fit._coef[fit.support], fit._score.space
    alike = (
        isinstance(own, ImplicitSpace) and type(own) is type(space) and own.offset == space.offset
    )
    error = fit._drift + (0 if alike else EPS * np.abs(coef) @ space.rounding(vectors))
    bias = fit.b + (space.score(vectors, coef, 0.0, 1.0).unmoved()[1] if space.offset else 0.0)
    short, kept = fit.slack > 0, None if error <= MAX_SHIFT else fit
    facts = fit._drift, fit.margin_width, fit.certificate
    return Pair(bias, fit.b_interval, rows[short], fit.slack[short], *facts, kept)


class _ShortWay:
    """Pair steps on rough kernel values find the free points, and exact ones give their α."""

    def __init__(self, space: Space, X: Points, codes: Indices, upper: Array) -> None:
        self.space, self.X, self.codes, self.upper = space, X, codes, upper
        self.members = [np.flatnonzero((codes == k) & (upper > 0)) for k in range(codes.max() + 1)]
        self.weightless = np.flatnonzero(upper == 0)
        small = [rows[:MAX_SMALL] for rows in self.members]
        largest = max(map(len, small))
        K = space.blocks(X, X, ROUGH / min(upper.max(), TYPICAL_ALPHA))
        self.rough = rough = [K.part(rows, rows) for rows in small]
        # The values within a class serve all its pairs. Those between two classes serve only one.
        held = lru_cache((MAX_HELD // largest) ** 2)
        self.within = held(lambda i: rough[i].gram(rough[i].left, rough[i].right))
        self.memory = np.empty(min(2 * largest, MAX_SMALL) ** 2, K.dtype)
        # Only the points are prepared for the certificate, which computes its values afresh.
        self.exact = space.blocks(X, X, REUSED_NOISE).part(*[np.arange(len(codes))] * 2)
        self.exact_left = [self.exact.left[rows] for rows in small]

    def solve(self, i: int, j: int) -> Found | None:
        rows = np.concatenate([self.members[i], self.members[j]])
        signs = np.ones(len(rows))
        signs[: len(self.members[i])] = -1
        ends = signs * self.upper[rows]
        box = np.minimum(0, ends), np.maximum(0, ends)
        problem = Problem(self.space, self.X[rows], signs, *box)
        K, estimate, gradient = self._matrix(i, j), np.zeros(len(rows)), signs.copy()
        scale = min(1.0, ends.max())  # A small C makes every score small.
        budget = NANOSECONDS * len(rows)
        for goal in GOALS:
            estimate, reached = pair_steps(K, gradient, estimate, *box, goal * scale, budget)
            if not reached:
                return None
            support = estimate.nonzero()[0]
            among = self.exact.part(*[rows[support]] * 2)
            if (coef := _finished(problem, estimate, support, among)) is None:
                continue
            blocks = (among.gram(self.exact_left[k], among.right) for k in (i, j))
            fitted = np.concatenate([block @ coef[support] for block in blocks])
            biases = bias_interval(problem, signs - fitted, coef)
            score = self.space.score(problem.X, coef, midpoint(biases), 1.0)
            quiet = among.noise <= noise_of_values(NOISE, coef, 1.0)
            report = audit(problem, coef, score, fitted + score.bias if quiet else score(problem.X))
            exact = report.certificate.complementarity <= EXACT and report.drift <= MAX_SHIFT
            if exact and report.conclusive:
                break
        else:
            return None
        slack = (coef == ends) * (1 - signs * report.scores)
        if len(idle := self.weightless) and len(idle := idle[np.isin(self.codes[idle], (i, j))]):
            rows, coef = np.append(rows, idle), np.append(coef, np.zeros(len(idle)))
            margins = np.where(self.codes[idle] == j, 1, -1) * score(self.X[idle])
            slack = np.append(slack, 1 - margins)
        width = 2 / math.sqrt(report.norm_squared) if report.norm_squared else math.inf
        shift = score.unmoved()[1]
        interval, short = (biases[0] - shift, biases[1] - shift), slack > 0
        facts = report.drift, width, report.certificate
        return rows, coef, Pair(score.bias, interval, rows[short], slack[short], *facts)

    def _matrix(self, i: int, j: int) -> Array:
        between = self.rough[i].gram(self.rough[i].left, self.rough[j].right)
        first, size = len(between), sum(between.shape)
        whole = self.memory[: size**2].reshape(size, size)
        whole[:first, :first], whole[:first, first:] = self.within(i), between
        whole[first:, :first], whole[first:, first:] = between.T, self.within(j)
        return whole


def _finished(problem: Problem, estimate: Array, support: Indices, among: Blocks) -> Array | None:
    """Solve for the free coefficients, unless that takes one of them near a bound or past it."""
    is_free = problem.free(estimate)[support]
    free, coef = support[is_free], estimate.copy()
    if not len(free):
        return coef if len(support) else None
    K = among.gram(among.left[is_free], among.right)
    right = np.ones((2, len(free)))
    right[0] = problem.target[free] - K @ estimate[support]
    K = K if len(free) == len(support) else K[:, is_free]
    # A constant added to K changes only b, and makes K definite unless the points are dependent.
    K += K[0, 0] or 1.0
    step, per_bias = lapack.dposv(K.T, right.T, lower=True, overwrite_a=True)[1].T
    coef[free] += step - per_bias * ((step.sum() + coef.sum()) / per_bias.sum())
    alpha = problem.sign[free] * coef[free]
    clear = np.minimum(alpha, problem.upper[free] - alpha).min() > NEAR_BOUND * alpha.max()
    return coef if clear else None
