"""What cannot be done is refused, with a message that names it."""

import numpy as np
import pytest
import sympy
from sympy import Symbol, exp, log

from svmlib.symbolic import (
    C,
    K,
    N,
    Refusal,
    alpha,
    b,
    beta,
    check,
    derive_dual,
    dot,
    expand_sums,
    gradient,
    lagrangian,
    m,
    n,
    per_point,
    quadratic_program,
    substitute,
    total,
    vector,
    w,
    with_kernel,
    write_out,
    x,
    xi,
    y,
)
from tests.svmlib.symbolic.oracle import k
from tests.svmlib.symbolic.problems import (
    TINY,
    L,
    dual,
    equality,
    hard,
    objective,
    score,
    soft,
    soft_objective,
    w_star,
)

rho, delta, t = sympy.symbols("rho delta t", real=True)
slack = per_point("s", nonnegative=True)
z, A = vector("z"), per_point("A")
ROWS = [alpha[n] >= 0]
one_class = {alpha[n]: dot(w, x[n]) >= rho}


def program(objective=dual, constraints=ROWS, variables=(alpha,), data=TINY):
    return quadratic_program(objective, constraints, variables, data)


def with_loss(loss, *more):
    rules = {alpha[n]: soft[alpha[n]]} if loss.has(xi) else hard
    return derive_dual(objective + loss, rules, [w, b, xi, *more])


