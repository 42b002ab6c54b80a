"""The feature space φ(x) in which a problem is solved, arranged so that no digits are wasted.

Moving the origin of that space changes b and nothing else, because Σ α_n y_n = 0. So both kinds
of space put their origin among the data, and a timestamp near 1e9 costs no precision.
"""

import itertools
import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.linalg import norm

from svmlib.blocks import exp_of_products, expm1_of_products, gaussian_factors, tiled_product
from svmlib.inputs import Array
from svmlib.kernels import RBF, Kernel, Linear, Polynomial

MAX_MONOMIALS = 500
MAX_WORK = 10**9  # with D > N, factorising written-out features costs about N² D
NOISE = 1e-11  # in a score, this is far too little to move the certificate


@dataclass(frozen=True, eq=False)
class ExplicitSpace:
    """Features that are written out. Here w is solved for directly, which is the more exact way."""

    kernel: Linear | Polynomial
    origin: Array

    def features(self, X: Array) -> Array:
        """φ(x) − φ(origin) for each row."""
        if isinstance(self.kernel, Linear):
            return X - self.origin
        return _polynomial_features(self.kernel, X, self.origin)

    def origin_score(self, w: Array) -> float:
        """wᵀφ(origin), which is what moving the origin adds to b."""
        # Every monomial but the constant vanishes at x = 0, and w gives the constant no weight.
        return -float(self.features(np.zeros((1, len(self.origin))))[0] @ w)


@dataclass(frozen=True, eq=False)
class KernelSpace:
    """Features known only through their dot products."""

    kernel: Kernel
    origin: Array
    # A very wide Gaussian is 1 to many digits, and K − 1 keeps the digits that carry the signal.
    less_one: bool = False

    def gram(self, A: Array, B: Array) -> Array:
        if isinstance(self.kernel, Linear):
            return self.kernel(A - self.origin, B - self.origin)
        if isinstance(self.kernel, RBF):
            return np.expm1(self.kernel._exponent(A, B)) if self.less_one else self.kernel(A, B)
        return np.asarray(self.kernel(A, B), dtype=float)

    def diagonal(self, X: Array) -> Array:
        """gram(X, X)'s diagonal, without the rest of the matrix."""
        blocks = (X[i : i + 64] for i in range(0, len(X), 64))
        return np.concatenate([np.zeros(0), *(self.gram(A, A).diagonal() for A in blocks)])

    def gram_times(self, A: Array, B: Array, coef: Array, noise: float = NOISE) -> Array:
        """gram(A, B) @ coef, to within about `noise`, without ever holding the whole matrix."""
        B, coef = B[coef != 0], coef[coef != 0]
        if len(A) * len(B) > 20_000:
            return tiled_product(*self.cheapest(A, B, noise / max(1.0, float(norm(coef)))), coef)
        return tiled_product(self.gram, A, B, coef)

    def cheapest(self, A: Array, B: Array, noise: float) -> tuple[Kernel, Array, Array]:
        """A function and its two arguments, which give gram(A, B) to within `noise`."""
        if isinstance(self.kernel, RBF):
            # K − 1 can be far smaller than the noise allowed, so it keeps double precision.
            noise = min(noise, 1e-10) if self.less_one else noise
            if factors := gaussian_factors(A, B, self.kernel.gamma, self.origin, noise):
                return expm1_of_products if self.less_one else exp_of_products, *factors
        return self.gram, A, B


def choose_space(kernel: Kernel, X: Array) -> ExplicitSpace | KernelSpace:
    """Write the features out where there are few enough of them."""
    N, D = X.shape
    if isinstance(kernel, Linear):
        if D <= N or N * N * D <= MAX_WORK:
            return ExplicitSpace(kernel, middle(X))
        return KernelSpace(kernel, middle(X))
    if isinstance(kernel, Polynomial) and kernel.coef0 >= 0:
        monomials = math.comb(D + kernel.degree, D)
        if monomials <= MAX_MONOMIALS and N * monomials <= 10**8:
            return ExplicitSpace(kernel, middle(X))
    wide = isinstance(kernel, RBF) and all(
        kernel.gamma * np.sum(np.ptp(rows, axis=0) ** 2) < 1 for rows in (spread_sample(X), X)
    )
    return KernelSpace(kernel, middle(X), less_one=wide)


def spread_sample(X: np.ndarray, size: int = 1000) -> np.ndarray:
    """At most `size` rows, evenly spaced."""
    return X[:: math.ceil(len(X) / size) or 1]


def middle(X: Array) -> Array:
    """A median of each column. It is one of the data values, so subtracting it is often exact."""
    return np.quantile(spread_sample(X), 0.5, axis=0, method="lower")


def _polynomial_features(kernel: Polynomial, X: Array, origin: Array) -> Array:
    """φ(x) − φ(origin), where the multinomial theorem gives φ(x)ᵀφ(z) = K(x, z).

    Two huge monomials would cancel, so their difference is built up a factor at a time:
    m·x − m₀·x₀ = (m − m₀)·x + m₀·(x − x₀).
    """
    padded, base = np.column_stack([np.ones(len(X)), X]), np.r_[1, origin]
    moves = padded - base
    price = np.array([kernel.coef0] + [kernel.gamma] * X.shape[1], dtype=float)
    columns = []
    for factors in itertools.combinations_with_replacement(range(len(price)), kernel.degree):
        repeats = math.prod(math.factorial(count) for count in Counter(factors).values())
        weight = math.factorial(kernel.degree) // repeats * price[list(factors)].prod()
        difference, at_origin = np.zeros(len(X)), np.sqrt(weight)
        for factor in factors:
            difference = difference * padded[:, factor] + at_origin * moves[:, factor]
            at_origin *= base[factor]
        columns.append(difference)
    return np.column_stack(columns)
