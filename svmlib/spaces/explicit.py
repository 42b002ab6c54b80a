"""Features that are written out. Here w is solved for directly, which is the more exact way."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.linalg import norm
from scipy.linalg import qr

from svmlib.arrays import EPS, Array, Indices, slices
from svmlib.kernels import Linear, Polynomial, has_formula
from svmlib.spaces.base import (
    Blocks,
    DotProducts,
    Norms,
    Score,
    Space,
    back_substitute,
    with_anchor,
)

ROWS = 8192  # scored at a time, since the features may be far wider than X


@dataclass(frozen=True, eq=False)
class ExplicitSpace(Space):
    origin: Array

    @cached_property
    def offset(self) -> float:
        return float(self.kernel(self.origin[None], self.origin[None])[0, 0])

    @cached_property
    def zero(self) -> Array:
        """The features of x = 0, where every monomial but the constant vanishes."""
        return self.features(np.zeros((1, len(self.origin))))[0]

    def features(self, X: Array) -> Array:
        """φ(x) − φ(origin) for each row."""
        if has_formula(self.kernel, Polynomial):
            return _polynomial_features(self.kernel, X, self.origin)
        return X - self.origin

    def gram(self, A: Array, B: Array) -> Array:
        return self.features(A) @ self.features(B).T

    def blocks(self, A: Array, B: Array, noise: float = 0.0) -> Blocks:
        left = self.features(A)
        return DotProducts(Linear(), left, left if B is A else self.features(B))

    def rounding(self, X: Array) -> Array:
        return norm(self.features(X), axis=1) ** 2

    def score(self, X: Array, coef: Array, bias: float, unit: float) -> Score:
        return ExplicitScore(bias, self, coef[coef != 0] @ self.features(X[coef != 0]))


@dataclass(frozen=True, eq=False)
class ExplicitScore(Score):
    space: ExplicitSpace
    w: Array

    def __call__(self, X: Array) -> Array:
        scores = [self.space.features(X[rows]) @ self.w for rows in slices(len(X), ROWS)]
        return np.concatenate(scores) + self.bias

    def norms(self, X: Array, coef: Array, scores: Array) -> Norms:
        features = self.space.features(X[coef != 0])
        coef = coef[coef != 0]
        w_from_coef = coef @ features
        size = np.abs(coef) @ norm(features, axis=1)
        error = self.w - w_from_coef
        error_in_b = np.abs(self.space.zero) @ (np.abs(error) + EPS * np.abs(self.w))
        return Norms(
            squared=float(self.w @ self.w),
            squared_from_coef=float(w_from_coef @ w_from_coef),
            stationarity=float(norm(error) / (size or 1.0)),
            sensitivity=float(norm(coef * (np.abs(features) @ np.abs(self.w)))),
            drift=float(np.abs(features @ error).max(initial=0.0) + error_in_b),
        )

    def unmoved(self) -> tuple[Array, float]:
        # w gives the constant monomial no weight.
        return self.w, -float(self.space.zero @ self.w)


class ExplicitFace:
    """A `Face` that solves for w, by QR. Rebuilt from α, w would lose every digit for a huge C."""

    def __init__(self, features: Array, target: Array, total: float, unit: float) -> None:
        self.features = features
        self.target = target
        self.total = total
        self.unit = unit
        self.magnitudes = np.abs(features)
        self.lengths = norm(features, axis=1)
        sizes = self.magnitudes.max(axis=0)
        # Householder QR respects features of very different sizes if the largest come first.
        self.order = np.argsort(-sizes, kind="stable")
        self.bits = (52 - len(target).bit_length()) // 2
        self.leading = _leading_bits(features, sizes, self.bits)
        self.trailing = features - self.leading
        self.w = np.zeros(features.shape[1])

    def select(self, points: Indices) -> None:
        edges = self.features[points[1:]] - self.features[points[0]]
        Q, R, pivots = qr(edges.T[self.order], mode="economic", pivoting=True, check_finite=False)
        rounding = 16 * EPS * norm(edges[pivots[: len(R)]], axis=1)
        rank = int(np.cumprod(np.abs(R.diagonal()) > rounding).sum())
        self.basis = np.append(points[0], points[1:][pivots[:rank]])
        self.edges = edges[pivots[:rank]]
        self.Q = Q[np.argsort(self.order), :rank]
        self.R = R[:rank, :rank]

    def step_to_optimum(self, coef: Array) -> Array:
        anchor = self.basis[0]
        Q = self.Q
        combined, excess = self._combine(coef)
        combined -= excess * self.features[anchor]
        # Across the face w is what the coefficients make it; along it, what the targets need.
        w = combined - Q @ (Q.T @ combined) if Q.shape[1] < len(Q) else np.zeros(len(Q))
        targets = self.target[self.basis[1:]] - self.target[anchor]
        for _ in range(2):
            w += Q @ back_substitute(self.R, targets - self.edges @ w, transposed=True)
        noise = 4 * EPS * self._score_scale(coef) / (self.lengths.max() or 1.0)
        self.w = w if norm(w) > noise else np.zeros(len(w))
        return with_anchor(back_substitute(self.R, Q.T @ (w - combined)), excess)

    def exchange(self, point: int) -> tuple[Array, float]:
        edge = self.features[point] - self.features[self.basis[0]]
        along = self.Q.T @ edge
        across = edge - self.Q @ along
        return with_anchor(-back_substitute(self.R, along), 1), float(across @ across)

    def scores(self, coef: Array) -> tuple[Array, Array]:
        return self.features @ self.w, self.magnitudes @ np.abs(self.w) + self._score_scale(coef)

    def _score_scale(self, coef: Array) -> float:
        return min(self.unit, float(np.abs(coef) @ self.lengths * self.lengths.max()))

    def _combine(self, coef: Array) -> tuple[Array, float]:
        """Σ coef_n φ(x_n) and Σ coef_n − total, where huge terms cancel.

        Short leading parts multiply and add with no rounding at all. Only the small remainders
        are rounded, which gains five to seven digits.
        """
        head = _leading_bits(coef, np.abs(coef).max(), self.bits)
        rest = head @ self.trailing + (coef - head) @ self.features
        return head @ self.leading + rest, (head.sum() - self.total) + (coef - head).sum()


def _leading_bits(values: Array, largest: Array | float, bits: int) -> Array:
    """Round to the first `bits` binary digits of the largest value."""
    last_digit = np.ldexp(1.0, np.frexp(largest)[1] - bits)
    return np.round(values / last_digit) * last_digit


def _polynomial_features(kernel: Polynomial, X: Array, origin: Array) -> Array:
    """φ(x) − φ(origin), where the multinomial theorem gives φ(x)ᵀφ(z) = K(x, z).

    Two huge monomials would cancel, so their difference is built up a factor at a time:
    m·x − m₀·x₀ = (m − m₀)·x + m₀·(x − x₀).
    """
    padded = np.column_stack([np.ones(len(X)), X])
    base = np.r_[1, origin]
    moves = padded - base
    scales = np.array([kernel.coef0] + [kernel.gamma] * X.shape[1], dtype=float)
    columns = []
    for factors in itertools.combinations_with_replacement(range(len(scales)), kernel.degree):
        repeats = math.prod(math.factorial(count) for count in Counter(factors).values())
        weight = math.factorial(kernel.degree) // repeats * scales[list(factors)].prod()
        difference = np.zeros(len(X))
        at_origin = np.sqrt(weight)
        for factor in factors:
            difference = difference * padded[:, factor] + at_origin * moves[:, factor]
            at_origin *= base[factor]
        columns.append(difference)
    return np.column_stack(columns)
