"""From a primal to its predictions, against solvers that know nothing of the symbolic layer."""

import cvxopt
import numpy as np
import pytest
import sympy
from scipy import linalg, optimize
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.svm import SVR, NuSVC, OneClassSVM
from sympy import Eq, Max, exp, log

from svmlib import RBF, Linear, Polynomial, Precomputed, solve
from svmlib.symbolic import (
    C,
    K,
    alpha,
    b,
    beta,
    dot,
    m,
    n,
    norm1,
    per_point,
    total,
    train,
    w,
    with_slack,
    x,
    xi,
    y,
)
from tests.svmlib.symbolic.machines import (
    DATA,
    MACHINES,
    NEW,
    SIZE,
    SMOOTH,
    T,
    X,
    Y,
    Z,
    c,
    correction,
    delta,
    distance,
    f,
    hinge,
    margin,
    rho,
    ridge,
    s,
    t,
    u,
    v,
    with_loss,
    z,
)

GAUSSIAN = RBF(0.5)
both_kernels = pytest.mark.parametrize("kernel", [Linear(), GAUSSIAN], ids=["linear", "gaussian"])


def scores(name, kernel):
    model = train(*MACHINES[name], DATA, kernel=kernel)
    assert 0 <= model.gap < 1e-10
    return model.decision_function(NEW)


def near(values, error=1e-6):
    return pytest.approx(values, abs=error)


def features(kernel, points=X, new=NEW):
    """Coordinates with the kernel's dot products, for solvers that take no kernel."""
    if kernel == Linear():
        return points, new
    factor = np.linalg.cholesky(kernel(points, points))
    return factor, linalg.solve_triangular(factor, kernel(points, new), lower=True).T


def by_cvxopt(P, q, G, h):
    options = {"show_progress": False, "abstol": 1e-11, "reltol": 1e-11}
    matrices = (cvxopt.matrix(np.asarray(part, float)) for part in (P, q, G, h))
    return np.ravel(cvxopt.solvers.qp(*matrices, options=options)["x"])


@pytest.mark.parametrize("kernel", [Linear(), GAUSSIAN, Polynomial(3)], ids=str)
def test_the_hinge(kernel):
    assert scores("hinge", kernel) == near(solve(X, Y, C=2, kernel=kernel).decision_function(NEW))


def test_a_hard_margin():
    assert scores("hard", GAUSSIAN) == near(
        solve(X, Y, C=np.inf, kernel=GAUSSIAN).decision_function(NEW)
    )


@both_kernels
def test_logistic_regression(kernel):
    known, new = features(kernel)
    rival = LogisticRegression(C=2, solver="newton-cholesky", tol=1e-12).fit(known, Y)
    assert scores("logistic", kernel) == near(rival.decision_function(new))


@both_kernels
def test_the_nu_svm(kernel):
    """νN/2 is no whole number, so each class has a free support vector, and b is unique."""
    model = train(*MACHINES["nu"], DATA, kernel=kernel)
    rival = NuSVC(nu=0.47, kernel=kernel, tol=1e-10).fit(X, Y)
    ours = model.decision_function(NEW) / model.value(rho)
    assert ours == near(rival.decision_function(NEW), 1e-5)  # LIBSVM's kernel has single precision.
    assert model.value(delta) == near(0) and model.value(total(alpha[n])) == near(0.47)


@both_kernels
def test_least_squares(kernel):
    ones = np.ones((SIZE, 1))
    system = np.block([[0, ones.T], [ones, kernel(X, X) + np.eye(SIZE) / 2]])
    bias, *coef = np.linalg.solve(system, [0, *Y])
    assert scores("least squares", kernel) == near(kernel(NEW, X) @ coef + bias)


@both_kernels
def test_the_pinball_loss(kernel):
    known, new = features(kernel)
    width, eye = known.shape[1], np.eye(SIZE)
    margins = Y[:, None] * np.column_stack([known, np.ones(SIZE)])
    found = by_cvxopt(
        np.diag([1] * width + [0] * (1 + SIZE)),
        [0] * (width + 1) + [2] * SIZE,
        np.block([[-margins, -eye], [0.5 * margins, -eye]]),
        [-1] * SIZE + [0.5] * SIZE,
    )
    assert scores("pinball", kernel) == near(new @ found[:width] + found[width])


@both_kernels
@pytest.mark.parametrize("name", ["tube", "tube in a constraint"])
def test_regression(name, kernel):
    rival = SVR(C=2, epsilon=0.3, kernel=kernel, tol=1e-10).fit(X, T)
    assert scores(name, kernel) == near(rival.predict(NEW), 1e-5)


def test_the_one_norm():
    rows = -np.column_stack([Y[:, None] * X, -Y[:, None] * X, Y, -Y, np.eye(SIZE)])
    found = optimize.linprog([1] * 6 + [0, 0] + [2] * SIZE, rows, -np.ones(SIZE)).x
    assert scores("1-norm", Linear()) == near(NEW @ (found[:3] - found[3:6]) + found[6] - found[7])


