"""Proof that an answer is optimal, computed from the problem and the answer alone.

Any feasible (w, b) gives an upper bound on the optimum, and any feasible α a lower bound:

    Σ α_n − ½‖Σ α_n y_n φ(x_n)‖²  ≤  optimum  ≤  ½‖w‖² + Σ upper_n max(0, 1 − y_n f(x_n))

When the two meet, both are optimal, however they were found.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm

from svmlib.inputs import Array
from svmlib.problem import EPS, Problem
from svmlib.score import ExplicitScore, Score

MAX_GAP = 1e-8
# With a huge C the slack swamps the objective, and a small gap alone would not pin down w.
MAX_RESIDUAL = 1e-6
MAX_IMBALANCE = 1e-12


@dataclass(frozen=True)
class Certificate:
    """Two bounds on the optimum, and the residuals of the KKT conditions, each free of units."""

    primal: float
    dual: float
    stationarity: float  # ‖w − Σ α_n y_n φ(x_n)‖, relative to Σ α_n ‖φ(x_n)‖
    balance: float  # |Σ α_n y_n|, relative to Σ α_n
    feasibility: float  # how far α is outside its bounds, or y f below a hard margin's 1
    complementarity: float  # how far y f is above 1 where α > 0, or below 1 where α < C

    @property
    def gap(self) -> float:
        """(primal − dual) / primal."""
        return 1 - self.dual / self.primal if self.primal else math.inf

    @property
    def residuals(self) -> tuple[float, float, float, float]:
        """Stationarity, balance, feasibility and complementarity."""
        return self.stationarity, self.balance, self.feasibility, self.complementarity

    @property
    def holds(self) -> bool:
        """Whether the answer is certified. A NaN anywhere makes this false."""
        return (
            abs(self.gap) <= MAX_GAP
            and self.balance <= MAX_IMBALANCE
            and all(residual <= MAX_RESIDUAL for residual in self.residuals)
        )


class Audit(NamedTuple):
    certificate: Certificate
    margins: Array  # y_n f(x_n)
    norm_squared: float  # ‖w‖²
    rounding: float  # how far rounded features or kernel values may move the bounds, as a gap

    @property
    def conclusive(self) -> bool:
        """Bounds that meet prove nothing if they were computed from noise."""
        return self.certificate.holds and self.rounding <= MAX_GAP


def audit(problem: Problem, alpha: Array, score: Score) -> Audit:
    """Measure how nearly the multipliers `alpha` and the function `score` solve `problem`."""
    y, upper, support = problem.y, problem.upper, alpha != 0
    scores, coef = score(problem.X), alpha * y
    margins, total = y * scores, alpha.sum()

    if isinstance(score, ExplicitScore):
        features = score.space.features(problem.X[support])
        w_from_alpha = coef[support] @ features
        norm_squared, dual_norm_squared = float(score.w @ score.w), w_from_alpha @ w_from_alpha
        size = alpha[support] @ norm(features, axis=1)
        stationarity = norm(score.w - w_from_alpha) / (size or 1.0)
        sensitivity = float(norm(alpha[support] * (np.abs(features) @ np.abs(score.w))))
    else:
        # Here w is by definition the sum that stationarity asks for.
        stationarity = 0.0 if np.array_equal(score.coef, coef[support]) else math.inf
        norm_squared = dual_norm_squared = float(coef @ (scores - score.offset))
        sensitivity = float(score.coef**2 @ score.space.diagonal(score.vectors))
        if np.ptp(scores) <= 4 * EPS and abs(norm_squared) <= 4 * EPS * total:
            norm_squared = 0.0

    above = np.max(margins - 1, where=alpha > 0, initial=0.0)
    below = float(np.max(1 - margins, where=alpha < upper, initial=0.0))
    outside = max(0.0, np.max(np.maximum(-alpha, alpha - upper))) / (total or 1.0)
    stretch = 1 / (1 - below) if below < 1 else 1.0
    certificate = Certificate(
        primal=_primal_bound(problem, margins, norm_squared, stretch),
        dual=float(total - dual_norm_squared / 2),
        stationarity=float(stationarity),
        balance=float(abs(coef.sum()) / (total or 1.0)),
        feasibility=float(max(outside, below) if problem.hard else outside),
        complementarity=float(above if problem.hard else max(above, below)),
    )
    # Roundings are taken as independent, so they add in squares.
    rounding = float(EPS / 2 * sensitivity / (abs(certificate.primal) or 1.0))
    return Audit(certificate, margins, max(0.0, norm_squared), rounding)


def _primal_bound(problem: Problem, margins: Array, norm_squared: float, stretch: float) -> float:
    """The primal objective at (w, b), or at (w, b) stretched, whichever is lower.

    A margin of 1 − 1e-16 is infeasible for a hard margin and dear for a huge C. Stretching by
    that much repairs it, and gives a bound that is just as valid.
    """
    bounds = [math.inf]
    for factor in (1.0, stretch * (1 + 2 * EPS)):
        slack = 1 - factor * margins
        paid = ~(slack <= 0)
        bounds.append(factor**2 * norm_squared / 2 + float(problem.upper[paid] @ slack[paid]))
    return float(np.nanmin(bounds))
