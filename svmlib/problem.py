"""The problem that every method solves, validated once.

    minimise    ½‖w‖² + Σ upper_n ξ_n
    subject to  y_n (wᵀφ(x_n) + b) ≥ 1 − ξ_n  and  ξ_n ≥ 0

Here upper_n = C · weight_n, which is also the upper bound on α_n in the dual. A hard margin has
upper_n = ∞, and so no slack.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmlib.inputs import Array
from svmlib.spaces import ExplicitSpace, KernelSpace

EPS = float(np.finfo(float).eps)


@dataclass(frozen=True, eq=False)
class Problem:
    X: Array
    y: Array  # ±1
    upper: Array  # positive: rows of weight 0 never get this far
    space: ExplicitSpace | KernelSpace

    @property
    def hard(self) -> bool:
        return math.isinf(self.upper[0])

    @cached_property
    def box(self) -> tuple[Array, Array]:
        """The lowest and highest values of coef_n = α_n y_n."""
        return np.minimum(0, self.y * self.upper), np.maximum(0, self.y * self.upper)

    @cached_property
    def features(self) -> Array:
        """The rows φ(x_n), for a space that writes them out."""
        assert isinstance(self.space, ExplicitSpace)
        return self.space.features(self.X)

    def gram(self, rows: np.ndarray | slice = slice(None)) -> Array:
        """The dot products φ(x_n)ᵀφ(x_m) among some rows."""
        if isinstance(self.space, ExplicitSpace):
            return self.features[rows] @ self.features[rows].T
        return self.space.gram(self.X[rows], self.X[rows])
