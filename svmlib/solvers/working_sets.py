"""Finishing for a kernel, whose matrix may be too large to hold.

Solve the dual exactly on the points near the margin, with every other coefficient fixed. Then
score the others, take in those that break their KKT condition, and repeat until none does.
"""

import numpy as np

from svmlib.inputs import Array, Indices
from svmlib.problem import EPS, Problem
from svmlib.solvers import smo
from svmlib.solvers.active_set import climb, offset_interval, violations
from svmlib.solvers.faces import KernelFace
from svmlib.spaces import KernelSpace

NEWCOMERS = 200
ROUNDS = 200
ROUGH = 1e-3  # far from the margin, a score this rough shows that a point is content
MANY_FREE = 100  # above this, a factorisation costs more than the pair steps that avoid it
MAX_FREE = 3000  # above this, they are never all in one working set
NEIGHBOURS = 400


def climb_on_working_sets(problem: Problem, space: KernelSpace, coef: Array) -> Array:
    """Improve `coef` in place. Returns the b that would put each point on its margin."""
    X, y, (low, high) = problem.X, problem.y, problem.box
    wanted = y - space.gram_times(X, X, coef, ROUGH)
    for _ in range(ROUNDS):
        free = (low < coef) & (coef < high)
        if np.count_nonzero(free) > MAX_FREE:
            return _by_neighbourhoods(problem, space, coef)
        rows = _working_set(wanted, coef, low, high, free)
        before, box = coef[rows], (low[rows], high[rows])
        outside = coef.copy()
        outside[rows] = 0
        K, outside_scores = problem.gram(rows), space.gram_times(X[rows], X, outside)
        start = before
        if np.count_nonzero(free) > MANY_FREE:
            wishes = y[rows] - outside_scores - K @ before
            start, reached = smo.pair_steps(K, wishes, before, *box, 1e-5, 20 * len(rows))
            if not reached and np.count_nonzero(free) > MAX_FREE / 2:
                return _by_neighbourhoods(problem, space, coef)
        face = KernelFace(K, y[rows], outside_scores, outside)
        coef[rows] = climb(face, start, *box)

        wanted -= space.gram_times(X, X[rows], coef[rows] - before, ROUGH / 10)
        scores, sizes = face.scores(coef[rows])
        wanted[rows] = y[rows] - scores
        doubtful = np.abs(_pull(wanted, coef, low, high)) < 20 * ROUGH
        doubtful[rows] = False
        wanted[doubtful] = y[doubtful] - space.gram_times(X[doubtful], X, coef)

        # Done when no outsider breaks its condition by more than rounding, or the insiders do.
        violation = violations(_pull(wanted, coef, low, high), coef, low, high)
        allowed = max(8 * EPS * sizes.max(), violation[rows].max())
        if not violation.max() > allowed or np.array_equal(coef[rows], before):
            break
        if allowed > 1e-4:
            break  # not even these few could be solved
    return wanted


def _by_neighbourhoods(problem: Problem, space: KernelSpace, coef: Array) -> Array:
    """With very many free points, solve exactly around the two most discontented, and repeat.

    So many are free only under a narrow kernel, where a point hardly feels those far from it.
    """
    X, y, (low, high) = problem.X, problem.y, problem.box
    wanted = y - space.gram_times(X, X, coef)
    for _ in range(1000 + len(y) // 4):
        rising, falling = smo.movable(wanted, coef, low, high)
        worst = [rising.argmax(), falling.argmin()]
        top, bottom = wanted[worst]
        noise = EPS * np.abs(coef).sum()  # once this is large, nothing can be certified
        if not top - bottom > 1e-9 or noise > 1e-6:
            break
        near = np.flatnonzero((rising >= bottom) | (falling <= top))
        count = min(NEIGHBOURS, len(near))
        closest = np.argpartition(-space.gram(X[worst], X[near]), count - 1)[:, :count]
        rows = np.union1d(worst, near[closest])
        K, before = problem.gram(rows), coef[rows]
        outside = np.delete(coef, rows)
        face = KernelFace(K, y[rows], y[rows] - wanted[rows] - K @ before, outside)
        coef[rows] = climb(face, before, low[rows], high[rows])
        if np.array_equal(coef[rows], before):
            break
        wanted -= space.gram_times(X, X[rows], coef[rows] - before)
    return wanted


def _working_set(wanted: Array, coef: Array, low: Array, high: Array, free: np.ndarray) -> Indices:
    """The points off their bounds, and those that most want to leave them in each direction."""
    count = min(NEWCOMERS, len(coef))
    rising = np.argpartition(np.where(coef == low, -wanted, np.inf), count - 1)[:count]
    falling = np.argpartition(np.where(coef == high, wanted, np.inf), count - 1)[:count]
    return np.unique(np.r_[np.flatnonzero(free), rising, falling])


def _pull(wanted: Array, coef: Array, low: Array, high: Array) -> Array:
    """How far each point's score falls short of its label."""
    return wanted - sum(offset_interval(wanted, coef, low, high)) / 2
