"""Sequential minimal optimisation, as in chapter 10, on the dual written with coef_n = α_n y_n:

    maximise    Σ y_n coef_n − ½ Σ Σ coef_n coef_m K(x_n, x_m)
    subject to  Σ coef_n = 0  and  low_n ≤ coef_n ≤ high_n

Each step raises one coefficient and lowers another by the same amount. The slope for coef_n is
`wanted`, the b that would put point n on its margin. At the optimum, no coefficient that can rise
wants a larger b than one that can fall.

Steps are taken within a small working set, and the other points hear of them in one block, so
memory grows as N and not as N².
"""

import math

import numpy as np

from svmlib.blocks import tiled_product
from svmlib.inputs import Array, Indices
from svmlib.kernels import Kernel, Linear
from svmlib.problem import Problem
from svmlib.spaces import ExplicitSpace, spread_sample

GROUP = 85  # a working set has three groups of at most this size
TOLERANCE = 1e-2  # of a score: the finishing step does the rest


def estimate(problem: Problem) -> Array:
    """Step until the points agree on b to within the tolerance, or progress stalls."""
    coef, wanted = np.zeros(len(problem.y)), problem.y
    # A small C makes every score small, and the differences that matter with them.
    tolerance = TOLERANCE * min(1.0, problem.upper.max())
    gram, left, right = _kernel_rows(problem, tolerance)
    (low, high), active = problem.box, np.arange(len(coef))
    record, stalls, reached = math.inf, 0, True
    for _ in range(1000 + len(coef)):
        current = coef[active]
        rising, falling = movable(wanted, current, low, high)
        top, bottom, free = rising.max(), falling.min(), rising == falling
        spread = top - bottom
        if spread < record / 2:
            record, stalls = spread, 0
        # Finishing copes with a stall, but its steps cost more the more points are free.
        patience = min(6 + (np.count_nonzero(free) / 100) ** 2, math.inf if reached else 150)
        if not spread > tolerance or stalls > patience:
            break

        # Shrinking: forget the points that are content at a bound by more than the spread.
        keep = np.flatnonzero((rising > bottom - spread) | (falling < top + spread))
        if len(keep) < 0.75 * len(active):
            active, wanted, left = active[keep], wanted[keep], left[keep]
            low, high = low[keep], high[keep]
            continue

        rows = _working_set(rising, falling, free, 0.3 * spread)
        points, before, box = active[rows], current[rows], (low[rows], high[rows])
        K, goal = gram(left[rows], right[points]).astype(float), max(tolerance / 2, spread / 10)
        after, reached = pair_steps(K, wanted[rows], before, *box, goal, 2 * len(rows))
        coef[points], moved = after, after != before
        wanted = wanted - tiled_product(gram, left, right[points[moved]], (after - before)[moved])
        settled = moved & (np.abs(after) == problem.upper[points])
        stalls = stalls + 1 if np.count_nonzero(settled) < 5 else 0
    return np.abs(coef)


def movable(wanted: Array, coef: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """`wanted` for the points that can rise, and for those that can fall. The rest get ∓∞."""
    return np.where(coef < high, wanted, -np.inf), np.where(coef > low, wanted, np.inf)


def pair_steps(
    K: Array, wanted: Array, start: Array, low: Array, high: Array, goal: float, steps: int
) -> tuple[Array, bool]:
    """SMO itself, on a kernel matrix that fits in memory. Also says whether it reached the goal."""
    wanted = wanted.copy()
    # Duplicates have no curvature between them, and the floor sends their step to a bound.
    floor = 1e-15 * np.abs(K.diagonal()).max() + 1e-300
    reach = 1 / np.sqrt(np.maximum(K.diagonal()[:, None] + K.diagonal() - 2 * K, floor))
    # Added to `wanted`, these hide the points that cannot move that way.
    cannot_rise, cannot_fall = np.where(start < high, 0, -np.inf), np.where(start > low, 0, np.inf)
    coef, lows, highs = start.tolist(), low.tolist(), high.tolist()

    for _ in range(steps):
        i = int((wanted + cannot_rise).argmax())
        slopes = wanted[i] - (wanted + cannot_fall)
        j = int((slopes * reach[i]).argmax())  # the largest gain, slope² / curvature
        if cannot_rise[i] or not (slopes[j] > goal or slopes.max() > goal):
            return np.clip(coef, low, high), True
        headroom, legroom = highs[i] - coef[i], coef[j] - lows[j]
        step = min(slopes.item(j) * reach.item(i, j) * reach.item(i, j), headroom, legroom)
        coef[i] = highs[i] if step == headroom else coef[i] + step
        coef[j] = lows[j] if step == legroom else coef[j] - step
        cannot_rise[i], cannot_fall[i] = -np.inf if step == headroom else 0, 0
        cannot_rise[j], cannot_fall[j] = 0, np.inf if step == legroom else 0
        wanted -= step * (K[i] - K[j])
    return np.clip(coef, low, high), False


def _kernel_rows(problem: Problem, tolerance: float) -> tuple[Kernel, Array, Array]:
    """A function and two arrays, such that K(x_n, x_m) = function(first[n], second[m])."""
    if isinstance(problem.space, ExplicitSpace):
        return Linear(), problem.features, problem.features
    return problem.space.cheapest(problem.X, problem.X, tolerance / min(problem.upper.max(), 100))


def _working_set(rising: Array, falling: Array, free: np.ndarray, reach: float) -> Indices:
    """The most discontented points, and some that are off their bounds and can make way for them.

    The very worst are usually neighbours, which one step would satisfy together, so the choice is
    spread evenly over all that are within `reach` of the worst.
    """
    worst = [rising.argmax(), falling.argmin()]
    groups = [rising >= rising[worst[0]] - reach, falling <= falling[worst[1]] + reach, free]
    chosen = [spread_sample(np.flatnonzero(group), GROUP) for group in groups]
    return np.unique(np.concatenate([worst, *chosen]))