CASES = [
    ("gradient of Max", lambda: gradient(total(sympy.Max(0, 1 - y[n] * score)), w)),
    ("square root", lambda: gradient(sympy.sqrt(dot(w, w)), w)),
    ("gradient of K", lambda: gradient(K(x[n], z), z)),
    ("is a matrix", lambda: gradient(w_star, x[n])),
    ("not a continuous variable", lambda: gradient(L, y[n])),
    ("not a continuous variable", lambda: gradient(L, 2 * w)),
    ("only an expression", lambda: gradient(b >= 0, b)),
    ("index arithmetic", lambda: total(alpha[n + 1])),
    ("index arithmetic", lambda: expand_sums(alpha[0])),
    ("from 1 to N", lambda: expand_sums(sympy.Sum(alpha[n], (n, 2, N)))),
    ("Product is not supported", lambda: expand_sums(sympy.Product(alpha[n], (n, 1, N)))),
    ("total takes", lambda: total(alpha[n] >= 0)),
    ("named b", lambda: check(Symbol("b"), b)),
    ("named b", lambda: gradient(L, Symbol("b"))),
    ("named n", lambda: total(alpha[Symbol("n")])),
    ("named w", lambda: expand_sums(dot(w, w) * Symbol("w", real=True))),
    ("named x", lambda: dot(vector("x"), x[n])),
    ("named y", lambda: total(per_point("y")[n] * y[n])),
    ("componentwise product", lambda: total(w * x[n])),
    ("componentwise product", lambda: dot(w * w, x[n])),
    ("componentwise product", lambda: check(w**2, dot(w, w))),
    ("componentwise product", lambda: expand_sums(sympy.Abs(w))),
    ("vector and a scalar", lambda: expand_sums(w + b)),
    ("vector and a scalar", lambda: substitute(L, w, b)),
    ("two vectors", lambda: dot(w, b)),
    ("needs an index", lambda: dot(w, x)),
    ("label must stay", lambda: substitute(L, y[n], xi[n])),
    ("behind a letter index", lambda: substitute(dual, alpha[1], 0)),
    ("only a named vector", lambda: substitute(dual, w_star, w)),
    ("use write_out", lambda: substitute(dual, N, 3)),
    ("the constant", lambda: check(b, t, given=[(0, 1)])),
    ("divides by zero", lambda: check(b / equality, b / equality, given=[(equality, 0)])),
    ("named points", lambda: K(2 * x[n], z)),
    ("outside a dot product", lambda: with_kernel(w_star)),
    ("outside a dot product", lambda: with_kernel(L)),
    ("already True", lambda: lagrangian(objective, {beta[n]: slack[n] >= 0})),
    ("already False", lambda: lagrangian(objective, {delta: b == 0})),
    ("must use >=", lambda: lagrangian(objective, {alpha[n]: score > 1})),
    ("constraint's index", lambda: lagrangian(objective, {delta: score >= 1})),
    ("constraint's index", lambda: lagrangian(objective, {alpha[n]: b >= 1})),
    ("already in use", lambda: lagrangian(soft_objective, {xi[n]: score >= 1})),
    ("already in use", lambda: lagrangian(objective, {**hard, alpha[m]: xi[m] >= 0})),
    ("cannot be a multiplier", lambda: lagrangian(objective, {2 * delta: b >= 0})),
    ("one number", lambda: lagrangian(objective + xi[n], hard)),
    ("left out of variables: b", lambda: derive_dual(objective, hard, [w])),
    ("left out of variables: w", lambda: derive_dual(objective, hard, [b])),
    ("left out of variables: xi", lambda: derive_dual(soft_objective, soft, [w, b])),
    ("left out of variables: rho", lambda: derive_dual(objective - rho, one_class, [w])),
    (
        "left out of variables: whatever",
        lambda: derive_dual(objective, {**hard, delta: t >= 0}, [w, b]),
    ),
    ("state the sign", lambda: derive_dual(objective + total(slack[n]), hard, [w, b, slack])),
    ("nonlinear", lambda: derive_dual(dot(w, w) ** 2, hard, [w, b])),
    ("convex", lambda: derive_dual(-objective, hard, [w, b])),
    ("convex", lambda: derive_dual(t * objective, hard, [w, b])),
    ("unbounded in t", lambda: derive_dual(objective + t, hard, [w, b, t])),
    ("two indices", lambda: lagrangian(objective, {A[n, m, k]: xi[n] >= xi[m] + xi[k]})),
    ("only a part", lambda: derive_dual(objective + total(A[n, n] ** 2), hard, [w, b, A[n, n]])),
    ("between vectors", lambda: lagrangian(objective, {z: w >= 0})),
    ("takes a vector", lambda: lagrangian(objective, {delta: sympy.Eq(w, z)})),
    ("takes a vector", lambda: lagrangian(objective, {z: b >= 0})),
    ("inverse of a matrix", lambda: with_loss(total(total(A[n, m] * xi[n] * xi[m], m)))),
    ("must be positive", lambda: with_loss(b**2 + 3 * b * t + t**2, t)),
    ("must be positive", lambda: with_loss(total((t * A[n] + b - y[n]) ** 2), t)),
    ("must be positive", lambda: derive_dual(-rho, {**one_class, delta: objective <= 1}, [w, rho])),
    ("multiplies another", lambda: with_loss(b * t, t)),
    ("unbounded in", lambda: with_loss((rho + t) ** 2 + t, rho, t)),
    ("convex", lambda: with_loss(-total(log(1 + exp(xi[n]))))),
    ("convex", lambda: with_loss(total(1 / (1 + exp(xi[n]))))),
    ("convex", lambda: with_loss(total(log(1 + xi[n] ** 2)))),
    ("convex", lambda: with_loss(total(A[n] * exp(xi[n])))),
    ("no formula", lambda: with_loss(total(exp(xi[n]) - log(xi[n])))),
    ("across the points", lambda: with_loss(log(total(exp(xi[n]))))),
    ("another variable", lambda: with_loss(total(log(exp(xi[n]) + exp(b))))),
    ("variable of its own", lambda: with_loss(exp(dot(w, w)))),
    ("logarithm is defined", lambda: with_loss(-total(log(1 - xi[n] ** 2)))),
    ("divide by zero", lambda: with_loss(total(exp(xi[n]) + xi[n] ** -2))),
    ("no minimum over t", lambda: with_loss(exp(t) + t, t)),
    ("has exp or log", lambda: program(-total(alpha[n] * log(alpha[n])))),
    ("its multiplier", lambda: lagrangian(objective, [score >= 1])),
    ("its multiplier", lambda: derive_dual(objective, score >= 1, [w, b])),
    ("given takes", lambda: check(b, t, given=(b, t))),
    ("given takes", lambda: check(b, t, given=[b >= t])),
    ("given takes", lambda: check(b, t, given=b == t)),
    ("scalars or per-point", lambda: program(variables=[alpha[1]])),
    ("whole symbols", lambda: write_out(A[n, m], {A[n, n]: np.eye(2)})),
    ("not quadratic", lambda: program(total(alpha[n] ** 3))),
    ("not quadratic", lambda: program(total(sympy.Abs(alpha[n])))),
    ("not linear", lambda: program(constraints=[alpha[n] ** 2 <= 1])),
    ("two indices", lambda: program(constraints=[alpha[n] <= alpha[m] + alpha[k]])),
    ("scalars or per-point", lambda: program(-objective, [], [w])),
    ("each unknown once", lambda: program(variables=[alpha, alpha[n]])),
    ("missing data for C", lambda: program(constraints=[alpha[n] <= C])),
    ("missing data for x", lambda: program(data={y: [1, -1]})),
    ("missing data for K", lambda: program(with_kernel(dual))),
    ("not finite", lambda: program(data={**TINY, C: np.inf})),
    ("not symmetric", lambda: program(data={**TINY, K: np.tri(4)})),
    ("not an array of numbers", lambda: program(data={**TINY, C: t})),
    ("labels must be", lambda: write_out(dual, {**TINY, y: [0, 0, 1, 1]})),
    ("has shape", lambda: write_out(dual, {**TINY, y: [1, -1]})),
    ("has shape", lambda: write_out(dual, {x: [1, 2]})),
    ("fixes D", lambda: write_out(dual, {y: [1, -1]})),
    ("beyond its shape", lambda: write_out(y[5], TINY)),
    ("whole symbols", lambda: write_out(dual, {**TINY, alpha[1]: 0})),
    ("Gram matrix does not hold", lambda: write_out(K(x[1], z), {K: np.eye(2)})),
]


@pytest.mark.parametrize(("name", "attempt"), CASES, ids=[name for name, _ in CASES])
def test_refused_by_name(name, attempt):
    with pytest.raises(Refusal, match=name):
        attempt()


def test_a_suspected_variable_can_be_declared_a_parameter():
    result = derive_dual(objective - rho, one_class, [w], parameters=[rho])
    assert result.constraints == [alpha[n] >= 0]


@pytest.mark.parametrize("family", [alpha, x, y, per_point("c")], ids=str)
def test_pythons_sum_over_a_family_is_refused_and_does_not_run_for_ever(family):
    with pytest.raises(TypeError, match="not iterable"):
        iter(family)
