"""certificate.py's proof for many pairs of classes at once, from kernel values of its own.

With few points, NumPy's cost for each call outweighs the arithmetic. So the pairs are laid end to
end, and `total` and `largest` give one value for each.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from svmlib.arrays import EPS, Array, Indices, Points
from svmlib.certificate import Certificate
from svmlib.solvers.finish import NEAR_BOUND
from svmlib.solvers.kernel_matrix import REUSED_NOISE
from svmlib.solvers.pair_steps import movable
from svmlib.spaces import Space

MAX_SHIFT = 1e-9  # by which rounding may move a pair's scores, in the space that all pairs share
EXACT = 1e-10  # the residual that only rounding leaves, relative to what w adds to a score


class Pair(NamedTuple):
    """What is kept of a certified optimum, beside its coefficients."""

    b_interval: tuple[float, float]
    short_rows: Indices  # those that have slack
    slack: Array
    margin_width: float
    certificate: Certificate


class BatchAudit:
    def __init__(self, space: Space, X: Points, codes: Indices, upper: Array) -> None:
        self.K = space.blocks(X, X, REUSED_NOISE)
        self.codes = codes
        self.upper = upper
        self.offset = space.offset
        self.noise = self.K.noise + EPS * (space.rounding(X) + space.offset)

    def __call__(self, answers: list[tuple[Indices, Array]]) -> Iterator[Pair | None]:
        """An answer is a pair's rows and their coefficients. It gets None unless certified."""
        sizes = [len(rows) for rows, _ in answers]
        starts = np.cumsum([0, *sizes[:-1]])
        total = partial(np.add.reduceat, indices=starts)
        largest = partial(np.maximum.reduceat, indices=starts)
        by_row = partial(np.repeat, repeats=sizes)
        rows, coef = map(np.concatenate, zip(*answers, strict=True))
        fitted = np.concatenate([self._fitted(*answer) for answer in answers])
        sign = np.where(self.codes[rows] == by_row(largest(self.codes[rows])), 1.0, -1.0)
        upper = self.upper[rows]
        alpha = sign * coef

        # The KKT conditions put b between least and most, and the middle breaks them the least.
        box = np.minimum(0, sign * upper), np.maximum(0, sign * upper)
        rising, falling = movable(sign - fitted, coef, *box)
        least = largest(rising)
        most = -largest(-falling)
        bias = (least + most) / 2
        residual = np.maximum(0, bias - most)
        intervals = np.where(most - least > 16 * EPS, [least, most], bias).T.tolist()
        margins = sign * (fitted + by_row(bias))

        size = total(alpha)
        squared = total(coef * fitted)
        excess = np.abs(total(coef))
        stretch = 1 + residual + 8 * EPS  # of (w, b), or a huge C would charge for rounding
        penalty = total(upper * np.maximum(0, 1 - by_row(stretch) * margins))
        primal = stretch**2 * squared / 2 + penalty
        measures = np.transpose([primal, size - squared / 2, excess / size, residual]).tolist()

        # Leave to `solve` an α that is near a bound or past it, and a w or scores lost in rounding.
        room = np.minimum(alpha, upper - alpha)
        clear = ~largest((room != 0) & (room < NEAR_BOUND * by_row(largest(alpha))))
        drift = total(alpha * self.noise[rows]) + excess * self.offset
        reach = squared / size  # the mean of y wᵀφ(x), weighted by α: at most 1
        plain = clear & (residual + EPS <= EXACT * reach) & (drift <= MAX_SHIFT)
        slack = (alpha == upper) * (1 - margins)
        for n, (primal, dual, equality, complementarity) in enumerate(measures):
            # w is by definition the sum that stationarity asks for, and a clear α is feasible.
            certificate = Certificate(primal, dual, 0.0, equality, 0.0, complementarity)
            if not (plain[n] and certificate.holds):
                yield None
                continue
            short = starts[n] + (slack[starts[n] :][: sizes[n]] > 0).nonzero()[0]
            width = 2 / math.sqrt(squared[n])
            yield Pair(tuple(intervals[n]), rows[short], slack[short], width, certificate)

    def _fitted(self, rows: Indices, coef: Array) -> Array:
        support = coef.nonzero()[0]
        return self.K.part(rows, rows[support]).times(coef[support])
