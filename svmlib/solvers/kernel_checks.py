"""Is the kernel a kernel? The certificate's lower bound is only valid if it is."""

import numpy as np

from svmlib.errors import ConvergenceError
from svmlib.inputs import Array
from svmlib.kernels import RBF, Linear, Polynomial
from svmlib.problem import Problem
from svmlib.spaces import ExplicitSpace, spread_sample

SAMPLE = 1000
ROUNDING = 1e-10


def require_kernel(problem: Problem, alpha: Array | None = None) -> None:
    """Check the kernel on the training points or, given α, on the support vectors.

    Beyond SAMPLE points this is a sample, so it can find a fault but not prove there is none.
    """
    kernel = problem.space.kernel
    if isinstance(kernel, RBF):
        return
    if isinstance(kernel, Linear) or (isinstance(kernel, Polynomial) and kernel.coef0 >= 0):
        if alpha is None:
            _require_no_overflow(problem)
        return
    if alpha is not None and (len(alpha) <= SAMPLE or not alpha.any()):
        return
    X = spread_sample(problem.X if alpha is None else problem.X[alpha > 0], SAMPLE)
    K = problem.space.gram(X, X) if not isinstance(problem.space, ExplicitSpace) else problem.gram()
    if K.shape != (len(X), len(X)) or np.shape(kernel(X[:1], X)) != (1, len(X)):
        raise ValueError("kernel(A, B) must return a matrix of shape (len(A), len(B)).")
    if not np.isfinite(K).all():
        raise ValueError("kernel returned NaN or infinity. Check its formula, or scale X.")
    if np.abs(K - K.T).max() > ROUNDING * np.abs(K).max():
        raise ValueError("kernel is not symmetric, so it is not positive semidefinite either.")
    eigenvalues = np.linalg.eigvalsh(K)
    if eigenvalues[0] < -ROUNDING * np.abs(eigenvalues).max():
        raise ValueError(
            f"kernel is not positive semidefinite: its matrix on X has the eigenvalue "
            f"{eigenvalues[0]:.3g}, so it is not a dot product in any feature space. Use a valid "
            "kernel, such as RBF, computed in double precision."
        )


def _require_no_overflow(problem: Problem) -> None:
    farthest = np.abs(problem.X - problem.X[0]).max(axis=1).argmax()
    if not np.abs(problem.gram(np.array([0, farthest]))).max() < 1e300:
        raise ConvergenceError(
            "The kernel's values overflow double precision, so no gap can be computed. "
            "Scale the features."
        )
