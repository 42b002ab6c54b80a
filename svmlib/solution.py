"""What `solve` returns."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.certificate import MAX_GAP, Certificate
from svmlib.inputs import Array, Indices, as_points, column_names
from svmlib.kernels import Kernel, Linear
from svmlib.score import Score


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A certified optimum. Arrays have one entry per training row, and are read-only."""

    alpha: Array  # exactly 0, and exactly C · weight, at the bounds
    b_interval: tuple[float, float]  # every optimal b; (b, b) where b is unique
    roles: NDArray[np.str_]  # "non-support", "margin" (0 < α < C) or "bound" (α = C)
    slack: Array  # ξ_n = max(0, 1 − y_n f(x_n))
    margin_width: float  # 2 / ‖w‖ in feature space; inf where w = 0
    certificate: Certificate
    classes: NDArray[Any]  # the negative label, then the positive one
    C: float
    kernel: Kernel
    _w: Array | None
    _score: Score
    _width: int
    _columns: tuple[Any, ...] | None

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # a pickle forgets that its arrays were read-only

    @property
    def b(self) -> float:
        """The offset: the midpoint of `b_interval`."""
        return sum(self.b_interval) / 2

    @property
    def w(self) -> Array:
        """The normal vector of the boundary, for the linear kernel."""
        if self._w is None:
            raise AttributeError(
                f"w exists only for the linear kernel. With {self.kernel!r} it lives in feature "
                "space: use alpha, or decision_function."
            )
        return self._w

    @property
    def support(self) -> Indices:
        """The rows with α > 0."""
        return np.flatnonzero(self.alpha)

    def decision_function(self, X: Any) -> Array:
        """The score f(x) of each row of X."""
        points, columns = as_points(X), column_names(X)
        if points.shape[1] != self._width:
            raise ValueError(
                f"X has {points.shape[1]} features, but the training data had {self._width}."
            )
        if columns and self._columns and columns != self._columns:
            raise ValueError(
                f"X has the columns {list(columns)}, but the training data had "
                f"{list(self._columns)}. Select those, in that order."
            )
        with np.errstate(over="ignore", invalid="ignore"):
            scores = self._score(points)
        if not np.isfinite(scores).all():
            raise ValueError(
                f"The score of row {np.isfinite(scores).argmin()} of X is not finite. Scale X as "
                "the training data was scaled, and check that the kernel is defined there."
            )
        return scores

    def predict(self, X: Any) -> NDArray[Any]:
        """The positive class where the score is above 0, and the negative class elsewhere."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def __repr__(self) -> str:
        margin = "hard margin" if math.isinf(self.C) else f"soft margin with C = {self.C:g}"
        kernel = getattr(self.kernel, "__name__", None) or repr(self.kernel)
        kernel = "linear kernel" if isinstance(self.kernel, Linear) else f"kernel {kernel}"
        free, bound = (np.count_nonzero(self.roles == role) for role in ("margin", "bound"))
        return (
            f"Solution: {margin}, {kernel}, {len(self.alpha)} points\n"
            f"  support vectors  {free + bound} ({free} margin, {bound} bound)\n"
            f"  margin width     {self.margin_width:.4g}\n"
            f"  objective        {self.certificate.dual:.4g}, certified to a gap of {MAX_GAP:g}"
        )
