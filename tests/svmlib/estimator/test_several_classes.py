"""`SVMClassifier` on more than two classes, against `SVC`."""

import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_digits, load_iris, load_wine
from sklearn.multiclass import OneVsOneClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from svmlib import RBF, Linear, Polynomial, Precomputed, solve
from svmlib.estimator import SVMClassifier
from svmlib.solvers import class_pairs, small_pairs

# Their sort order is not that of the numbers.
NAMES = np.array(["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])
# SVC caches the kernel in single precision, which limits how well it can agree.
SVC_ERROR = 1e-4
FLOWERS, SPECIES = load_iris(return_X_y=True)


@pytest.fixture(scope="module", params=[load_iris, load_wine, load_digits])
def data(request):
    """Distinct training rows, so that α is unique, with text labels; then all the rows."""
    X, y = request.param(return_X_y=True)
    X = X / 16 if request.param is load_digits else scale(X)
    rows = np.sort(np.unique(X, axis=0, return_index=True)[1])[10:400]
    return X[rows], NAMES[y[rows]], X


@pytest.mark.parametrize("class_weight", [None, "balanced", {"one": 10, "two": 0.5}], ids=str)
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_agrees_with_svc(data, kernel, class_weight):
    X, y, new = data
    params = {"kernel": kernel, "class_weight": class_weight}
    ours, theirs = SVMClassifier(**params).fit(X, y), SVC(tol=1e-10, **params).fit(X, y)
    for name in ("classes_", "support_", "n_support_", "support_vectors_"):
        assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ["dual_coef_", "intercept_", "class_weight_"] + ["coef_"] * (kernel == "linear"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), SVC_ERROR, SVC_ERROR)
    assert_array_equal(ours.predict(new), theirs.predict(new))
    for shape in ("ovr", "ovo"):
        ours.decision_function_shape = theirs.decision_function_shape = shape
        scores = theirs.decision_function(new)
        assert_allclose(ours.decision_function(new), scores, SVC_ERROR, SVC_ERROR)


def test_tied_votes_go_as_in_svc():
    rng = np.random.default_rng(0)
    X, y, new = rng.normal(size=(40, 2)), np.arange(40) % 4, rng.normal(size=(500, 2))
    theirs = SVC(tol=1e-10).fit(X, y)
    assert np.any(theirs.predict(new) != theirs.decision_function(new).argmax(axis=1))
    assert_array_equal(SVMClassifier().fit(X, y).predict(new), theirs.predict(new))


@pytest.mark.parametrize(("classes", "ours_says"), [(2, 0), (3, 1)])
def test_a_score_of_exactly_zero(classes, ours_says):
    X, y = [[-1], [1], [9]][:classes], range(classes)
    ours, theirs = (kind(kernel="linear").fit(X, y) for kind in (SVMClassifier, SVC))
    assert ours.solutions_[0, 1].decision_function([[0]]) == 0
    assert (ours.predict([[0]]), theirs.predict([[0]])) == (ours_says, 1)
    assert_allclose(ours.decision_function([[0]]), theirs.decision_function([[0]]), atol=SVC_ERROR)


def test_solution_is_for_two_classes():
    model = SVMClassifier().fit(FLOWERS[:100], SPECIES[:100])
    assert model.solution_ is model.solutions_[0, 1]
    model.fit(FLOWERS, NAMES[SPECIES])
    assert list(model.solutions_) == [("one", "two"), ("one", "zero"), ("two", "zero")]
    with pytest.raises(AttributeError, match="solutions_ has one for each pair"):
        _ = model.solution_


def test_a_class_of_weightless_rows_is_deleted():
    weighted = SVMClassifier().fit(FLOWERS, SPECIES, sample_weight=SPECIES != 1)
    deleted = SVMClassifier().fit(FLOWERS[SPECIES != 1], SPECIES[SPECIES != 1])
    assert weighted.classes_.tolist() == [0, 2]
    assert_allclose(weighted.decision_function(FLOWERS), deleted.decision_function(FLOWERS))


@pytest.mark.parametrize("weight", [0, -1, np.inf])
def test_bad_class_weight(weight):
    with pytest.raises(ValueError, match="class_weight must be positive"):
        SVMClassifier(class_weight={1: weight}).fit(FLOWERS, SPECIES)


def test_still_works_inside_one_vs_one_classifier():
    ours = OneVsOneClassifier(SVMClassifier(gamma=0.5)).fit(FLOWERS, SPECIES)
    assert_array_equal(ours.predict(FLOWERS), SVC(gamma=0.5).fit(FLOWERS, SPECIES).predict(FLOWERS))


def clouds(classes, each, width=4):
    rng, y = np.random.default_rng(0), np.arange(classes * each) % classes
    return 1.5 * rng.normal(size=(classes, width))[y] + rng.normal(size=(len(y), width)), y


CASES = {
    "gaussian": (RBF(0.3), 10, None),
    "tiny C": (RBF(0.3), 1e-3, None),
    "hard": (RBF(0.3), np.inf, None),
    "wide gaussian": (RBF(1e-6), 1e6, None),
    "linear": (Linear(), 1, None),
    "linear, far from the origin": (Linear(), 1, lambda X, y: X + 1e6),
    "linear, large C": (Linear(), 1e7, lambda X, y: X * [1, 100, 1, 0.01]),
    "polynomial": (Polynomial(3), 1, None),
    "sparse": (Linear(), 1, lambda X, y: sparse.hstack([X, sparse.eye(len(y), 2000)]).tocsr()),
    "own kernel": (lambda A, B: RBF(0.3)(A, B), 10, None),
    "precomputed": (Precomputed(), 10, lambda X, y: RBF(0.3)(X, X)),
}


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "weighted"])
@pytest.mark.parametrize("case", CASES)
def test_each_pair_has_the_solution_that_solve_gives(case, weighted):
    kernel, C, change = CASES[case]
    X, y = clouds(4, 30)
    X = change(X, y) if change else X
    weights = np.resize([1, 0, 2.5, 0.3, 1], len(y)) if weighted else np.ones(len(y))
    model = SVMClassifier(C=C, kernel=kernel, decision_function_shape="ovo")
    scores = model.fit(X, NAMES[y], weights).decision_function(X)
    if case != "own kernel":
        model = pickle.loads(pickle.dumps(model))
    for column, (pair, ours) in enumerate(model.solutions_.items()):
        rows = np.flatnonzero(np.isin(NAMES[y], pair))
        new = X[:, rows] if case == "precomputed" else X
        alone = solve(new[rows], NAMES[y[rows]], C, kernel, sample_weight=weights[rows])
        assert ours.certificate.holds and repr(ours) == repr(alone)
        assert_array_equal(ours.roles, alone.roles)
        assert_array_equal(ours.classes, alone.classes)
        for name in ["alpha", "slack", "b_interval"] + ["w"] * (kernel == Linear()):
            assert_allclose(getattr(ours, name), getattr(alone, name), 1e-6, 1e-7)
        assert_allclose(ours.decision_function(new), alone.decision_function(new), 1e-7, 1e-7)
        assert_allclose(-scores[:, column], alone.decision_function(new), 1e-7, 1e-7)