def test_the_elastic_net():
    rival = ElasticNet(alpha=31 / (4 * SIZE), l1_ratio=30 / 31, tol=1e-14).fit(X, T)
    assert 0 in rival.coef_
    assert scores("elastic net", Linear()) == near(rival.predict(NEW))


def test_the_gaussian_ball_is_the_one_class_svm():
    model = train(*MACHINES["ball"], {x: X, C: 0.1}, kernel=GAUSSIAN, score=s - distance)
    rival = OneClassSVM(nu=10 / SIZE, gamma=0.5, tol=1e-10).fit(X)
    assert model.decision_function(NEW) == near(rival.decision_function(NEW) / 5)


def test_the_ball_round_a_right_triangle_is_on_its_hypotenuse():
    model = train(*MACHINES["ball"], {x: [[1, 1], [7, 1], [1, 9], [2, 2]], C: 5})
    assert model.value(c) == near([4, 5], 1e-5) and model.value(s) == near(25)


@both_kernels
def test_privileged_information(kernel):
    other = Linear() if kernel == Linear() else RBF(2)
    (known, new), (extra, _) = features(kernel), features(other, Z, Z)
    width, ones = known.shape[1], np.ones((SIZE, 1))
    margins, slacks = Y[:, None] * np.hstack([known, ones]), np.hstack([extra, ones])
    found = by_cvxopt(
        np.diag([1] * width + [0] + [1.5] * extra.shape[1] + [0]),
        np.append(np.zeros(width + 1), 2 * slacks.sum(axis=0)),
        -np.block([[margins, slacks], [0 * margins, slacks]]),
        [-1] * SIZE + [0] * SIZE,
    )
    model = train(*MACHINES["plus"], DATA, kernel={x: kernel, z: other})
    assert np.abs(found[:width]).max() > 0.1
    assert model.decision_function(NEW) == near(new @ found[:width] + found[width])
    assert model.value(correction) == near(slacks @ found[width + 1 :])


def test_a_linear_family_keeps_its_vector_beside_a_kernel():
    model = train(*MACHINES["plus"], DATA, kernel={x: GAUSSIAN})
    assert model.value(v) == near(Z.T @ (model.value(alpha) + model.value(beta) - 2) / 1.5)


@pytest.mark.parametrize("name", SMOOTH)
def test_a_smooth_loss_against_a_descent_on_its_primal(name):
    loss, argument = SMOOTH[name]
    known, new = features(GAUSSIAN)
    each = sympy.lambdify(u, loss)

    def cost(unknowns):
        fitted = known @ unknowns[1:] + unknowns[0]
        losses = each(Y * fitted if argument == margin else T - fitted)
        return unknowns[1:] @ unknowns[1:] / 2 + 2 * losses.sum()

    found = optimize.minimize(cost, np.zeros(SIZE + 1), jac="3-point", tol=1e-9).x
    model = train(*with_loss(loss.xreplace({u: argument})), DATA, kernel=GAUSSIAN)
    assert model.decision_function(NEW) == near(new @ found[1:] + found[0])


def test_every_variable_and_multiplier_has_its_value():
    rules = {alpha[n]: margin >= 1 - xi[n], beta[n]: xi[n] >= 0}
    model = train(ridge + C * total(xi[n]), rules, [w, b, xi], DATA)
    fit = solve(X, Y, C=2)
    assert model.value(w) == near(fit.w) and model.value(b) == near(fit.b)
    assert model.value(alpha) == near(fit.alpha) and model.value(beta[n]) == near(2 - fit.alpha)
    assert model.value(xi) == near(np.maximum(0, 1 - Y * fit.decision_function(X)))


def test_the_argument_of_a_loss_is_recovered_where_its_multiplier_is_at_a_limit():
    r = per_point("r")
    loss = SMOOTH["huber"][0].xreplace({u: r[n]})
    model = train(ridge + total(loss), {alpha[n]: Eq(t[n] - f, r[n])}, [w, b, r], DATA)
    assert np.abs(model.value(r)).max() > 1.5
    assert model.value(r) == near(T - model.decision_function(X))


def test_the_rewritten_problem_is_the_same_problem():
    for name in ("hinge", "logistic", "tube", "1-norm"):
        again = train(*with_slack(*MACHINES[name]), DATA)
        assert again.decision_function(NEW) == near(scores(name, Linear()))


def test_weights_of_zero_drop_their_points():
    weight, kept = per_point("r"), np.arange(SIZE) % 4 > 0
    model = train(*with_loss(weight[n] * hinge), {**DATA, weight: kept})
    assert model.value(w) == near(solve(X[kept], Y[kept], C=2).w)


def test_a_cost_for_each_class():
    model = train(*with_loss(sympy.Piecewise((5, y[n] > 0), (1, True)) * hinge), DATA)
    assert model.dual.multipliers == [alpha]
    assert model.value(w) == near(solve(X, Y, C=2, sample_weight=np.where(Y > 0, 5, 1)).w)


