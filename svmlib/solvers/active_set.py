"""The active-set method, on the dual written with coef_n = α_n y_n:

    maximise    Σ y_n coef_n − ½‖Σ coef_n φ(x_n)‖²
    subject to  Σ coef_n = 0  and  low_n ≤ coef_n ≤ high_n

Given which points are on the margin, the optimum solves a linear system (see faces.py). Step
towards that solution; if a coefficient reaches its bound on the way, its point leaves the margin.
On arrival, the point that breaks its KKT condition the most joins the margin. Every step stays
feasible and raises the objective, and the last one lands on the optimum itself.
"""

import math

import numpy as np

from svmlib.inputs import Array, Indices
from svmlib.problem import EPS
from svmlib.solvers.faces import Face

DUST = 1e-9


def climb(face: Face, coef: Array, low: Array, high: Array) -> Array:
    """From feasible coefficients to optimal ones, or as near as rounding allows."""
    coef = coef.copy()
    _select(face, np.arange(len(coef)), coef, low, high)
    tolerance, visited, swept = 4 * EPS, set(), np.zeros(len(coef), dtype=bool)

    for _ in range(1000 + 20 * min(len(coef), 2000)):
        basis = face.basis
        step = face.step_to_optimum(coef)
        if not np.isfinite(step).all():
            break
        if len(basis) == 1:
            _settle_lone_point(coef, basis[0], step[0], low, high)
        elif _move(coef, basis, step, 1.0, low, high) < 1:
            _select(face, basis, coef, low, high)
            continue

        # A point's pull is how far its score falls short of its label, with b set by the basis.
        scores, sizes = face.scores(coef)
        pull = (face.y - face.y[basis[0]]) - (scores - scores[basis[0]])
        violation = violations(pull, coef, low, high)
        violation -= tolerance * (sizes + sizes[basis].max())
        violation[basis] = 0
        worst = int(violation.argmax())

        if not violation[worst] > 0:
            dust = _find_dust(coef, basis[~swept[basis]], low, high, np.abs(coef[basis]).max())
            if dust is None or len(basis) == 1:
                break
            # If it was not dust after all, it will break its condition and come back for good.
            coef[dust] = min(low[dust], high[dust], key=lambda end: abs(end - coef[dust]))
            swept[dust] = True
            face.select(basis[basis != dust])
            continue

        state = hash((worst, (coef == low).tobytes(), (coef == high).tobytes()))
        if state in visited:
            tolerance *= 4  # only rounding leads back to the same place
        visited.add(state)

        answer, curvature = face.exchange(worst)
        moving, direction = np.r_[basis, worst], np.sign(pull[worst]) * np.r_[answer, 1]
        best = abs(pull[worst]) / curvature if curvature > 0 else math.inf
        before = coef[worst]
        length = _move(coef, moving, direction, best, low, high)
        if math.isinf(length):
            break
        if length == best and coef[worst] == before:
            # A step below the last digit of a huge bound must still take the point off it.
            coef[worst] = np.nextafter(before, direction[-1] * math.inf)
        _select(face, moving, coef, low, high, otherwise=worst)
    return coef


def violations(pull: Array, coef: Array, low: Array, high: Array) -> Array:
    """How far each point breaks its KKT condition: its pull, unless a bound holds it back."""
    return np.abs(pull) * np.where(pull > 0, coef < high, coef > low)


def offset_interval(wanted: Array, coef: Array, low: Array, high: Array) -> tuple[float, float]:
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


def _move(
    coef: Array, points: Indices, direction: Array, length: float, low: Array, high: Array
) -> float:
    """Go `length` along `direction`, or until a bound is met exactly. Returns how far it went."""
    ends = np.where(direction > 0, high[points], low[points])
    room = np.where(direction != 0, (ends - coef[points]) / direction, math.inf)
    length = min(length, room.min())
    if math.isfinite(length):
        moved = np.clip(coef[points] + length * direction, low[points], high[points])
        coef[points] = np.where(room <= length, ends, moved)
    return length


def _select(
    face: Face, points: Indices, coef: Array, low: Array, high: Array, otherwise: int | None = None
) -> None:
    """Build the basis from those points that are off their bounds. It always has one member."""
    room = np.minimum(coef[points] - low[points], high[points] - coef[points])
    free = points[np.argsort(-room, kind="stable")[: np.count_nonzero(room > 0)]]
    face.select(free if len(free) else np.array([points[0] if otherwise is None else otherwise]))


def _settle_lone_point(coef: Array, point: int, step: float, low: Array, high: Array) -> None:
    """A basis of one only restores Σ coef_n = 0, and rounding must not lift it off a bound."""
    coef[point] = np.clip(coef[point] + step, low[point], high[point])
    for end in (low[point], high[point]):
        if abs(coef[point] - end) <= 2 * EPS * np.abs(coef).sum():
            coef[point] = end


def _find_dust(coef: Array, points: Indices, low: Array, high: Array, scale: float) -> int | None:
    """A point whose coefficient is so near a bound that it may belong exactly there."""
    room = np.minimum(coef[points] - low[points], high[points] - coef[points])
    return int(points[room.argmin()]) if len(points) and room.min() <= DUST * scale else None