def test_a_distant_class_costs_the_other_pairs_no_digits():
    X, y = clouds(3, 20)
    X, y = np.vstack([X, np.repeat(X[:5], 20, axis=0) + 1e9]), np.append(y, [3] * 100)
    model = SVMClassifier(kernel="linear", decision_function_shape="ovo").fit(X, y)
    alone = solve(X[y < 2], y[y < 2]).decision_function(X[:60])
    assert_allclose(-model.decision_function(X[:60])[:, 0], alone, atol=1e-9)


def test_small_and_large_pairs_together(monkeypatch):
    X, y = clouds(5, 40)
    y = np.minimum(y, 3)
    whole = SVMClassifier().fit(X, y).decision_function(X)
    monkeypatch.setattr(class_pairs, "MAX_SMALL", 100)
    monkeypatch.setattr(small_pairs, "MAX_HELD", 80)
    assert_allclose(SVMClassifier().fit(X, y).decision_function(X), whole, atol=1e-9)


def test_a_wrong_answer_from_the_short_way_is_not_believed(monkeypatch):
    X, y = clouds(3, 30)
    right = SVMClassifier().fit(X, y).dual_coef_

    def spoil(self, rows, coef):
        coef *= 0.999

    monkeypatch.setattr(small_pairs.SmallPairs, "finish", spoil)
    assert_allclose(SVMClassifier().fit(X, y).dual_coef_, right, atol=1e-8)


def test_only_pairs_in_sort_order_are_keys():
    solutions = SVMClassifier().fit(FLOWERS, SPECIES).solutions_
    assert [key in solutions for key in [(0, 2), (2, 0), (1, 1), (0, 7), 1]] == [True] + [False] * 4


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64])
def test_the_memory_of_a_prediction_grows_only_by_its_result(dtype):
    X, y = clouds(12, 10, width=40)
    model, peaks = SVMClassifier().fit(X, y), []
    for copies in (200, 800):
        new = np.tile(X, (copies, 1)).astype(dtype)
        tracemalloc.start()
        predicted = model.predict(new)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert_array_equal(predicted, np.tile(model.predict(new[: len(X)]), copies))
    assert peaks[1] - peaks[0] < 3 * predicted.nbytes


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix], ids=["dense", "sparse"])
def test_a_model_is_at_most_twice_the_size_of_svcs(kernel, form):
    X, y = clouds(10, 30, width=400)
    X = form(X * (np.abs(X) > 4))
    ours, theirs = (pickle.dumps(kind(kernel=kernel).fit(X, y)) for kind in (SVMClassifier, SVC))
    assert len(ours) < 2 * len(theirs)


