"""The linear system behind the finishing step. With coef_n = α_n y_n, and a *basis* of points that
are held on the margin while every other coefficient stays put:

    f(x_n) = y_n  for n in the basis,   w = Σ coef_n φ(x_n),   Σ coef_n = 0.

Subtracting the first point of the basis, the anchor, from the others removes b and the last
equation. The basis is kept affinely independent, so the system is never singular, even with
duplicates or with more than D + 1 points on the margin.
"""

import math

import numpy as np
from scipy.linalg import lapack, qr, solve_triangular

from svmlib.inputs import Array, Indices
from svmlib.problem import EPS


class ExplicitFace:
    """Solves for w itself, by QR. Rebuilt from α, w would lose every digit when C is huge."""

    def __init__(self, features: Array, y: Array) -> None:
        self.features, self.y = features, y
        self.magnitudes = np.abs(features)
        self.lengths = np.linalg.norm(features, axis=1)
        sizes = self.magnitudes.max(axis=0)
        # Householder QR respects features of very different sizes if the largest come first.
        self.order = np.argsort(-sizes, kind="stable")
        self.bits = (52 - len(y).bit_length()) // 2
        self.leading = _leading_bits(features, sizes, self.bits)
        self.trailing = features - self.leading
        self.w = np.zeros(features.shape[1])

    def select(self, points: Indices) -> None:
        """Take as the basis the first point, and as many more as are independent."""
        edges = self.features[points[1:]] - self.features[points[0]]
        Q, R, pivots = qr(edges.T[self.order], mode="economic", pivoting=True, check_finite=False)
        rounding = 16 * EPS * np.linalg.norm(edges[pivots[: len(R)]], axis=1)
        rank = int(np.cumprod(np.abs(R.diagonal()) > rounding).sum())
        self.basis = np.r_[points[0], points[1:][pivots[:rank]]]
        self.edges = edges[pivots[:rank]]
        self.Q, self.R = Q[np.argsort(self.order), :rank], R[:rank, :rank]

    def step_to_optimum(self, coef: Array) -> Array:
        """The change in the basis's coefficients that solves the system."""
        anchor, Q = self.basis[0], self.Q
        combined, imbalance = self._combine(coef)
        combined -= imbalance * self.features[anchor]
        # Across the face w is what the coefficients make it; along it, what the margins need.
        w = combined - Q @ (Q.T @ combined) if Q.shape[1] < len(Q) else np.zeros(len(Q))
        targets = self.y[self.basis[1:]] - self.y[anchor]
        for _ in range(2):
            w += Q @ _solve(self.R, targets - self.edges @ w, "T")
        noise = 4 * EPS * self._score_scale(coef) / (self.lengths.max() or 1.0)
        self.w = w if np.linalg.norm(w) > noise else np.zeros(len(w))
        step = _solve(self.R, Q.T @ (w - combined))
        return np.r_[-imbalance - step.sum(), step]

    def exchange(self, point: int) -> tuple[Array, float]:
        """How the basis must answer a unit rise in this point's coefficient, and the curvature."""
        edge = self.features[point] - self.features[self.basis[0]]
        along = self.Q.T @ edge
        step = -_solve(self.R, along)
        across = edge - self.Q @ along
        return np.r_[-1 - step.sum(), step], float(across @ across)

    def scores(self, coef: Array) -> tuple[Array, Array]:
        """wᵀφ(x_n) for every point, and the size of the terms that each is summed from."""
        return self.features @ self.w, self.magnitudes @ np.abs(self.w) + self._score_scale(coef)

    def _score_scale(self, coef: Array) -> float:
        return min(1.0, float(np.abs(coef) @ self.lengths * self.lengths.max()))

    def _combine(self, coef: Array) -> tuple[Array, float]:
        """Σ coef_n φ(x_n) and Σ coef_n, where huge terms cancel.

        Short leading parts multiply and add with no rounding at all. Only the small remainders
        are rounded, which gains five to seven digits.
        """
        head = _leading_bits(coef, np.abs(coef).max(), self.bits)
        rest = head @ self.trailing + (coef - head) @ self.features
        return head @ self.leading + rest, head.sum() + (coef - head).sum()


class KernelFace:
    """Solves for the coefficients, by a Cholesky factorisation of the kernel matrix.

    The points may be part of a larger problem, whose other points add `outside_scores` to the
    scores, and have the coefficients `outside`.
    """

    def __init__(self, K: Array, y: Array, outside_scores: Array, outside: Array) -> None:
        self.K, self.y, self.outside_scores = K, y, outside_scores
        self.outside_sum, self.outside_size = math.fsum(outside), np.abs(outside).sum()
        self.row_sizes = np.abs(K).max(axis=1)

    def select(self, points: Indices) -> None:
        """Take as the basis the first point, and as many more as are independent."""
        H = self._edge_products(points[0], points[1:], points[1:])
        rounding = 4 * EPS * self.row_sizes[points].max()
        R, pivots, rank = H, np.zeros(0, dtype=int), 0
        if H.diagonal().max(initial=0.0) > rounding:
            R, pivots, rank, _ = lapack.dpstrf(H.T, tol=rounding, overwrite_a=True)
        self.basis = np.r_[points[0], points[1:][pivots[:rank] - 1]]
        self.R = R[:rank, :rank]

    def step_to_optimum(self, coef: Array) -> Array:
        """The change in the basis's coefficients that solves the system."""
        basis, imbalance = self.basis, math.fsum(coef) + self.outside_sum
        scores = self.K[basis] @ coef + self.outside_scores[basis]
        scores -= imbalance * self.K[basis[0], basis]
        errors = (self.y[basis[1:]] - self.y[basis[0]]) - (scores[1:] - scores[0])
        step = _solve(self.R, _solve(self.R, errors, "T"))
        return np.r_[-imbalance - step.sum(), step]

    def exchange(self, point: int) -> tuple[Array, float]:
        """How the basis must answer a unit rise in this point's coefficient, and the curvature."""
        rows = np.r_[self.basis[1:], point]
        products = self._edge_products(self.basis[0], rows, rows[-1:]).ravel()
        along = _solve(self.R, products[:-1], "T")
        step = -_solve(self.R, along)
        return np.r_[-1 - step.sum(), step], float(products[-1] - along @ along)

    def scores(self, coef: Array) -> tuple[Array, Array]:
        """wᵀφ(x_n) for every point, and the size of the terms that each is summed from."""
        size = self.row_sizes * (np.abs(coef).sum() + self.outside_size)
        return self.K @ coef + self.outside_scores, size / 4

    def _edge_products(self, anchor: int, rows: Indices, columns: Indices) -> Array:
        """(φ(x_i) − φ(x_anchor))ᵀ(φ(x_j) − φ(x_anchor))."""
        to_anchor = self.K[anchor]
        products = self.K[np.ix_(rows, columns)] - to_anchor[rows, None]
        products -= to_anchor[columns] - to_anchor[anchor]
        return products


Face = ExplicitFace | KernelFace


def _solve(R: Array, right: Array, transpose: str = "N") -> Array:
    return solve_triangular(R, right, trans=transpose, check_finite=False)


def _leading_bits(values: Array, largest: Array | float, bits: int) -> Array:
    """Round to the first `bits` binary digits of the largest value."""
    unit = np.ldexp(1.0, np.frexp(largest)[1] - bits)
    return np.round(values / unit) * unit
