"""Several classes from one machine for each pair of them, in the layout of scikit-learn's `SVC`.

Classes are numbered from 0. `scores` has a row for each pair (i, j), in the order (0, 1), (0, 2),
…, (1, 2), …, and a column for each point. A positive score favours j, the later class.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse

from svmlib.arrays import Array, Indices, Points, slices
from svmlib.distances import dot_products
from svmlib.kernels import Kernel, Linear, has_formula
from svmlib.points import BLOCK_BYTES, Form
from svmlib.solution import ROLES, Solution, require_finite
from svmlib.solvers.batch_audit import MAX_SHIFT
from svmlib.solvers.class_pairs import solve_pairs
from svmlib.spaces import choose_space
from svmlib.spaces.base import NOISE, DotProducts
from svmlib.spaces.implicit import noise_of_values

FEW = 8  # rows: too few to repay a short cut
ROWS = 8192  # prepared at a time
VALUES = 2**17  # kernel values at a time, so that they stay in the processor's cache


class OneVsOne(Mapping[tuple[Any, Any], Solution]):
    """The `Solution` of each pair of labels, put together on demand from what they all share."""

    def __init__(
        self, X: Points, classes: Any, codes: Indices, C: float, kernel: Kernel, weights: Array
    ) -> None:
        self.classes = classes
        self.C = C
        self.form = Form.of(X, X, kernel)
        self.codes = codes.astype(np.min_scalar_type(len(classes)))
        with np.errstate(all="ignore"):  # What overflows is not certified.
            self.space = choose_space(kernel, X, slice(None), centred=True)
            found = solve_pairs(self.space, X, classes.tolist(), codes, C, weights)
            supports, coefs, biases, self.pairs = zip(*found, strict=True)
        self.numbers = {key: n for n, key in enumerate(combinations(classes.tolist(), 2))}
        self.own = {n: fit for n, fit in enumerate(self.pairs) if isinstance(fit, Solution)}
        self.biases = np.array(biases)[:, None]
        self.noise = min(noise_of_values(NOISE, coef, 1.0) for coef in coefs)

        rows = np.concatenate(supports).astype(np.int32)
        starts = np.cumsum([0, *map(len, supports)], dtype=np.int32)
        by_row = sparse.csr_array((np.concatenate(coefs), rows, starts), (len(self), len(codes)))
        self.support = by_class(np.flatnonzero(np.bincount(rows)), codes)
        self.coef = by_row[:, self.support]
        self.upper = C * weights[self.support]
        self.vectors = self.space.vectors(X)[self.support]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_weights"}

    def __len__(self) -> int:
        return len(self.pairs)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self.numbers)

    def __getitem__(self, key: tuple[Any, Any]) -> Solution:
        number = self.numbers[key]
        pair = self.pairs[number]
        two = self.classes.searchsorted(np.array(key, self.classes.dtype))
        if number in self.own:
            return replace(pair, classes=self.classes[two])
        rows = np.flatnonzero(np.isin(self.codes, two))
        mine = self.coef[[number]]
        where = rows.searchsorted(self.support[mine.indices])
        coef, slack, role = np.zeros((3, len(rows)))
        coef[where] = mine.data
        role[where] = 1 + (np.abs(mine.data) == self.upper[mine.indices])
        slack[rows.searchsorted(pair.short_rows)] = pair.slack
        space: Any = self.space
        form = self.form
        if form.precomputed:  # A pair's new points have a column for each of its own rows.
            space, form = replace(space, columns=where), replace(form, width=len(rows))
        score = space.score(self.vectors[mine.indices], mine.data, self.biases.item(number), 1.0)
        return Solution(
            b_interval=pair.b_interval,
            roles=ROLES[role.astype(int)],
            certificate=pair.certificate,
            kernel=space.kernel,
            _coef=coef,
            _drift=MAX_SHIFT,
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
        weights = self._weights
        each = max(self.coef.shape) if weights is None else len(self)
        done = 0
        for points in self.form.blocks(X, ROWS):
            noise = self.noise if points.shape[0] > FEW else 0.0
            with np.errstate(over="ignore", invalid="ignore"):
                K = self.space.blocks(points, self.vectors if weights is None else points, noise)
            for some in slices(points.shape[0], max(FEW, VALUES // each)):
                with np.errstate(over="ignore", invalid="ignore"):
                    if weights is None:
                        scores = self.coef @ K.gram(K.left[some], K.right).T + self.biases
                    else:
                        scores = dot_products(K.left[some], weights).T + self.biases
                    for number, fit in self.own.items():
                        scores[number] = fit._scores(points[some])
                require_finite(scores, done)
                done += scores.shape[1]
                yield scores

    @cached_property
    def _weights(self) -> Any:
        """Each pair's w as a row, if features are written out and pairs are the fewer."""
        K = self.space.blocks(self.vectors, self.vectors)
        if not isinstance(K, DotProducts) or len(self) > len(self.support):
            return None
        weights = self.coef @ K.right
        fits = sparse.issparse(weights) and 8 * math.prod(weights.shape) <= BLOCK_BYTES
        return weights.toarray(order="F") if fits else weights  # Sparse times dense is faster.


def by_class(rows: Indices, codes: Indices) -> Indices:
    """In the order in which `SVC` lists its support vectors."""
    return rows[np.argsort(codes[rows], kind="stable")]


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