@pytest.fixture
def calls(monkeypatch):
    """An entry for each pair that goes to `solve`."""
    calls = []
    monkeypatch.setattr(class_pairs, "solve", lambda *a, **k: calls.append(1) or solve(*a, **k))
    return calls


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
@pytest.mark.parametrize("C", [0.001, 1])
def test_small_pairs_seldom_need_solve(kernel, C, calls):
    X, y = clouds(10, 60, width=12)
    SVMClassifier(kernel=kernel, C=C).fit(X, y, np.resize([1, 0, 2], len(y)))
    assert len(calls) <= 45 / 5


def test_predicting_does_not_enlarge_a_pickle():
    X, y = clouds(10, 30, width=400)
    model = SVMClassifier(kernel="linear").fit(X, y)
    stored = pickle.dumps(model)
    predicted = model.predict(X)
    assert len(pickle.dumps(model)) == len(stored)
    assert_array_equal(pickle.loads(stored).predict(X), predicted)


def test_classes_that_coincide_have_no_margin_width():
    X = np.tile(clouds(1, 20)[0], (3, 1))
    model = SVMClassifier().fit(X, np.repeat([0, 1, 2], 20))
    assert [fit.margin_width for fit in model.solutions_.values()] == [np.inf] * 3


@pytest.mark.parametrize("size", [1e-9, 1e-8, 1e-7, 1e-6, 1e-3])
def test_a_faint_w_is_as_exact_as_solve_makes_it(size):
    X, y = clouds(4, 15)
    X, y = size * X, np.minimum(y, 2)
    for pair, ours in SVMClassifier(kernel="linear").fit(X, y).solutions_.items():
        rows = np.isin(y, pair)
        assert ours.margin_width == pytest.approx(solve(X[rows], y[rows]).margin_width)


@pytest.mark.parametrize(("offset", "C"), [(1.7e9, 1e3), (1.7e12, 1e4)])
def test_a_w_of_zero_far_from_the_origin(offset, C):
    y = np.repeat([0, 1, 2], [30, 6, 6])
    X = offset + np.random.default_rng(12).normal(size=(42, 1))
    far, near = (SVMClassifier(kernel="linear", C=C).fit(each, y) for each in (X, X - offset))
    assert_array_equal(far.predict(X), near.predict(X - offset))
    assert_allclose(far.solutions_[0, 1].decision_function(X), -1, atol=1e-9)


def test_repeated_rows_seldom_need_solve(calls):
    X, y = clouds(10, 30, width=12)
    twice = SVMClassifier(gamma=0.1).fit(np.tile(X, (2, 1)), np.tile(y, 2))
    assert len(calls) <= 45 / 5
    weighted = SVMClassifier(gamma=0.1, C=2).fit(X, y)
    assert_allclose(twice.decision_function(X), weighted.decision_function(X), atol=1e-8)


def test_weights_that_would_outweigh_the_support_vectors_are_not_formed():
    X, y = clouds(40, 2, width=2000)
    model = SVMClassifier(kernel="linear").fit(X, y)
    tracemalloc.start()
    predicted = model.predict(X[:3])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_array_equal(predicted, y[:3])
    assert peak < 3 * X.nbytes


def test_a_pair_that_keeps_its_own_solution_keeps_no_points():
    X, y = clouds(8, 60, width=100)
    X[:, 0] += 1e7 * (y // 4)
    SVMClassifier(kernel="linear").fit(X[:16], y[:16])  # so that imports are not counted
    tracemalloc.start()
    model = SVMClassifier(kernel="linear").fit(X, y)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < model.support_vectors_.nbytes + X.nbytes


def test_rows_of_a_deleted_class_are_in_no_pair():
    X, y = clouds(4, 10)
    K = RBF(0.3)(X, X)
    for kernel, points in [("rbf", X), ("precomputed", K)]:
        model = SVMClassifier(kernel=kernel).fit(points, y, sample_weight=y != 3)
        assert [len(fit.alpha) for fit in model.solutions_.values()] == [20] * 3
    assert set(model.solutions_[0, 1].predict(K[:, y < 2])) == {0, 1}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [1, 1e8])
def test_an_overflow_names_its_row(C):
    new = np.ones((20_000, 4))
    new[15_000] = 1e308
    with pytest.raises(ValueError, match="row 15000 of X"):
        SVMClassifier(kernel="poly", degree=2, C=C).fit(FLOWERS, SPECIES).predict(new)


def test_labels_that_float64_cannot_tell_apart():
    model = SVMClassifier().fit(FLOWERS, SPECIES.astype(np.uint64) + np.uint64(2**60))
    assert model.solutions_[2**60, 2**60 + 2].classes.tolist() == [2**60, 2**60 + 2]
