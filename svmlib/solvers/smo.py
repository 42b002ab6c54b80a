"""Sequential minimal optimisation, as in chapter 10, on the dual written with coef_n = α_n y_n:

    maximise    Σ y_n coef_n − ½ Σ Σ coef_n coef_m K(x_n, x_m)
    subject to  Σ coef_n = 0  and  low_n ≤ coef_n ≤ high_n

Each step raises one coefficient and lowers another by the same amount. The slope for coef_n is
`wanted`, the b that would put point n on its margin. At the optimum, no coefficient that can rise
wants a larger b than one that can fall.

Steps are taken within a small working set, and the other points hear of them in one block, so
memory stays at O(N).
"""

import numpy as np

from svmlib.inputs import Array, Indices
from svmlib.problem import Problem

SIZE = 256
ROUNDS = 2000
PATIENCE = 6


def estimate(problem: Problem) -> Array:
    coef = np.zeros(len(problem.y))
    ascend(problem, coef, problem.y.copy(), tolerance=1e-3)
    return np.abs(coef)


def ascend(problem: Problem, coef: Array, wanted: Array, tolerance: float) -> None:
    """Improve `coef` in place until the wishes agree to `tolerance`, or progress stalls."""
    low, high = problem.box
    everyone, stalls = np.arange(len(coef)), 0
    for _ in range(ROUNDS):
        rows, spread = most_wanting(wanted, coef, low, high, SIZE // 2)
        if not spread > tolerance or stalls > PATIENCE:
            break
        before = coef[rows]
        goal = max(tolerance, spread / 10)
        coef[rows], done = _pair_steps(
            problem.gram(rows), wanted[rows], before, low[rows], high[rows], goal
        )
        stalls += not done
        wanted -= problem.gram_times(everyone, rows, coef[rows] - before)


def most_wanting(
    wanted: Array, coef: Array, low: Array, high: Array, count: int
) -> tuple[Indices, float]:
    """The points that most want to rise and to fall, and how far apart their wishes are."""
    rising, falling = np.where(coef < high, -wanted, np.inf), np.where(coef > low, wanted, np.inf)
    count = min(count, len(coef))
    rows = np.union1d(*(np.argpartition(side, count - 1)[:count] for side in (rising, falling)))
    return rows, float(-rising.min() - falling.min())


def _pair_steps(
    K: Array, wanted: Array, start: Array, low: Array, high: Array, goal: float
) -> tuple[Array, bool]:
    """SMO on a small dense problem. Also says whether it reached the goal."""
    diagonal = K.diagonal()
    # Duplicates have no curvature between them: the floor sends the step to a bound.
    curvature = np.maximum(diagonal[:, None] + diagonal - 2 * K, 1e-15 * np.abs(K).max() + 1e-300)
    reach = 1 / np.sqrt(curvature)
    # Added to `wanted`, these hide the points that cannot move that way.
    cannot_rise, cannot_fall = np.where(start < high, 0, -np.inf), np.where(start > low, 0, np.inf)
    coef, lows, highs = start.tolist(), low.tolist(), high.tolist()

    for _ in range(4 * len(K)):
        i = (wanted + cannot_rise).argmax()
        slopes = wanted[i] - (wanted + cannot_fall)
        j = (slopes * reach[i]).argmax()  # the partner with the largest gain, slope² / curvature
        if not (slopes[j] > goal or slopes.max() > goal) or cannot_rise[i]:
            return np.array(coef), True
        headroom, legroom = highs[i] - coef[i], coef[j] - lows[j]
        step = min(float(slopes[j] / curvature[i, j]), headroom, legroom)
        coef[i] = highs[i] if step == headroom else coef[i] + step
        coef[j] = lows[j] if step == legroom else coef[j] - step
        cannot_fall[i] = cannot_rise[j] = 0
        if step == headroom:
            cannot_rise[i] = -np.inf
        if step == legroom:
            cannot_fall[j] = np.inf
        wanted -= step * (K[i] - K[j])
    return np.array(coef), False
