"""Features that are known only through their dot products. Here w is Σ coef_n φ(x_n)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.linalg import lapack

from svmlib.arrays import EPS, Array, Indices, Points, slices
from svmlib.spaces.base import NOISE, Norms, Score, Space, back_substitute, with_anchor

DIAGONAL_TILE = 64  # of each tile only the diagonal is wanted


class PrecisionError(ValueError):
    """A kernel's values are of a type that no certificate can rest on."""


def in_double_precision(values: Any) -> Array:
    K = np.array(values)
    if K.dtype.kind == "c" or (K.dtype.kind == "f" and K.itemsize < 8):
        raise PrecisionError(
            f"kernel returned {K.dtype}, and a certificate needs real values in double precision. "
            "Compute them in float64."
        )
    return K.astype(float, copy=False)


class ImplicitSpace(Space):
    """Any kernel of dense points. Subclasses know a faster or a more exact way for their own."""

    def gram(self, A: Points, B: Points) -> Array:
        # A user's function may write to its arguments, or later to what it returned.
        return in_double_precision(self.kernel(A.copy(), B.copy()))

    def rounding(self, X: Points) -> Array:
        tiles = (X[rows] for rows in slices(X.shape[0], DIAGONAL_TILE))
        return np.concatenate([np.zeros(0), *(self.gram(A, A).diagonal() for A in tiles)])

    def score(self, X: Points, coef: Array, bias: float, unit: float) -> Score:
        return ImplicitScore(bias, self, self.vectors(X)[coef != 0], coef[coef != 0], unit)


@dataclass(frozen=True, eq=False)
class ImplicitScore(Score):
    space: ImplicitSpace
    vectors: Points
    coef: Array
    unit: float

    def __call__(self, X: Points) -> Array:
        noise = noise_of_values(NOISE, self.coef, self.unit)
        return self.space.blocks(X, self.vectors, noise).times(self.coef) + self.bias

    def norms(self, X: Points, coef: Array, scores: Array) -> Norms:
        # Here w is by definition the sum that stationarity asks for.
        stationarity = 0.0 if np.array_equal(self.coef, coef[coef != 0]) else math.inf
        squared = float(coef @ (scores - self.bias))
        rounding = 4 * EPS * self.unit
        vanishes = abs(squared) <= rounding * np.abs(coef).sum() and np.ptp(scores) <= rounding
        sensitivity = float(self.coef**2 @ self.space.rounding(self.vectors))
        return Norms(0.0 if vanishes else squared, squared, stationarity, sensitivity)


def noise_of_values(noise: float, coef: Array, unit: float) -> float:
    """How far kernel values may err, if their sum with `coef` may err by noise · unit."""
    return noise / max(1.0, math.sqrt(coef @ coef) / unit)


class ImplicitFace:
    """A `Face` that solves for the coefficients, by a Cholesky factorisation of the kernel matrix.

    The points may be part of a larger problem, whose other points add `outside_scores` to the
    scores, and have the coefficients `outside`.
    """

    def __init__(
        self, K: Array, target: Array, total: float, outside_scores: Array, outside: Array
    ) -> None:
        self.K = K
        self.target = target
        self.outside_scores = outside_scores
        self.outside_excess = math.fsum([-total, *outside[outside != 0].tolist()])
        self.outside_size = np.abs(outside).sum()

    @cached_property
    def row_sizes(self) -> Array:
        return np.abs(self.K).max(axis=1)

    def select(self, points: Indices) -> None:
        H = self._edge_products(points[0], points[1:], points[1:])
        rounding = 4 * EPS * self.row_sizes[points].max()
        R = H
        pivots = np.zeros(0, dtype=int)
        rank = 0
        if H.diagonal().max(initial=0.0) > rounding:
            R, pivots, rank, _ = lapack.dpstrf(H.T, tol=rounding, overwrite_a=True)
        self.basis = np.append(points[0], points[1:][pivots[:rank] - 1])
        self.R = np.asfortranarray(R[:rank, :rank])

    def step_to_optimum(self, coef: Array) -> Array:
        basis = self.basis
        excess = math.fsum(coef.tolist()) + self.outside_excess
        scores = (self.K @ coef + self.outside_scores)[basis] - excess * self.K[basis[0], basis]
        gradient = (self.target[basis[1:]] - self.target[basis[0]]) - (scores[1:] - scores[0])
        along = back_substitute(self.R, gradient, transposed=True)
        return with_anchor(back_substitute(self.R, along), excess)

    def exchange(self, point: int) -> tuple[Array, float]:
        rows = np.append(self.basis[1:], point)
        products = self._edge_products(self.basis[0], rows[-1:], rows).ravel()
        along = back_substitute(self.R, products[:-1], transposed=True)
        return with_anchor(-back_substitute(self.R, along), 1), float(products[-1] - along @ along)

    def scores(self, coef: Array) -> tuple[Array, Array]:
        size = self.row_sizes * (np.abs(coef).sum() + self.outside_size)
        return self.K @ coef + self.outside_scores, size / 4

    def _edge_products(self, anchor: int, rows: Indices, columns: Indices) -> Array:
        """(φ(x_i) − φ(x_anchor))ᵀ(φ(x_j) − φ(x_anchor))."""
        to_anchor = self.K[anchor]
        products = self.K[rows[:, None], columns]
        products -= to_anchor[rows, None]
        products -= to_anchor[columns] - to_anchor[anchor]
        return products
