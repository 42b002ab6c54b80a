"""The Gaussian kernel on dense points, and a short cut to it.

With u = √(2γ) x, the exponent is uᵀv − ½‖u‖² − ½‖v‖², so a block of it is one matrix product.
That is several times faster than subtracting the points, most of all in single precision. But its
terms cancel, so each caller says how much noise it can bear.
"""

import math
from dataclasses import dataclass

import numpy as np

from svmlib.arrays import Array
from svmlib.distances import squared_distances
from svmlib.kernels import RBF
from svmlib.spaces.base import NOISE, TILE, Blocks, Score
from svmlib.spaces.implicit import ImplicitScore, ImplicitSpace, noise_of_values

SMALL_WORK = 40_000  # with fewer subtractions than this, setting up the product costs more
MAX_NOISE = 1e-3  # beyond this, errors in the exponent are no longer errors in the value
MAX_NOISE_LESS_ONE = 1e-10  # K − 1 may be far smaller than the noise that K could bear
MAX_TERM = 1e30  # single precision overflows soon after
LEAST_EXPONENT = -60  # results near underflow are slow


@dataclass(frozen=True, eq=False)
class GaussianSpace(ImplicitSpace):
    kernel: RBF
    origin: Array
    # A very wide Gaussian is 1 to many digits, and K − 1 keeps the digits that carry the signal.
    less_one: bool

    @property
    def offset(self) -> float:
        return float(self.less_one)

    def gram(self, A: Array, B: Array) -> Array:
        exponent = squared_distances(A, B)
        exponent *= -float(self.kernel.gamma)
        return (np.expm1 if self.less_one else np.exp)(exponent, out=exponent)

    def rounding(self, X: Array) -> Array:
        return np.full(len(X), 0.0 if self.less_one else 1.0)

    def blocks(self, A: Array, B: Array, noise: float = 0.0) -> Blocks:
        if noise and len(A) * B.size > SMALL_WORK:
            right = self._extended(B)
            # K is tiny unless a is near b, so only the size of b's terms matters.
            terms = 1 - 2 * right[-1].min()
            for dtype in (np.float32, np.float64):
                error = float(np.finfo(dtype).eps * terms)
                if error <= min(noise, MAX_NOISE_LESS_ONE if self.less_one else MAX_NOISE):
                    left = right if A is B else self._extended(A)
                    if (least := left[-1].min()) > -MAX_TERM:
                        swapped = right.astype(dtype, copy=False)[[*range(len(left) - 2), -1, -2]]
                        # ½‖u − v‖² is at most ‖u‖² + ‖v‖².
                        near = 2 * least + 1 - terms > LEAST_EXPONENT
                        exp = _exp_of_products if near else _clipped_exp_of_products
                        gram = _expm1_of_products if self.less_one else exp
                        return Blocks(gram, left.astype(dtype, copy=False).T, swapped.T, error)
        return Blocks(self.gram, A, B)

    def score(self, X: Array, coef: Array, bias: float, unit: float) -> Score:
        return GaussianScore(bias, self, X[coef != 0], coef[coef != 0], unit)

    def _extended(self, X: Array) -> Array:
        """A column (u, 1, −½‖u‖²) for each point."""
        columns = np.ones((X.shape[1] + 2, len(X)))
        u = np.subtract(X.T, self.origin[:, None], out=columns[:-2])
        u *= math.sqrt(2 * self.kernel.gamma)
        columns[-1] = np.einsum("ij,ij->j", u, u) / -2
        return columns


class GaussianScore(ImplicitScore):
    def on_training(self, X: Array, coef: Array) -> Array:
        """Among the support vectors the matrix is symmetric, so half of it is enough."""
        if len(self.coef) < 2 * TILE:
            return self(X)
        among = np.full(len(self.coef), self.bias)
        noise = noise_of_values(NOISE, coef, self.unit)
        points = X[coef != 0]
        for rows, columns, block in self.space.blocks(points, points, noise).upper_tiles():
            among[rows] += block @ self.coef[columns]
            if columns != rows:
                among[columns] += self.coef[rows] @ block
        scores = np.empty(len(X))
        scores[coef != 0], scores[coef == 0] = among, self(X[coef == 0])
        return scores


def _exp_of_products(A: Array, B: Array) -> Array:
    return np.exp(exponent := A @ B.T, out=exponent)


def _clipped_exp_of_products(A: Array, B: Array) -> Array:
    exponent = A @ B.T
    exponent.clip(LEAST_EXPONENT, 0, out=exponent)
    return np.exp(exponent, out=exponent)


def _expm1_of_products(A: Array, B: Array) -> Array:
    return np.expm1(A @ B.T)
