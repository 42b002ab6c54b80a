"""Several classes from one machine for each pair of them, in the layout of scikit-learn's `SVC`.

Classes are numbered from 0. `scores` has a row for each pair (i, j), in the order (0, 1), (0, 2),
…, (1, 2), …, and a column for each point. A positive score favours j, the later class.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse

from svmlib.arrays import Array, Indices, Points, slices
from svmlib.distances import dot_products
from svmlib.kernels import Kernel, Linear, has_formula
from svmlib.points import BLOCK_BYTES, Form
from svmlib.solution import ROLES, Solution, require_finite
from svmlib.solvers.class_pairs import Pair, solve_pairs
from svmlib.spaces import choose_space
from svmlib.spaces.base import NOISE, DotProducts
from svmlib.spaces.implicit import noise_of_values

FEW, ROWS = 8, 8192  # too few rows to repay a short cut, and as many as are prepared at a time
VALUES = 2**17  # kernel values at a time, so that they stay in the processor's cache


class OneVsOne(Mapping[tuple[Any, Any], Solution]):
    """The `Solution` of each pair of labels, put together on demand from what they all share."""

    def __init__(
        self, X: Points, classes: Any, codes: Indices, C: float, kernel: Kernel, weights: Array
    ) -> None:
        self.classes, self.C, self.form = classes, C, Form.of(X, X, kernel)
        self.codes = codes.astype(np.min_scalar_type(len(classes)))
        self.pairs: dict[tuple[Any, Any], tuple[int, Pair]] = {}
        rows: list[Indices] = []
        values = []
        with np.errstate(all="ignore"):  # What overflows is not certified.
            self.space = choose_space(kernel, X, slice(None), centred=True)
            found = solve_pairs(self.space, X, classes.tolist(), codes, C, weights)
            for key, (own_rows, coef, pair) in zip(
                combinations(classes.tolist(), 2), found, strict=True
            ):
                self.pairs[key] = len(rows), pair
                rows.append(own_rows[coef != 0])
                values.append(coef[coef != 0])
        places = (
            np.concatenate(rows).astype(np.int32),
            np.cumsum([0, *map(len, rows)], dtype=np.int32),
        )
        by_row = sparse.csr_array((np.concatenate(values), *places), (len(rows), len(codes)))
        # SVC lists the support vectors class by class.
        support = np.unique(by_row.indices).astype(np.intp)
        self.support = support[np.argsort(codes[support], kind="stable")]
        self.coef, self.upper = by_row[:, self.support], C * weights[self.support]
        self.vectors = self.space.vectors(X)[self.support]
        self.biases = np.array([[pair.bias] for _, pair in self.pairs.values()])
        self.own = {number: pair.own for number, pair in self.pairs.values() if pair.own}
        self.noise = min(noise_of_values(NOISE, coef, 1.0) for coef in values)

    def __len__(self) -> int:
        return len(self.pairs)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self.pairs)

    def __getitem__(self, key: tuple[Any, Any]) -> Solution:
        number, pair = self.pairs[key]
        two = self.classes.searchsorted(key)
        if pair.own:
            return replace(pair.own, classes=self.classes[two])
        rows, mine = np.flatnonzero(np.isin(self.codes, two)), self.coef[[number]]
        where = rows.searchsorted(self.support[mine.indices])
        coef, slack, role = np.zeros((3, len(rows)))
        coef[where], role[where] = mine.data, 1 + (np.abs(mine.data) == self.upper[mine.indices])
        slack[rows.searchsorted(pair.short_rows)] = pair.slack
        space: Any = self.space
        form = self.form
        if form.precomputed:  # A pair's new points have a column for each of its own rows.
            space, form = replace(space, columns=where), replace(form, width=len(rows))
        score = space.score(self.vectors[mine.indices], mine.data, pair.bias, 1.0)
        return Solution(
            b_interval=pair.b_interval,
            roles=ROLES[role.astype(int)],
            certificate=pair.certificate,
            kernel=space.kernel,
            _coef=coef,
            _drift=pair.drift,
            _w=score.unmoved()[0] if has_formula(space.kernel, Linear) else None,
            _score=score,
            _form=form,
            alpha=np.abs(coef),
            slack=slack,
            margin_width=pair.margin_width,
            classes=self.classes[two],
            C=self.C,
        )

    def dual_coef(self) -> Array:
        """A support vector meets each other class once, and has a coefficient α y against each."""
        _ = [fit.coef for fit in self.own.values()]  # refuses if float64 cannot hold them
        entries = self.coef.tocoo()
        earlier, later = (side[entries.row] for side in np.triu_indices(len(self.classes), 1))
        dense = np.zeros((len(self.classes) - 1, len(self.support)))
        dense[np.where(entries.data > 0, earlier, later - 1), entries.col] = entries.data
        return dense

    def scores(self, X: Any) -> Iterator[Array]:
        """For a few points at a time, from one block of kernel values that serves every pair."""
        done = 0
        for points in self.form.blocks(X, ROWS):
            noise = self.noise if points.shape[0] > FEW else 0.0
            K = self.space.blocks(points, self.vectors, noise)
            weights: Any = self.coef @ K.right if isinstance(K, DotProducts) else None
            if sparse.issparse(weights) and 8 * math.prod(weights.shape) <= BLOCK_BYTES:
                weights = weights.toarray(order="F")  # Sparse times dense is the faster product.
            each = max(self.coef.shape) if weights is None else len(self)
            for some in slices(points.shape[0], max(FEW, VALUES // each)):
                with np.errstate(over="ignore", invalid="ignore"):
                    if weights is None:
                        scores = self.coef @ K.gram(K.left[some], K.right).T + self.biases
                    else:
                        scores = dot_products(K.left[some], weights).T + self.biases
                    for number, fit in self.own.items():
                        scores[number] = fit.decision_function(points[some])
                require_finite(scores, done)
                done += scores.shape[1]
                yield scores


def winners(scores: Array, classes: int) -> Indices:
    """The class with the most votes, and the earliest of those that tie."""
    return _votes(scores >= 0, classes).argmax(axis=0)


def class_scores(scores: Array, classes: int) -> Array:
    """Each class's votes, plus its total score squeezed into ±⅓ so that it overturns no vote."""
    total = _sides(classes) @ scores
    return (_votes(scores > 0, classes) + total / (3 * (np.abs(total) + 1))).T


def _votes(later_wins: np.ndarray, classes: int) -> Array:
    """If no later class won, class i would have a vote from each later one. Each win moves one."""
    return np.arange(classes - 1, -1, -1)[:, None] + _sides(classes) @ later_wins


@lru_cache(maxsize=8)
def _sides(classes: int) -> sparse.csr_array:
    """A row for each class: +1 for a pair in which it is the later, and −1 if it is the earlier."""
    (earlier, later), each = np.triu_indices(classes, 1), sparse.eye_array(classes, format="csr")
    return (each[later] - each[earlier]).T.tocsr()