def test_a_loss_with_corners_and_curves_is_a_maximum_of_two_constraints():
    model = train(*with_loss(Max(1 - margin, (1 - margin) ** 2)), DATA)
    rows = Y[:, None] * np.column_stack([X, np.ones(SIZE)])
    found = optimize.minimize(
        lambda p: p[:3] @ p[:3] / 2 + 2 * p[4:].sum(),
        np.append(np.zeros(4), np.full(SIZE, 2)),
        constraints=[
            {"type": "ineq", "fun": lambda p, k=k: p[4:] - (1 - rows @ p[:4]) ** k} for k in (1, 2)
        ],
        tol=1e-12,
    )
    assert model.value(w) == near(found.x[:3], 1e-5)


def test_a_power_of_a_slack_that_cannot_be_negative():
    rules = {alpha[n]: margin >= 1 - xi[n], beta[n]: xi[n] >= 0}
    model = train(ridge + C * total(xi[n] ** 3), rules, [w, b, xi], DATA)
    assert model.value(w) == near(train(*with_loss(hinge**3), DATA).value(w))


def test_a_one_norm_in_a_constraint():
    model = train(total(hinge), {delta: norm1(w) <= 1}, [w, b], DATA)
    rows = -np.column_stack([Y[:, None] * X, -Y[:, None] * X, Y, -Y, np.eye(SIZE)])
    size = [1] * 6 + [0] * (2 + SIZE)
    found = optimize.linprog([0] * 8 + [1] * SIZE, np.vstack([rows, size]), [-1] * SIZE + [1])
    assert model.value(w) == near(found.x[:3] - found.x[3:6])


def test_the_advice_for_a_laplacian_works():
    W, few = per_point("W", nonnegative=True), 12
    links = GAUSSIAN(X[:few], X[:few]) * (GAUSSIAN(X[:few], X[:few]) > 0.1)
    rough = total(total(W[n, m] * (f - f.subs(n, m)) ** 2, m))
    model = train(
        ridge + rough + total((t[n] - f) ** 2), {}, [w, b], {x: X[:few], t: T[:few], W: links}
    )
    A, laplacian = np.column_stack([X[:few], np.ones(few)]), np.diag(links.sum(axis=0)) - links
    system = np.diag([1, 1, 1, 0]) + A.T @ (4 * laplacian + 2 * np.eye(few)) @ A
    assert model.value(w) == near(np.linalg.solve(system, 2 * A.T @ T[:few])[:3])


def test_a_machine_written_in_the_kernel_itself():
    a = per_point("a")
    score = total(a[m] * K(x[m], x[n]), m) + b
    cost = total(abs(a[n])) + C * total(Max(0, 1 - y[n] * score))
    model = train(cost, {}, [a, b], DATA, kernel=GAUSSIAN, score=score)
    margins = Y[:, None] * GAUSSIAN(X, X)
    rows = -np.column_stack([margins, -margins, Y, -Y, np.eye(SIZE)])
    found = optimize.linprog([1] * 2 * SIZE + [0, 0] + [2] * SIZE, rows, -np.ones(SIZE))
    coef, bias = (
        found.x[:SIZE] - found.x[SIZE : 2 * SIZE],
        found.x[2 * SIZE : 2 * SIZE + 2] @ [1, -1],
    )
    assert model.decision_function(NEW) == near(GAUSSIAN(NEW, X) @ coef + bias)


def test_a_precomputed_kernel_and_more_rows_than_one_block():
    model = train(*MACHINES["hinge"], {**DATA, x: GAUSSIAN(X, X)}, kernel=Precomputed())
    many = np.tile(NEW, (45, 1))
    assert model.decision_function(GAUSSIAN(many, X)) == near(
        np.tile(scores("hinge", GAUSSIAN), 45)
    )


def test_no_bias_and_a_loss_of_the_whole_sum():
    cost = ridge + log(1 + exp(-total(y[n] * dot(w, x[n]))))
    pull = Y @ X
    size = optimize.brentq(lambda k: k - 1 / (1 + np.exp(k * pull @ pull)), 0, 0.01, xtol=1e-15)
    assert train(cost, {}, [w], DATA).decision_function(NEW) == near(size * NEW @ pull)


@pytest.mark.parametrize(("cost", "scale", "shift"), [(1e-4, 1, 0), (1e5, 1, 0), (1, 100, 500)])
def test_extreme_settings_with_repeated_points(cost, scale, shift):
    points, labels = np.vstack([X, X[:6]]) * scale + shift, np.append(Y, [*Y[:3], *-Y[3:6]])
    data = {x: points, y: labels, C: cost}
    fit = solve(points, labels, C=cost)
    assert train(*MACHINES["hinge"], data).value(w) == pytest.approx(fit.w, rel=1e-5)
    rival = LogisticRegression(C=cost, solver="newton-cholesky", tol=1e-12).fit(points, labels)
    assert train(*MACHINES["logistic"], data).value(w) == pytest.approx(rival.coef_[0], rel=1e-5)
