"""Each stage alone, because either could hide a fault in the other."""

import math

import cvxopt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlib import RBF, ConvergenceError, Linear, double_moon, solve
from svmlib.problem import Problem
from svmlib.solvers import dual, interior, primal, smo
from svmlib.solvers.finish import finish
from svmlib.spaces import choose_space

WEIGHTS = np.random.default_rng(0).uniform(0.5, 2, 60)


def problem_and_alpha(distance, C, kernel, rows=60):
    X, y = double_moon(rows, distance, seed=0)
    weights = np.resize(WEIGHTS, rows)
    problem = Problem(X, y.astype(float), C * weights, choose_space(kernel, X))
    return problem, solve(X, y, C, kernel, sample_weight=weights).alpha


@pytest.mark.parametrize(("distance", "C"), [(1, math.inf), (-6, 0.01), (-6, 100)])
@pytest.mark.parametrize(
    ("method", "kernel"), [(primal, Linear()), (dual, Linear()), (dual, RBF(0.05))]
)
def test_the_quadratic_program_lands_near_the_optimum(method, kernel, distance, C):
    problem, alpha = problem_and_alpha(distance, C, kernel)
    assert_allclose(method.estimate(problem), alpha, atol=1e-4 * alpha.max())


@pytest.mark.parametrize("kernel", [Linear(), RBF(0.05)])
@pytest.mark.parametrize("start", [0, 0.3, math.inf, math.nan])
def test_finishing_recovers_from_any_start(kernel, start):
    problem, alpha = problem_and_alpha(-6, 1, kernel)
    with np.errstate(all="ignore"):
        assert_allclose(finish(problem, np.full(60, start)).alpha, alpha, rtol=1e-8)


def test_finishing_keeps_no_rounding_from_a_distant_start():
    X = np.array([[0.0], [3e6]])
    problem = Problem(X, np.array([-1.0, 1.0]), np.full(2, math.inf), choose_space(Linear(), X))
    with np.errstate(all="ignore"):
        assert_allclose(finish(problem, np.full(2, 0.1)).alpha, 2 / 9e12, rtol=1e-14)


def test_finishing_reaches_points_outside_its_first_working_set(monkeypatch):
    problem, alpha = problem_and_alpha(-6, 1, RBF(0.05), rows=150)
    monkeypatch.setattr("svmlib.solvers.working_sets.NEWCOMERS", 5)
    with np.errstate(all="ignore"):
        assert_allclose(finish(problem, np.zeros(150)).alpha, alpha, rtol=1e-8)


def test_an_unfinished_answer_is_refused(monkeypatch):
    monkeypatch.setattr("svmlib.solvers.working_sets.climb", lambda face, coef, *box: coef / 2)
    with pytest.raises(ConvergenceError):
        solve(*double_moon(30, seed=0), kernel=RBF(0.05))


def test_cvxopt_stays_quiet_and_keeps_its_options(capfd, monkeypatch):
    monkeypatch.setitem(cvxopt.solvers.options, "show_progress", True)
    solve(*double_moon(20, seed=0))
    assert cvxopt.solvers.options == {"show_progress": True}
    assert capfd.readouterr() == ("", "")


def test_the_primal_of_wide_data_has_no_more_unknowns_than_points(monkeypatch):
    sizes, solve_qp = [], primal.solve_qp
    monkeypatch.setattr(primal, "solve_qp", lambda *qp: sizes.append(len(qp[1])) or solve_qp(*qp))
    X, y = np.random.default_rng(0).normal(size=(10, 400)), np.resize([1, -1], 10)
    fit = solve(X, y, math.inf, method="primal")
    assert sizes == [11]
    assert_allclose(fit.w, solve(X, y, math.inf, method="dual").w, atol=1e-12)


@pytest.mark.parametrize(("distance", "C"), [(1, math.inf), (-6, 0.01), (-6, 100)])
def test_the_interior_point_method_lands_near_the_optimum(distance, C):
    problem, alpha = problem_and_alpha(distance, C, Linear())
    estimate = interior.estimate(problem)
    assert_allclose(estimate, alpha, atol=1e-6 * alpha.max())
    assert np.array_equal(estimate > 0, alpha > 0)


@pytest.mark.parametrize("C", [math.inf, 0.01, 10])
def test_pair_steps_converge_by_themselves(C):
    problem, alpha = problem_and_alpha(-6, C, RBF(0.2))
    K, y = problem.gram(), problem.y
    coef, reached = smo.pair_steps(K, y, np.zeros(60), *problem.box, goal=1e-12, steps=10**5)
    assert reached
    assert_allclose(coef * y, alpha, atol=1e-8 * alpha.max())


@pytest.mark.parametrize("C", [math.inf, 0.01, 10])
def test_smo_lands_near_the_optimum(C):
    problem, alpha = problem_and_alpha(-6, C, RBF(0.2), rows=600)
    P = np.outer(problem.y, problem.y) * problem.gram()
    found, best = (a.sum() - a @ P @ a / 2 for a in (smo.estimate(problem), alpha))
    assert best * 0.999 < found <= best * (1 + 1e-12)


def test_too_many_free_points_are_finished_a_neighbourhood_at_a_time(monkeypatch):
    X, y = double_moon(400, -7, seed=0)
    expected = solve(X, y, 10, RBF(2.0), method="dual")
    monkeypatch.setattr("svmlib.solvers.working_sets.MAX_FREE", 50)
    monkeypatch.setattr("svmlib.solvers.working_sets.NEIGHBOURS", 30)
    assert_allclose(solve(X, y, 10, RBF(2.0)).alpha, expected.alpha, atol=1e-5)


@pytest.mark.parametrize("noise", [1e-3, 1e-11])
@pytest.mark.parametrize(("gamma", "shift"), [(1e-9, 0), (0.05, 0), (0.05, 1e9), (1e6, 0)])
def test_block_products_stay_within_the_noise_allowed(gamma, shift, noise):
    rng = np.random.default_rng(0)
    X, coef = rng.normal(size=(500, 6)) + shift, rng.normal(size=500)
    space = choose_space(RBF(gamma), X)
    assert_allclose(space.gram_times(X, X, coef, noise), space.gram(X, X) @ coef, 0, noise)
