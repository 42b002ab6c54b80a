"""The one problem that every machine poses, and that every method solves.

    maximise    Σ target_n coef_n − ½‖Σ coef_n φ(x_n)‖²
    subject to  Σ coef_n = total  and  low_n ≤ coef_n ≤ high_n

With f(x) = wᵀφ(x) + b and the residuals r_n = target_n − f(x_n), it is the dual of

    minimise    ½‖w‖² + total · b + Σ max(low_n r_n, high_n r_n).

Its *gradient*, target_n − wᵀφ(x_n), is the b that would make r_n zero. A coefficient strictly
between its bounds is *free*, and at the optimum its residual is zero.

For a classifier, coef_n is α_n y_n, and this is the soft-margin dual of chapter 06.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmlib.arrays import Array, Indices, Points, spread_sample
from svmlib.spaces import Space

UNIT_SAMPLE = 16  # the unit only sets tolerances, so it may be rough


@dataclass(frozen=True, eq=False)
class Problem:
    """There may be several coefficients to a point: they run through X again and again."""

    space: Space
    X: Points
    target: Array
    low: Array  # one end of each box is 0, and the other is not
    high: Array
    total: float = 0.0

    @property
    def hard(self) -> bool:
        """Whether the boxes are unbounded, so that the primal may have no solution."""
        return math.isinf(self.high[0] - self.low[0])

    @cached_property
    def sign(self) -> Array:
        """coef_n is sign_n α_n, where α_n is a Lagrange multiplier."""
        return np.where(self.high > 0, 1.0, -1.0)

    @cached_property
    def upper(self) -> Array:
        """The upper bound on α_n."""
        return self.high - self.low

    @cached_property
    def unit(self) -> float:
        """The size of a typical score, of which every tolerance is a fraction."""
        if size := float(np.abs(self.target).sum()):
            return size / len(self.target)
        K = self.space.gram(spread_sample(self.X, UNIT_SAMPLE), self.space.vectors(self.X))
        return float(self.total * np.abs(K).mean()) or 1.0

    @cached_property
    def point(self) -> Indices:
        """The row of X that each coefficient belongs to."""
        return np.arange(len(self.target)) % self.X.shape[0]

    def free(self, coef: Array) -> np.ndarray:
        return (self.low < coef) & (coef < self.high)

    def excess(self, coef: Array) -> float:
        """Σ coef_n − total, with no rounding in the sum."""
        return math.fsum([-self.total, *coef[coef != 0].tolist()])

    def by_point(self, coef: Array) -> Array:
        """The sum of each point's coefficients."""
        N = self.X.shape[0]
        return coef if len(coef) == N else coef.reshape(-1, N).sum(axis=0)

    def by_coefficient(self, values: Array) -> Array:
        """Given a value or a row for each point, the one for each coefficient."""
        return values if len(values) == len(self.target) else values[self.point]
