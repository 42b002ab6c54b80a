"""`solve` behind scikit-learn's interface, for pipelines and cross-validation."""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from svmlib.inputs import Array, as_points
from svmlib.kernels import RBF, Kernel, Linear, Polynomial
from svmlib.solvers import solve


class SVMClassifier(ClassifierMixin, BaseEstimator):
    """A binary classifier with the parameters, defaults and fitted attributes of `SVC`.

    `C=math.inf` is the hard margin. `kernel` is "linear", "poly", "rbf", or any `kernel(A, B)`,
    in which case `gamma`, `degree` and `coef0` are unused. After `fit`, `solution_` holds the
    certified `Solution`.
    """

    _parameter_constraints = {
        "C": [Interval(Real, 0, np.inf, closed="right")],
        "kernel": [StrOptions({"linear", "poly", "rbf"}), callable],
        "degree": [Interval(Integral, 1, None, closed="left")],
        "gamma": [StrOptions({"scale", "auto"}), Interval(Real, 0, None, closed="neither")],
        "coef0": [Interval(Real, None, None, closed="neither")],
        "class_weight": [StrOptions({"balanced"}), dict, None],
    }

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Kernel = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        class_weight: str | dict[Any, float] | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Solve with the bound C · sample_weight · class_weight on each row's α."""
        self._validate_params()
        X, y = validate_data(self, X, y, accept_sparse="csr")
        check_classification_targets(y)
        X = as_points(X)
        weights = _check_sample_weight(sample_weight, X, ensure_non_negative=True)
        self.classes_ = _two_classes(y, weights)
        side = (y == self.classes_[1]).astype(int)
        self.class_weight_ = self._class_weights(side, weights)

        kernel = self._kernel_for(X, weights)
        fit = solve(X, y, self.C, kernel, sample_weight=weights * self.class_weight_[side])
        self.solution_ = fit
        # SVC lists the support vectors class by class.
        self.support_ = fit.support[np.argsort(side[fit.support], kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(side[self.support_], minlength=2)
        self.dual_coef_ = (fit.alpha * (2 * side - 1))[None, self.support_]
        self.intercept_ = np.array([fit.b])
        return self

    @property
    def coef_(self) -> Array:
        """w as a row, for the linear kernel."""
        check_is_fitted(self, "solution_")
        if not isinstance(self.solution_.kernel, Linear):
            raise AttributeError("coef_ is only available when using a linear kernel")
        return self.solution_.w[None, :]

    def decision_function(self, X: Any) -> Array:
        """The score f(x) of each row, which is positive on the side of `classes_[1]`."""
        check_is_fitted(self, "solution_")
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        return self.solution_.decision_function(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """The label of each row."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def _class_weights(self, side: NDArray[np.int_], weights: Array) -> Array:
        if self.class_weight == "balanced":
            return weights.sum() / (2 * np.bincount(side, weights))
        return compute_class_weight(self.class_weight, classes=self.classes_, y=self.classes_)

    def _kernel_for(self, X: Array, weights: Array) -> Kernel:
        if callable(self.kernel):
            return self.kernel
        if self.kernel == "linear":
            return Linear()
        if self.gamma == "scale":
            # Weighted, so that weight 2 and a repeated row choose the same kernel.
            mean = np.average(X.mean(axis=1), weights=weights)
            variance = np.average(((X - mean) ** 2).mean(axis=1), weights=weights)
            gamma = float(1 / (X.shape[1] * variance)) if variance else 1.0
        else:
            gamma = 1 / X.shape[1] if self.gamma == "auto" else float(self.gamma)
        return RBF(gamma) if self.kernel == "rbf" else Polynomial(self.degree, gamma, self.coef0)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags


def _two_classes(y: NDArray[Any], weights: Array) -> NDArray[Any]:
    """The labels in sort order. As in `solve`, a row of weight 0 names no class."""
    if not weights.any():
        raise ValueError("Sample weights must contain at least one non-zero number.")
    classes = np.unique(y[weights > 0])
    if len(classes) == 1:
        raise ValueError("The number of classes has to be greater than one; got 1 class")
    if len(classes) > 2:
        raise ValueError(
            f"Only binary classification is supported. y has {len(classes)} classes: use "
            "sklearn.multiclass.OneVsOneClassifier(SVMClassifier())."
        )
    return classes
