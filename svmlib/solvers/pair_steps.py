"""SMO's steps on a kernel matrix that is in memory, as in chapter 10.

Each step raises one coefficient and lowers another by the same amount. The first has the largest
gradient of those that can rise. The second promises the largest gain, slope² / curvature.

The steps are written twice: in NumPy, and as plain loops for numba, which is optional.
"""

import os
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from svmlib.arrays import Array

# Duplicates have no curvature between them, and this floor sends their step to a bound.
LEAST_CURVATURE = 1e-15
VALUES_A_CALL = 10**8  # compiled code is deaf to Ctrl-C, so it returns after a fraction of a second
INDEX_BITS = 2**14 - 1  # enough for the largest working set
SIGNATURE = f"[:, ::1], f8[::1], f8, {'f8[::1], ' * 6}f8, i8"  # after the matrix's own type


class Stepper(NamedTuple):
    run: Callable[..., bool]
    # A step among n points takes about overhead + n · per_point nanoseconds.
    overhead: float
    per_point: float
    compiled: bool = False


def pair_steps(
    K: Array, gradient: Array, start: Array, low: Array, high: Array, goal: float, time: float
) -> tuple[Array, bool]:
    """Step until no pair's gradients differ by `goal`, or for about `time` nanoseconds' work.

    Updates `gradient` in place. Returns the coefficients, and whether the goal was reached.
    """
    run, overhead, per_point, _ = stepper(K.itemsize)
    coef = start.copy()
    diagonal = K.diagonal().astype(float)
    floor = LEAST_CURVATURE * float(np.abs(diagonal).max()) + 1e-300
    # Added to the gradient, these hide the points that cannot move that way.
    no_rise = np.where(coef < high, 0, -np.inf)
    no_fall = np.where(coef > low, 0, np.inf)
    steps = 1 + int(time / (overhead + per_point * len(coef)))
    reached = False
    while steps > 0 and not reached:
        batch = min(steps, VALUES_A_CALL // len(coef))
        reached = run(K, diagonal, floor, gradient, coef, low, high, no_rise, no_fall, goal, batch)
        steps -= batch
    return np.minimum(np.maximum(coef, low), high), reached


def movable(gradient: Array, coef: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """The gradient for the points that can rise, and for those that can fall. The rest get ∓∞."""
    return np.where(coef < high, gradient, -np.inf), np.where(coef > low, gradient, np.inf)


@cache
def stepper(itemsize: int = 8) -> Stepper:
    """The compiled steps, unless numba is missing or broken, or SVMLIB_NO_NUMBA is set."""
    in_numpy = Stepper(_in_numpy, overhead=8000, per_point=5)
    if os.environ.get("SVMLIB_NO_NUMBA"):
        return in_numpy
    try:
        run = _compiled(f"(f{itemsize}{SIGNATURE})")
        return Stepper(run, overhead=60, per_point=1.5, compiled=True)
    except Exception:  # after Ctrl-C during its import, numba may fail in any way
        return in_numpy


def _compiled(signature: str) -> Callable[..., bool]:
    import numba

    try:
        compiled = numba.njit(_in_loops, error_model="numpy", nogil=True, cache=True)
    except RuntimeError:  # no folder can be written to, so each process compiles for itself
        compiled = numba.njit(_in_loops, error_model="numpy", nogil=True)
    try:
        compiled.compile(signature)
    except Exception:  # a damaged cache, which recompile empties
        compiled.recompile()
        compiled.compile(signature)
    return compiled


def _in_numpy(
    K: Array, diagonal: Array, floor: float, gradient: Array, coef: Array, low: Array, high: Array,
    no_rise: Array, no_fall: Array, goal: float, steps: int,
) -> bool:  # fmt: skip
    for _ in range(steps):
        i = (gradient + no_rise).argmax()
        slopes = gradient[i] - (gradient + no_fall)
        curvatures = np.maximum(diagonal[i] + diagonal - 2 * K[i], floor)
        j = (slopes / np.sqrt(curvatures)).argmax()
        if no_rise[i] or not (slopes[j] > goal or slopes.max() > goal):
            return True
        max_rise = high[i] - coef[i]
        max_fall = coef[j] - low[j]
        step = min(slopes[j] / curvatures[j], max_rise, max_fall)
        coef[i] = high[i] if step == max_rise else coef[i] + step
        coef[j] = low[j] if step == max_fall else coef[j] - step
        no_rise[i], no_fall[i] = -np.inf if step == max_rise else 0, 0
        no_rise[j], no_fall[j] = 0, np.inf if step == max_fall else 0
        gradient -= step * (K[i] - K[j])
    return False


def _in_loops(
    K: Array, diagonal: Array, floor: float, gradient: Array, coef: Array, low: Array, high: Array,
    no_rise: Array, no_fall: Array, goal: float, steps: int,
) -> bool:  # fmt: skip
    n = len(coef)
    merit = np.empty(len(coef))
    bits = merit.view(np.int64)

    def best() -> int:
        # Positive floats sort as their bits do. With its index in the last bits, the largest is
        # an integer maximum, which the processor finds several values at a time.
        top = 0
        for k in range(n):
            top = max(top, bits[k] & ~INDEX_BITS | k)
        return top & INDEX_BITS

    def least() -> float:
        # A loop, since whole-array expressions would take most of the time to compile.
        bottom = np.inf
        for k in range(n):
            bottom = min(bottom, gradient[k] + no_fall[k])
        return bottom

    bottom = least()
    for k in range(n):
        merit[k] = gradient[k] + no_rise[k] - bottom
    for _ in range(steps):
        i = best()
        top = gradient[i] + no_rise[i]
        row = K[i]
        for k in range(n):
            slope = max(top - (gradient[k] + no_fall[k]), 0.0)
            merit[k] = slope * slope / max(diagonal[i] + diagonal[k] - 2 * row[k], floor)
        j = best()
        slope = top - (gradient[j] + no_fall[j])
        if not (slope > goal or (slope > 0 and top - least() > goal)):
            return True
        max_rise = high[i] - coef[i]
        max_fall = coef[j] - low[j]
        step = min(slope / max(diagonal[i] + diagonal[j] - 2 * row[j], floor), max_rise, max_fall)
        coef[i] = high[i] if step == max_rise else coef[i] + step
        coef[j] = low[j] if step == max_fall else coef[j] - step
        no_rise[i], no_fall[i] = -np.inf if step == max_rise else 0, 0
        no_rise[j], no_fall[j] = 0, np.inf if step == max_fall else 0
        other, bottom = K[j], gradient[j] - slope  # below j, so that some merit will be positive
        for k in range(n):
            gradient[k] -= step * (row[k] - other[k])
            merit[k] = gradient[k] + no_rise[k] - bottom
    return False
