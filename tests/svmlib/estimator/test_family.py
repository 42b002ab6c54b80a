"""What the three estimators share, and the two that do not classify."""

import pickle
from unittest import SkipTest

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_iris
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.svm import SVC, SVR, OneClassSVM
from sklearn.utils.estimator_checks import parametrize_with_checks

from svmlib.estimator import SVMClassifier, SVMNoveltyDetector, SVMRegressor

X, y = load_iris(return_X_y=True)
X = X + np.random.default_rng(0).normal(0, 0.01, X.shape)  # no ties, so that each α is unique
KINDS = (SVMClassifier, SVMRegressor, SVMNoveltyDetector)
CHECKS = parametrize_with_checks(
    [kind(kernel=kernel) for kind in KINDS for kernel in ("rbf", "linear")]
)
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


every_kind = pytest.mark.parametrize("kind", KINDS)
with_rival = pytest.mark.parametrize(
    ("kind", "rival"), list(zip(KINDS, (SVC, SVR, OneClassSVM), strict=True))
)


def scores(model, points):
    return getattr(model, "decision_function", model.predict)(points)


@with_rival
@pytest.mark.parametrize("kernel", ["rbf", "linear", "precomputed"])
def test_defaults_scores_and_attributes_are_scikit_learns(kind, rival, kernel):
    assert kind().get_params().items() <= rival().get_params().items()
    points = rbf_kernel(X) if kernel == "precomputed" else X
    ours, theirs = kind(kernel=kernel).fit(points, y), rival(kernel=kernel, tol=1e-9).fit(points, y)
    # LIBSVM keeps the kernel in single precision.
    atol = 1e-4 * np.abs(theirs.intercept_).max(initial=1)
    assert_allclose(scores(ours, points), scores(theirs, points), atol=atol)
    assert_array_equal(ours.support_, theirs.support_)
    assert ours.support_vectors_.shape == theirs.support_vectors_.shape
    for name in ["intercept_", "n_support_", "dual_coef_", "coef_", "offset_"]:
        assert hasattr(ours, name) == hasattr(theirs, name)
        assert_allclose(getattr(ours, name, 0), getattr(theirs, name, 0), atol=30 * atol)


@every_kind
def test_a_weight_of_two_is_a_repeated_row(kind):
    weights = np.resize([0, 1, 2], len(y))
    weighted = kind().fit(X, y, sample_weight=weights)
    repeated = kind().fit(X.repeat(weights, axis=0), y.repeat(weights))
    assert_allclose(scores(weighted, X), scores(repeated, X), atol=1e-8)


@with_rival
def test_a_grid_search_scores_as_scikit_learns_own(kind, rival):
    def mean_score(model, points, labels):
        return np.mean(np.abs(scores(model, points)))

    grid, models = {"gamma": [0.1, 1.0]}, (kind(), rival(tol=1e-9))
    ours, theirs = (GridSearchCV(each, grid, scoring=mean_score).fit(X, y) for each in models)
    assert_allclose(*(each.cv_results_["mean_test_score"] for each in (ours, theirs)), rtol=1e-4)


@every_kind
def test_cross_validation_cuts_a_precomputed_matrix_both_ways(kind):
    expected = cross_val_predict(kind(gamma=0.25), X, y)
    found = cross_val_predict(kind(kernel="precomputed"), rbf_kernel(X, gamma=0.25), y)
    assert_allclose(found, expected, atol=1e-8)


@every_kind
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_model_holds_each_support_vector_once(kind, kernel, classes):
    points = np.random.default_rng(0).normal(size=(90, 400))
    model = kind(kernel=kernel).fit(points, np.arange(90) % classes)
    assert len(pickle.dumps(model)) < 1.2 * model.support_vectors_.nbytes


@every_kind
def test_sparse_points_stay_sparse(kind):
    wide = np.hstack([X, np.zeros((len(X), 2000))])
    model = kind().fit(sparse.csr_matrix(wide), y)
    assert sparse.issparse(model.support_vectors_)
    assert_allclose(
        scores(model, sparse.csr_matrix(wide)), scores(kind().fit(wide, y), wide), 0, 1e-7
    )


@every_kind
def test_a_kernel_on_words(kind):
    def shared_letters(A, B):
        return [[len(set(a) & set(b)) for b in B] for a in A]

    words, labels = (
        ["cat", "car", "cart", "dog", "dot", "god", "fig", "fin", "gif"],
        np.arange(9) // 3,
    )
    K = np.array(shared_letters(words, words))
    expected = cross_val_predict(kind(kernel="precomputed"), K, labels, cv=3)
    assert_allclose(cross_val_predict(kind(kernel=shared_letters), words, labels, cv=3), expected)
    with pytest.raises(ValueError, match="inconsistent numbers"):
        SVMClassifier(kernel=shared_letters).fit(words, labels[1:])
