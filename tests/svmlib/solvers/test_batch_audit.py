"""The certificate for a batch of pairs, held to the one for a single problem."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlib import RBF, Linear, Polynomial, solve
from svmlib.certificate import audit
from svmlib.problem import Problem
from svmlib.solvers import batch_audit
from svmlib.solvers.batch_audit import BatchAudit
from svmlib.spaces import choose_space

rng = np.random.default_rng(0)
CODES = np.repeat([0, 1, 2], [13, 30, 21])
X = rng.normal(size=(len(CODES), 3)) + np.eye(3)[CODES] * 2
WEIGHTS = rng.choice([0, 0.5, 1, 3], len(CODES))
ROWS = [np.flatnonzero(absent != CODES) for absent in (2, 1, 0)]
every_kernel = pytest.mark.parametrize("kernel", [RBF(0.3), Linear(), Polynomial(2)], ids=repr)


def solved(kernel, C):
    return [solve(X[rows], CODES[rows], C, kernel, sample_weight=WEIGHTS[rows]) for rows in ROWS]


def verdicts(kernel, C, coefs, X=X):
    space = choose_space(kernel, X, slice(None), centred=True)
    with np.errstate(all="ignore"):
        return list(BatchAudit(space, X, CODES, C * WEIGHTS)(list(zip(ROWS, coefs, strict=True))))


def free(fit):
    return np.flatnonzero(fit.roles == "margin")


@every_kernel
@pytest.mark.parametrize("C", [0.01, 1, 30])
def test_each_optimum_is_certified_as_solve_certifies_it(kernel, C):
    fits = solved(kernel, C)
    found = verdicts(kernel, C, [fit.coef for fit in fits])
    for rows, fit, pair in zip(ROWS, fits, found, strict=True):
        assert pair.certificate.primal == pytest.approx(fit.certificate.primal, rel=1e-10)
        assert pair.certificate.dual == pytest.approx(fit.certificate.dual, rel=1e-10)
        assert pair.margin_width == pytest.approx(fit.margin_width)
        assert np.ptp(pair.b_interval) == pytest.approx(np.ptp(fit.b_interval), abs=1e-10)
        assert_allclose(np.bincount(pair.short_rows, pair.slack, len(X))[rows], fit.slack, 0, 1e-9)


def test_a_near_miss_gets_the_measures_that_audit_gives(monkeypatch):
    monkeypatch.setattr(batch_audit, "EXACT", 1)
    kernel = RBF(0.3)
    fits = solved(kernel, 1)
    coefs = [fit.coef.copy() for fit in fits]
    for fit, coef in zip(fits, coefs, strict=True):
        coef[free(fit)[:2]] += [1e-8, -1e-8]
    space = choose_space(kernel, X, slice(None), centred=True)
    for rows, coef, pair in zip(ROWS, coefs, verdicts(kernel, 1, coefs), strict=True):
        kept = WEIGHTS[rows] > 0
        points, coef, codes = X[rows[kept]], coef[kept], CODES[rows[kept]]
        signs = np.where(codes == codes.max(), 1.0, -1.0)
        ends = signs * WEIGHTS[rows[kept]]
        problem = Problem(space, points, signs, np.minimum(0, ends), np.maximum(0, ends))
        score = space.score(points, coef, pair.b_interval[0], 1.0)
        single = audit(problem, coef, score, score(points)).certificate
        assert single.complementarity > 1e-10
        assert_allclose(pair.certificate.residuals, single.residuals, rtol=1e-4, atol=1e-14)
        assert pair.certificate.dual == pytest.approx(single.dual, rel=1e-13)
        # That one takes the lesser of two bounds, and this one is the other.
        assert single.primal - 1e-13 <= pair.certificate.primal <= single.primal + 1e-7


def nudged(fit, rows):
    return fit.coef + np.bincount(free(fit)[:2], [1e-7, -1e-7], len(rows))


def unbalanced(fit, rows):
    return fit.coef + np.bincount(free(fit)[:1], [1e-10], len(rows))


def past_a_bound(fit, rows):
    return fit.coef * (1 + 1e-13)


FAULTS = [
    nudged,
    unbalanced,
    past_a_bound,
    lambda fit, rows: -fit.coef,
    lambda fit, rows: fit.coef * 0.999,
    lambda fit, rows: fit.coef * 0,
    lambda fit, rows: fit.coef * np.nan,
]


@every_kernel
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("place", range(3))
def test_a_fault_fails_its_own_pair_and_no_other(kernel, fault, place):
    fits = solved(kernel, 0.3)
    coefs = [fit.coef for fit in fits]
    coefs[place] = fault(fits[place], ROWS[place])
    failed = [pair is None for pair in verdicts(kernel, 0.3, coefs)]
    assert failed == [n == place for n in range(3)]


def test_a_huge_c_is_not_charged_for_rounding():
    coefs = [fit.coef for fit in solved(RBF(3), 1e12)]
    assert None not in verdicts(RBF(3), 1e12, coefs)


@pytest.mark.parametrize(("distance", "excess"), [(1e5, 0), (1e2, 2e-13)])
def test_coefficients_that_would_miss_the_scores_are_not_accepted(distance, excess):
    """Far from the origin, Σ coef K + b magnifies the last digits of the coefficients."""
    fits = solved(Linear(), 0.3)
    coefs = [fit.coef + np.bincount(free(fit)[:1], [excess], len(fit.coef)) for fit in fits]
    assert None not in verdicts(Linear(), 0.3, coefs)
    assert verdicts(Linear(), 0.3, coefs, X + distance) == [None] * 3
