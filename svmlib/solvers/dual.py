"""The dual as a quadratic program in α, as in chapters 04, 06 and 08.

    maximise    Σ α_n − ½ Σ Σ α_n α_m y_n y_m K(x_n, x_m)
    subject to  Σ α_n y_n = 0  and  0 ≤ α_n ≤ upper_n

It holds an N × N matrix, and factorises it at every step.
"""

import numpy as np
from scipy import sparse

from svmlib.inputs import Array
from svmlib.problem import Problem
from svmlib.solvers.qp import solve_qp

MAX_POINTS = 5000


def require_small(points: int) -> None:
    if points > MAX_POINTS:
        raise ValueError(
            f'method="dual" builds an N × N matrix, so its limit is {MAX_POINTS:,} points, and X '
            f'has {points:,}. Use method="auto".'
        )


def estimate(problem: Problem) -> Array:
    y, N = problem.y, len(problem.y)
    K = problem.gram()
    # Moving the origin of feature space to the mean of the points changes nothing while
    # Σ α_n y_n = 0. Then α is measured in a unit that brings it near 1.
    K = K - K.mean(axis=0)
    K -= K.mean(axis=1)[:, None]
    unit = min(1 / K.diagonal().mean(), problem.upper.mean())

    P, q = unit * np.outer(y, y) * K, -np.ones(N)
    identity = sparse.eye_array(N)
    if problem.hard:
        G, h = -identity, np.zeros(N)
    else:
        G, h = sparse.vstack([-identity, identity]), np.r_[np.zeros(N), problem.upper / unit]
    A, b = y.reshape(1, N), np.zeros(1)
    alpha, _ = solve_qp(P, q, G, h, A, b)
    return alpha * unit
