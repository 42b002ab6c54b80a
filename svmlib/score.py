"""The trained function f(x) = wᵀφ(x) + b, in the two forms that w can take."""

from dataclasses import dataclass

import numpy as np

from svmlib.inputs import Array
from svmlib.spaces import ExplicitSpace, KernelSpace

BLOCK = 8192


@dataclass(frozen=True, eq=False)
class ExplicitScore:
    """w is a vector of numbers. The offset is measured from the space's own origin."""

    space: ExplicitSpace
    w: Array
    offset: float

    def __call__(self, X: Array) -> Array:
        blocks = (X[i : i + BLOCK] for i in range(0, len(X), BLOCK))
        return np.concatenate([self.space.features(rows) @ self.w for rows in blocks]) + self.offset


@dataclass(frozen=True, eq=False)
class KernelScore:
    """w is Σ coef_n φ(x_n) over the support vectors, where coef_n = α_n y_n."""

    space: KernelSpace
    vectors: Array
    coef: Array
    offset: float

    def __call__(self, X: Array) -> Array:
        return self.space.gram_times(X, self.vectors, self.coef) + self.offset


Score = ExplicitScore | KernelScore
