"""The primal as a quadratic program in z = (w, b, ξ), as in chapters 02 and 06.

    minimise    ½‖w‖² + Σ upper_n ξ_n
    subject to  y_n (wᵀx_n + b) ≥ 1 − ξ_n  and  ξ_n ≥ 0

A hard margin has no ξ. The multipliers of the margin constraints are α.
"""

import numpy as np
from scipy import sparse

from svmlib.inputs import Array
from svmlib.problem import Problem
from svmlib.solvers.qp import solve_qp
from svmlib.spaces import ExplicitSpace


def estimate(problem: Problem) -> Array:
    margins, curvature, unit = scaled_program(problem)
    N, D = len(margins), len(curvature) - 1
    if problem.hard:
        P, q = np.diag(curvature), np.zeros(D + 1)
        G, h = -margins, -np.ones(N)
    else:
        P = sparse.diags_array(np.r_[curvature, np.zeros(N)])
        q = np.r_[np.zeros(D + 1), problem.upper / unit]
        identity = sparse.eye_array(N)
        G = -sparse.block_array([[margins, identity], [None, identity]])
        h = np.r_[-np.ones(N), np.zeros(N)]
    _, multipliers = solve_qp(P, q, G, h)
    return multipliers[:N] * unit


def scaled_program(problem: Problem) -> tuple[Array, Array, float]:
    """The matrix that takes (w, b) to y_n f(x_n), the objective's curvature, and the unit of α.

    Solvers work best on numbers near 1, so each feature is measured in units of its own size. The
    penalty on w is reweighted to match, and the whole objective is divided by the unit.
    """
    explicit = isinstance(problem.space, ExplicitSpace)
    X = problem.features if explicit else problem.X - problem.space.origin
    if X.shape[1] > len(X):
        X = _row_space(X)
    size = np.abs(X).max(axis=0)
    X, penalty = X[:, size > 0] / size[size > 0], size[size > 0] ** -2.0
    unit = min(penalty.max(initial=0.0) or np.inf, problem.upper.mean())
    margins = problem.y[:, None] * np.column_stack([X, np.ones(len(X))])
    return margins, np.r_[penalty / unit, 0], unit


def _row_space(X: Array) -> Array:
    """With D > N, the same points in the N dimensions that they span."""
    return np.asarray(np.linalg.qr(X.T, mode="r")).T
