"""One call to cvxopt, for the quadratic program

minimise ½ zᵀPz + qᵀz  subject to  Gz ≤ h  and  Az = b.
"""

from typing import Any

import cvxopt
import numpy as np
import scipy.sparse

from svmlib.inputs import Array

OPTIONS = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10, "maxiters": 60}


def solve_qp(P: Any, q: Array, G: Any, h: Array, *equality: Array) -> tuple[Array, Array]:
    """The minimiser and the multipliers of Gz ≤ h, as far as cvxopt gets.

    Its status is not read, because "optimal" can be far off and "unknown" can be right. If it
    breaks down the result is zero, from which the finishing step can also start.
    """
    try:
        result = cvxopt.solvers.qp(*map(_for_cvxopt, (P, q, G, h, *equality)), options=OPTIONS)
    except (ArithmeticError, ValueError):
        return np.zeros(len(q)), np.zeros(len(h))
    return np.array(result["x"]).ravel(), np.array(result["z"]).ravel()


def _for_cvxopt(matrix: Any) -> Any:
    if not scipy.sparse.issparse(matrix):
        return cvxopt.matrix(matrix)
    entries = matrix.tocoo()
    return cvxopt.spmatrix(entries.data, entries.row.tolist(), entries.col.tolist(), entries.shape)
