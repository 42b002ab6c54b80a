"""Products with a kernel matrix that is too large to hold, and a short cut for the Gaussian.

With u = √(2γ) x, the Gaussian's exponent is uᵀv − ½‖u‖² − ½‖v‖², so a block of it is one matrix
product. That is several times faster than subtracting the points, most of all in single precision.
But its terms cancel, so each caller says how much noise it can bear.
"""

import math

import numpy as np

from svmlib.inputs import Array
from svmlib.kernels import Kernel

TILE = 384  # a block of TILE × TILE values stays in the cache


def tiled_product(gram: Kernel, A: Array, B: Array, coef: Array) -> Array:
    """gram(A, B) @ coef, a tile at a time."""
    product, coef = np.zeros(len(A)), coef.astype(B.dtype)
    for j in range(0, len(B), TILE):
        vectors, weights = B[j : j + TILE], coef[j : j + TILE]
        height = TILE * TILE // max(len(vectors), 64)
        for i in range(0, len(A), height):
            product[i : i + height] += gram(A[i : i + height], vectors) @ weights
    return product


def gaussian_factors(
    A: Array, B: Array, gamma: float, origin: Array, noise: float
) -> tuple[np.ndarray, np.ndarray] | None:
    """Rows whose `exp_of_products` is the kernel of A and B to within `noise`, if any are."""
    right = _extended(B, gamma, origin)
    # K is tiny unless a is near b, so only the size of b's terms matters.
    terms = 1 - 2 * right[-1].min(initial=0.0)
    for dtype in (np.float32, np.float64):
        if np.finfo(dtype).eps * terms <= min(noise, 1e-3):
            left = right if A is B else _extended(A, gamma, origin)
            if left[-1].min(initial=0.0) > -1e30:
                swapped = [*range(len(left) - 2), -1, -2]
                return left.astype(dtype, copy=False).T, right.astype(dtype)[swapped].T
    return None


def exp_of_products(A: Array, B: Array) -> Array:
    exponent = A @ B.T
    np.clip(exponent, -60, 0, out=exponent)  # results near underflow are slow
    return np.exp(exponent, out=exponent)


def expm1_of_products(A: Array, B: Array) -> Array:
    return np.expm1(A @ B.T)


def _extended(X: Array, gamma: float, origin: Array) -> Array:
    """A column (u, 1, −½‖u‖²) for each point."""
    columns = np.ones((X.shape[1] + 2, len(X)))
    u = np.subtract(X.T, origin[:, None], out=columns[:-2])
    u *= math.sqrt(2 * gamma)
    columns[-1] = np.einsum("ij,ij->j", u, u) / -2
    return columns
