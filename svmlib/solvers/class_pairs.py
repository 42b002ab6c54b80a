"""A certified classifier for each pair of classes: in batches if they are small, or by `solve`."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from svmlib.arrays import EPS, Array, Indices, Points, midpoint
from svmlib.errors import ConvergenceError
from svmlib.inputs import as_bounds
from svmlib.kernels import Precomputed
from svmlib.machines import solve
from svmlib.solution import Solution
from svmlib.solvers.batch_audit import MAX_SHIFT, BatchAudit, Pair
from svmlib.solvers.small_pairs import SmallPairs
from svmlib.solvers.validity import is_proven
from svmlib.spaces import ImplicitSpace, Space
from svmlib.spaces.gaussian import GaussianSpace

MAX_SMALL = 1000  # points in a pair, beyond which `solve` is the faster
MAX_BATCH = 32  # pairs, whose arrays then stay in the processor's cache

# The support vectors' rows, their coefficients, the bias in the space that all the pairs share,
# and the rest. That is a whole `Solution` if the shared space would blur the pair's scores.
Found = tuple[Indices, Array, float, Pair | Solution]


def solve_pairs(
    space: Space, X: Points, labels: list[Any], codes: Indices, C: float, weights: Array
) -> Iterator[Found]:
    """In the order (0, 1), (0, 2), …, (1, 2), … The later class is the positive one."""
    as_bounds(C, weights)  # refuses what would overflow
    suits = is_proven(space.kernel) and math.isfinite(C)
    # A class that is cut short here is too large for any small pair.
    members = [np.flatnonzero(codes == k)[:MAX_SMALL] for k in range(len(labels))]
    small = dict(_in_batches(space, X, codes, members, C * weights)) if suits else {}
    shifts = _shifts(space, X)
    for i, j in combinations(range(len(labels)), 2):
        if (i, j) in small:
            support, coef, pair = small[i, j]
            shift = float(coef @ shifts[support])
            least, most = pair.b_interval
            pair = pair._replace(b_interval=(least - shift, most - shift))
            yield support, coef, midpoint((least, most)), pair
            continue
        rows = np.flatnonzero((codes == i) | (codes == j))
        part = np.ix_(rows, rows) if isinstance(space.kernel, Precomputed) else rows
        try:
            fit = solve(X[part], codes[rows], C, space.kernel, sample_weight=weights[rows])
        except (ValueError, ConvergenceError) as error:
            error.add_note(f"The classes were {labels[i]!r} and {labels[j]!r}.")
            raise
        yield _shared(space, X, shifts, rows, fit)


def _in_batches(
    space: Space, X: Points, codes: Indices, members: list[Indices], upper: Array
) -> Iterator[tuple[tuple[int, int], tuple[Indices, Array, Pair]]]:
    """The small pairs that can be certified so, for as long as most can."""
    pairs = combinations(range(len(members)), 2)
    waiting = [(i, j) for i, j in pairs if len(members[i]) + len(members[j]) <= MAX_SMALL]
    if not waiting:
        return
    method = SmallPairs(space, X, members, upper)
    audit = BatchAudit(space, X, codes, upper)
    credit = 1 + len(waiting) // 16  # how many to try next: a failure wastes time
    while waiting and credit > 0:
        batch = waiting[: min(credit, MAX_BATCH)]
        del waiting[: len(batch)]
        answers = [method.estimate(i, j) for i, j in batch]
        for rows, coef in answers:
            method.finish(rows, coef)
        for key, (rows, coef), pair in zip(batch, answers, audit(answers), strict=True):
            credit += 1 if pair else -2
            if pair:
                yield key, (rows[coef != 0], coef[coef != 0], pair)


def _shared(space: Space, X: Points, shifts: Array, rows: Indices, fit: Solution) -> Found:
    """`solve` chose a space for this pair alone, which may have kept more digits."""
    support = rows[fit.support]
    coef = fit._coef[fit.support]
    own = fit._score.space
    alike = type(own) is type(space) and own.offset == space.offset
    error = fit._drift + EPS * float(np.abs(coef) @ np.abs(shifts[support]))
    if not (alike and isinstance(own, ImplicitSpace)):
        error += EPS * float(np.abs(coef) @ space.rounding(X[support]))
    short = fit.slack > 0
    pair = Pair(fit.b_interval, rows[short], fit.slack[short], fit.margin_width, fit.certificate)
    bias = fit.b + float(coef @ shifts[support])
    return support, coef, bias, pair if error <= MAX_SHIFT else fit


def _shifts(space: Space, X: Points) -> Array:
    """What moving the origin adds to b, for each unit of a row's coefficient."""
    if not space.offset or isinstance(space, GaussianSpace):
        return np.zeros(X.shape[0])
    return -space.gram(X, np.zeros((1, X.shape[1])))[:, 0]
