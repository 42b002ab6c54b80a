import math
from unittest import SkipTest

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmlib import RBF, NotSeparableError, double_moon
from svmlib.estimator import SVMClassifier

X, y = double_moon(90, distance=-6, seed=0)
X, y = X / 10, np.where(y > 0, "upper", "lower")
WEIGHTS = np.random.default_rng(0).integers(0, 4, len(y))
# SVC caches the kernel in single precision, which limits how well it can agree.
SVC_ERROR = 1e-4

CHECKS = parametrize_with_checks([SVMClassifier(), SVMClassifier(kernel="linear")])
# No check is expected to fail, and only these may skip themselves.
MAY_SKIP = {"check_array_api_input": "it needs SCIPY_ARRAY_API=1 set before SciPy is imported"}


# Some versions of scikit-learn supply the checks as a generator, which pytest deprecates.
@pytest.mark.parametrize("estimator, check", list(CHECKS.args[1]), **CHECKS.kwargs)
def test_scikit_learn_checks(estimator, check):
    try:
        check(estimator)
    except SkipTest as reason:
        name = check.func.__name__
        assert name in MAY_SKIP, f"{name} did not run: {reason}"
        pytest.skip(f"{name}: {MAY_SKIP[name]}")


def test_defaults_are_svcs():
    assert SVMClassifier().get_params().items() <= SVC().get_params().items()


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"kernel": "linear"},
        {"kernel": "poly"},
        {"kernel": "poly", "degree": 2, "coef0": 1.0, "gamma": 0.7},
        {"gamma": "auto", "C": 10},
        {"class_weight": "balanced"},
        {"class_weight": {"upper": 3}},
        {"kernel": RBF(2.0)},
        {"kernel": lambda A, B: (A @ B.T + 1) ** 2},
    ],
)
def test_agrees_with_svc(params):
    rows = (y == "upper") | (np.arange(len(y)) < 60)  # unbalanced, so that class_weight matters
    ours = SVMClassifier(**params).fit(X[rows], y[rows])
    theirs = SVC(tol=1e-10, **params).fit(X[rows], y[rows])
    for name in ("classes_", "support_", "n_support_"):
        assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ("dual_coef_", "intercept_", "class_weight_"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), SVC_ERROR, SVC_ERROR)
    assert_array_equal(ours.support_vectors_, X[rows][theirs.support_])
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=SVC_ERROR)
    assert_array_equal(ours.predict(X), theirs.predict(X))


def test_coef_is_for_the_linear_kernel():
    expected = SVC(kernel="linear", tol=1e-10).fit(X, y).coef_
    assert_allclose(SVMClassifier(kernel="linear").fit(X, y).coef_, expected, atol=SVC_ERROR)
    with pytest.raises(AttributeError, match="only available when using a linear kernel"):
        _ = SVMClassifier().fit(X, y).coef_


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_weights_equal_repeats_even_for_gamma(class_weight):
    weighted = SVMClassifier(class_weight=class_weight).fit(X, y, sample_weight=WEIGHTS)
    repeated = SVMClassifier(class_weight=class_weight).fit(X.repeat(WEIGHTS, 0), y.repeat(WEIGHTS))
    assert weighted.solution_.kernel.gamma == pytest.approx(1 / (2 * X.repeat(WEIGHTS, 0).var()))
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-9)


def test_sparse_equals_dense():
    dense, thin = SVMClassifier().fit(X, y), SVMClassifier().fit(sparse.coo_array(X), y)
    assert_array_equal(thin.decision_function(sparse.csc_matrix(X)), dense.decision_function(X))


def test_hard_margin():
    model = SVMClassifier(C=math.inf).fit(X, y)
    assert np.abs(model.decision_function(X)).min() == pytest.approx(1)
    assert model.score(X, y) == 1
    model = SVMClassifier(C=math.inf, kernel="linear")
    with pytest.raises(NotSeparableError):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize(
    "params", [{"C": 0}, {"gamma": -1.0}, {"kernel": "sigmoid"}, {"class_weight": "even"}]
)
def test_bad_parameters(params):
    with pytest.raises(ValueError, match=f"The '{[*params][0]}' parameter of SVMClassifier must"):
        SVMClassifier(**params).fit(X, y)


def test_grid_search_over_a_pipeline():
    def search(model):
        pipeline = make_pipeline(StandardScaler(), model)
        name = pipeline.steps[-1][0]
        grid = {f"{name}__C": [0.3, 10], f"{name}__kernel": ["linear", "rbf"]}
        return GridSearchCV(pipeline, grid, cv=3).fit(X, y).cv_results_["mean_test_score"]

    assert_array_equal(search(SVMClassifier()), search(SVC(tol=1e-10)))


def test_three_classes_need_one_vs_one():
    flowers, species = load_iris(return_X_y=True)
    with pytest.raises(ValueError, match="Only binary classification.*OneVsOneClassifier"):
        SVMClassifier().fit(flowers, species)
    ours = OneVsOneClassifier(SVMClassifier(gamma=0.5)).fit(flowers, species)
    assert_array_equal(ours.predict(flowers), SVC(gamma=0.5).fit(flowers, species).predict(flowers))
