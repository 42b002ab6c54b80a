"""Primal problems as their papers state them, and data to train them on."""

import numpy as np
import sympy
from sympy import Abs, Eq, Max, Piecewise, cosh, exp, log, sqrt

from svmlib.symbolic import (
    C,
    N,
    alpha,
    b,
    beta,
    dot,
    n,
    norm1,
    per_point,
    points,
    total,
    vector,
    w,
    x,
    xi,
    y,
)

rho, delta, s, d = sympy.symbols("rho delta s d", real=True)
nu, tau, epsilon, gamma = sympy.symbols("nu tau varepsilon gamma", positive=True)
c, v, z, t = vector("c"), vector("v"), points("z"), per_point("t")
f, ridge = dot(w, x[n]) + b, dot(w, w) / 2
margin, residual, correction = y[n] * f, t[n] - f, dot(v, z[n]) + d
hinge, distance = Max(0, 1 - margin), dot(x[n] - c, x[n] - c)

rng = np.random.default_rng(0)
SIZE = 40
Y = np.where(np.arange(SIZE) % 3, 1, -1)
X, NEW = rng.normal(size=(SIZE, 3)) + 0.6 * Y[:, None], rng.normal(size=(25, 3))
T = X @ [1, 2, 0] + rng.normal(size=SIZE)
Z = np.column_stack([Y * X.sum(axis=1), rng.normal(size=SIZE)])
DATA = {x: X, y: Y, t: T, z: Z, C: 2, nu: 0.47, tau: 0.5, epsilon: 0.3, gamma: 1.5}


def with_loss(loss, regulariser=ridge):
    return regulariser + C * total(loss), {}, [w, b]


def ball(square, variable):
    rules = {alpha[n]: distance <= square + xi[n], beta[n]: xi[n] >= 0}
    return square + C * total(xi[n]), rules, [c, variable, xi]


MACHINES = {
    "hard": (ridge, {alpha[n]: margin >= 1}, [w, b]),
    "hinge": with_loss(hinge),
    "logistic": with_loss(log(1 + exp(-margin))),
    "nu": (
        ridge - nu * rho + total(xi[n]) / N,
        {alpha[n]: margin >= rho - xi[n], beta[n]: xi[n] >= 0, delta: rho >= 0},
        [w, b, xi, rho],
    ),
    "least squares": (
        ridge + C * total(xi[n] ** 2) / 2,
        {alpha[n]: Eq(margin, 1 - xi[n])},
        [w, b, xi],
    ),
    "pinball": with_loss(Max(1 - margin, tau * (margin - 1))),
    "tube": with_loss(Max(0, Abs(residual) - epsilon)),
    "tube in a constraint": (
        ridge + C * total(xi[n]),
        {alpha[n]: Abs(residual) <= epsilon + xi[n], beta[n]: xi[n] >= 0},
        [w, b, xi],
    ),
    "1-norm": with_loss(hinge, norm1(w)),
    "elastic net": with_loss(residual**2, ridge + 30 * norm1(w)),
    "ball": ball(s, s),
    "plus": (
        ridge + gamma * dot(v, v) / 2 + C * total(correction),
        {alpha[n]: margin >= 1 - correction, beta[n]: correction >= 0},
        [w, b, v, d],
    ),
}

# Each is differentiable, and is a function of the margin or of the residual.
u = sympy.Symbol("u", real=True)
SMOOTH = {
    "squared hinge": (Max(0, 1 - u) ** 2, margin),
    "cubed hinge": (Max(0, 1 - u) ** 3, margin),
    "smoothed hinge": (Piecewise((0, u >= 1), ((1 - u) ** 2 / 2, u >= 0), (0.5 - u, True)), margin),
    "hyperbola": (sqrt((1 - u) ** 2 + 1) + 1 - u, margin),
    "exponential": (exp(-u), margin),
    "huber": (Piecewise((u**2 / 2, Abs(u) <= 1), (Abs(u) - 0.5, True)), residual),
    "log cosh": (log(cosh(u)), residual),
    "quartic": (u**4, residual),
    "three halves": (Abs(u) ** 1.5, residual),
    "squared tube": (Max(0, Abs(u) - 0.3) ** 2, residual),
    "fair": (Abs(u) - log(1 + Abs(u)), residual),
    "linex": (exp(u) - u - 1, residual),
    "exponential tail": (Piecewise((exp(-u), u >= 0), (1 - u, True)), margin),
}
