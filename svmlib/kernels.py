"""Kernels: `kernel(A, B)[i, j]` is K(A[i], B[j]). The formulas are scikit-learn's."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from svmlib.inputs import Array, finite_number, positive_number, whole_number

Kernel = Callable[[Array, Array], Array]


@dataclass(frozen=True)
class Linear:
    """K(x, z) = xᵀz."""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        return np.asarray(A, float) @ np.asarray(B, float).T


@dataclass(frozen=True)
class Polynomial:
    """K(x, z) = (gamma · xᵀz + coef0) ** degree."""

    degree: int
    gamma: float = 1.0
    coef0: float = 1.0

    def __post_init__(self) -> None:
        whole_number(self.degree, "degree", least=1)
        positive_number(self.gamma, "gamma")
        finite_number(self.coef0, "coef0")

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        return (float(self.gamma) * Linear()(A, B) + float(self.coef0)) ** self.degree


@dataclass(frozen=True)
class RBF:
    """The Gaussian kernel K(x, z) = exp(−gamma · ‖x − z‖²), where gamma = 1 / (2σ²)."""

    gamma: float

    def __post_init__(self) -> None:
        positive_number(self.gamma, "gamma")

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        exponent = self._exponent(np.asarray(A, float), np.asarray(B, float))
        return np.exp(exponent, out=exponent)

    def _exponent(self, A: Array, B: Array) -> Array:
        """−gamma · ‖a − b‖² for every pair of rows."""
        exponent = cdist(A, B, "sqeuclidean")
        exponent *= -float(self.gamma)
        return exponent
