"""What the machines return. Chapter 05 explains the support vectors, and how they give b."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import Array, Indices, midpoint
from svmlib.certificate import MAX_DRIFT, MAX_GAP, Certificate
from svmlib.errors import CoefficientError
from svmlib.kernels import Kernel, Linear, has_formula
from svmlib.points import Form
from svmlib.spaces import Score

ROLES = np.array(["non-support", "margin", "bound"])


def require_finite(scores: Array, first_row: int = 0) -> None:
    """The last axis runs through the points."""
    if not (finite := np.isfinite(scores)).all():
        row = first_row + np.atleast_2d(finite).all(axis=0).argmin()
        raise ValueError(
            f"The score of row {row} of X is not finite. Scale X as the training data was scaled, "
            "and check that the kernel is defined there."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A certified optimum, f(x) = Σ coef_n K(x_n, x) + b.

    Arrays have one entry per training row, and are read-only.
    """

    b_interval: tuple[float, float]  # every optimal b; (b, b) where b is unique
    roles: NDArray[np.str_]  # "non-support", "margin" (between the bounds) or "bound"
    certificate: Certificate
    kernel: Kernel
    _coef: Array
    _drift: float
    _w: Array | None
    _score: Score
    _form: Form

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # a pickle forgets that its arrays were read-only

    @property
    def coef(self) -> Array:
        """Exactly 0, and exactly at a bound, where it should be."""
        if not self._drift <= MAX_DRIFT:
            raise CoefficientError(
                "float64 cannot hold this model's coefficients: Σ coef K + b would miss its scores "
                f"by {self._drift:.0e} of a typical one. predict, decision_function and support do "
                "not need them. Standardise the features, or lower C."
            )
        return self._coef

    @property
    def b(self) -> float:
        """The bias: the midpoint of `b_interval`, or its only finite end."""
        return midpoint(self.b_interval)

    @property
    def w(self) -> Array:
        """The weight vector, for the linear kernel."""
        if self._w is None:
            raise AttributeError(
                f"w exists only for the linear kernel. With {self._kernel_name} it lives in "
                "feature space: use coef, or decision_function."
            )
        return self._w

    @property
    def support(self) -> Indices:
        """The rows whose coefficient is not 0."""
        return np.flatnonzero(self._coef)

    def decision_function(self, X: Any) -> Array:
        """The score f(x) of each row of X."""
        scores = self._scores(X)
        require_finite(scores)
        return scores

    def _scores(self, X: Any) -> Array:
        with np.errstate(over="ignore", invalid="ignore"):
            return np.concatenate([self._score(rows) for rows in self._form.blocks(X)])

    @property
    def _kernel_name(self) -> str:
        return getattr(self.kernel, "__name__", None) or repr(self.kernel)

    def _summary(self, machine: str, extra: str = "") -> str:
        kernel = (
            "linear kernel" if has_formula(self.kernel, Linear) else f"kernel {self._kernel_name}"
        )
        free, bound = (np.count_nonzero(self.roles == role) for role in ("margin", "bound"))
        return (
            f"Solution: {machine}, {kernel}, {len(self._coef)} points\n"
            f"  support vectors  {free + bound} ({free} margin, {bound} bound)\n{extra}"
            f"  objective        {self.certificate.dual:z.4g}, certified to a gap of {MAX_GAP:g}"
            + ", if the kernel is valid"
            * self.certificate.assumes_valid_kernel
        )


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Fit):
    """A classifier, for which coef_n = α_n y_n."""

    alpha: Array
    slack: Array  # ξ_n = max(0, 1 − y_n f(x_n))
    margin_width: float  # 2 / ‖w‖ in feature space; inf where w = 0
    classes: NDArray[Any]  # the negative label, then the positive one
    C: float

    def predict(self, X: Any) -> NDArray[Any]:
        """The positive class where the score is above 0, and the negative class elsewhere."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def __repr__(self) -> str:
        margin = "hard margin" if math.isinf(self.C) else f"soft margin with C = {self.C:g}"
        return self._summary(margin, f"  margin width     {self.margin_width:.4g}\n")


@dataclass(frozen=True, eq=False, repr=False)
class RegressionSolution(Fit):
    C: float
    epsilon: float

    predict = Fit.decision_function

    def __repr__(self) -> str:
        return self._summary(f"regression with C = {self.C:g} and ε = {self.epsilon:g}")


@dataclass(frozen=True, eq=False, repr=False)
class OneClassSolution(Fit):
    nu: float
    _on_boundary: float  # the largest score that the certificate cannot tell from 0

    def decision_function(self, X: Any) -> Array:
        """The score f(x) of each row of X, which is exactly 0 on the boundary."""
        scores = super().decision_function(X)
        return np.where(np.abs(scores) <= self._on_boundary, 0.0, scores)

    def predict(self, X: Any) -> NDArray[np.int_]:
        """−1 for an outlier, whose score is below 0, and +1 for an inlier."""
        return np.where(self.decision_function(X) < 0, -1, 1)

    def __repr__(self) -> str:
        return self._summary(f"one class with ν = {self.nu:g}")
