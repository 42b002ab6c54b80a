"""What the solvers and the certificate may ask of any feature space."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import DTypeLike
from scipy.linalg import lapack

from svmlib.arrays import Array, Indices, Points, slices
from svmlib.kernels import Kernel

NOISE = 1e-11  # of a score's unit: far too little to move the certificate
TILE = 384  # a block of TILE × TILE values stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Blocks:
    """A kernel matrix that is not stored: K[i, j] = gram(left[i], right[j]), to within `noise`."""

    gram: Kernel
    left: Points
    right: Points
    noise: float = 0.0
    tile: int = TILE

    @property
    def dtype(self) -> np.dtype:
        return np.dtype(np.float32 if self.left.dtype == np.float32 else float)

    def part(self, rows: Indices | slice, columns: Indices | slice) -> "Blocks":
        return type(self)(self.gram, self.left[rows], self.right[columns], self.noise, self.tile)

    def times(self, coef: Array) -> Array:
        """K @ coef, a tile at a time."""
        product = np.zeros(self.left.shape[0])
        for columns in slices(len(coef), self.tile):
            vectors = self.right[columns]
            weights = coef[columns]
            # A narrow block may be tall, unless its points themselves would fill the cache.
            for rows in slices(len(product), self.tile**2 // max(len(weights), 64)):
                block = self.gram(self.left[rows], vectors)
                product[rows] += block @ weights.astype(block.dtype, copy=False)
        return product

    def square(self, dtype: DTypeLike = float) -> Array:
        """All of a symmetric K."""
        K = np.empty((self.left.shape[0],) * 2, dtype)
        for rows, columns, block in self.upper_tiles():
            K[rows, columns] = block
            if columns != rows:
                K[columns, rows] = block.T
        return K

    def upper_tiles(self) -> Iterator[tuple[slice, slice, Array]]:
        """The tiles on and above the diagonal, which say all that there is of a symmetric K."""
        tiles = list(slices(self.left.shape[0], self.tile))
        for rows, columns in combinations_with_replacement(tiles, 2):
            yield rows, columns, self.gram(self.left[rows], self.right[columns])


class DotProducts(Blocks):
    """K = left @ right.T, which need not be formed in order to multiply by it."""

    def times(self, coef: Array) -> Array:
        return self.left @ (coef @ self.right)


@dataclass(frozen=True, eq=False)
class Space(ABC):
    """Where φ(x) lives. Its origin may be moved, which changes only b while Σ coef_n = 0."""

    kernel: Kernel
    # Whether a kernel value is so dear that the matrix is worth storing from the start.
    costly: ClassVar[bool] = False

    @property
    def offset(self) -> float:
        """‖φ(origin)‖², by which the kernel's own values magnify any error in Σ coef_n."""
        return 0.0

    def vectors(self, X: Points) -> Points:
        """All the training points, in the form that they take as a second argument below."""
        return X

    @abstractmethod
    def gram(self, A: Points, B: Points) -> Array:
        """φ(a)ᵀφ(b) for every pair of points, as exactly as it can be computed."""

    @abstractmethod
    def rounding(self, X: Points) -> Array:
        """The size of the terms that each K(x, x) is computed from."""

    @abstractmethod
    def score(self, X: Points, coef: Array, bias: float, unit: float) -> "Score":
        """The function whose w is Σ coef_n φ(x_n)."""

    def blocks(self, A: Points, B: Points, noise: float = 0.0) -> Blocks:
        """The cheapest way to gram(A, B) that errs by at most `noise` in each value."""
        return Blocks(self.gram, A, B)


class Norms(NamedTuple):
    squared: float  # ‖w‖²
    squared_from_coef: float  # ‖Σ coef_n φ(x_n)‖²
    stationarity: float
    sensitivity: float  # how far the objective moves for a relative error of 1 in φ or K
    drift: float = 0.0  # how far the scores move if Σ coef_n φ(x_n) stands in for w


@dataclass(frozen=True, eq=False)
class Score(ABC):
    """The trained function f(x) = wᵀφ(x) + bias, measured from its space's origin."""

    bias: float
    space: Space

    @abstractmethod
    def __call__(self, X: Points) -> Array: ...

    def on_training(self, X: Points, coef: Array) -> Array:
        """The same on the training points, given their coefficients, which may save work."""
        return self(X)

    @abstractmethod
    def norms(self, X: Points, coef: Array, scores: Array) -> Norms:
        """What the certificate needs to know of w, given the training points and their scores."""

    def unmoved(self) -> tuple[Array | None, float]:
        """w, if it is written out, and what moving the origin added to b."""
        return None, 0.0


class Face(Protocol):
    """The linear system that holds the points of a *basis* at zero residual, and all others still:

        f(x_n) = target_n  for n in the basis,   w = Σ coef_n φ(x_n),   Σ coef_n = total.

    Subtracting the first point of the basis, the anchor, from the others removes b and the last
    equation. The basis is kept affinely independent, so the system is never singular, even with
    duplicates or with more than D + 1 points on the margin.
    """

    target: Array
    basis: Indices

    def select(self, points: Indices) -> None:
        """Take as the basis the first point, and as many more as are independent."""

    def step_to_optimum(self, coef: Array) -> Array:
        """The change in the basis's coefficients that solves the system."""

    def exchange(self, point: int) -> tuple[Array, float]:
        """How the basis must answer a unit rise in this point's coefficient, and the curvature."""

    def scores(self, coef: Array) -> tuple[Array, Array]:
        """wᵀφ(x_n) for every point, and the size of the terms that each is summed from."""


def back_substitute(R: Array, right: Array, transposed: bool = False) -> Array:
    """Solve with an upper triangle. SciPy's own wrapper would take most of a small fit's time."""
    return lapack.dtrtrs(R, right, trans=transposed)[0] if len(right) else right


def with_anchor(step: Array, excess: float) -> Array:
    """A step for the whole basis, in which the anchor restores the sum."""
    return np.concatenate(([-excess - step.sum()], step))
