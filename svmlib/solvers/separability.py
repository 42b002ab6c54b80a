"""Does a hard margin exist? Not if some point lies in the convex hulls of both classes:

    find λ ≥ 0  with  Σ λ_n y_n φ(x_n) = 0,  Σ λ_n y_n = 0  and  Σ λ_n = 1.

Such a λ is a witness. It is sought by non-negative least squares and then checked, so a thin gap
is never mistaken for no gap: without a witness, solving goes ahead.
"""

import numpy as np
from scipy.optimize import nnls

from svmlib.errors import NotSeparableError
from svmlib.inputs import Array
from svmlib.kernels import RBF, Linear, Polynomial
from svmlib.problem import EPS, Problem
from svmlib.spaces import ExplicitSpace

ROUNDS = 100
MAX_SUSPECTS = 1500
CLIFF = 1000


def require_separable(problem: Problem, alpha: Array | None = None) -> None:
    """Raise if a witness is found. A failed attempt's `alpha` shows where a kernel's may be."""
    X, y, kernel = problem.X, problem.y, problem.space.kernel
    if alpha is None:
        if isinstance(problem.space, ExplicitSpace):
            overlap = _hulls_meet(_centred_features(problem.space, X), y)
        else:
            _require_one_label_each(X, y)
            return
    elif isinstance(problem.space, ExplicitSpace) or isinstance(kernel, RBF):
        return  # already searched; and the Gaussian kernel separates any distinct points
    else:
        suspects = np.argsort(-alpha)[:MAX_SUSPECTS]
        factor = _clean_factor(problem.gram(suspects))
        overlap = factor is not None and _hulls_meet(factor, y[suspects])
    if overlap:
        boundary = "hyperplane" if isinstance(kernel, Linear) else "boundary of this kernel"
        message = (
            f"No {boundary} separates the two classes: their convex hulls overlap, so there is "
            "no hard margin. Use a finite C."
        )
        if alpha is not None:
            message += " If the features differ greatly in size, scale them: rounding hides some."
        raise NotSeparableError(message)


def _clean_factor(K: Array) -> Array | None:
    """Features for the kernel matrix K, unless rounding may have swallowed some of them.

    It may have if the points are nearly one point, or the eigenvalues fade into the noise.
    """
    squared_distances = K.diagonal() + K[0, 0] - 2 * K[0]
    if not squared_distances.max() > np.sqrt(EPS) * np.abs(K).max():
        return None
    values, vectors = np.linalg.eigh(K)
    noise = len(values) * EPS * values[-1]
    return vectors[:, values > noise] if values[values > noise].min() > CLIFF * noise else None


def _require_one_label_each(X: Array, y: Array) -> None:
    # Adding 0.0 turns −0.0 into 0.0, which has other bytes.
    positives = {point.tobytes() for point in X[y > 0] + 0.0}
    for point in X[y < 0] + 0.0:
        if point.tobytes() in positives:
            raise NotSeparableError(
                f"The point {np.array2string(point, threshold=8)} has both labels, so no kernel "
                "separates the two classes and there is no hard margin. Use a finite C."
            )


def _centred_features(space: ExplicitSpace, X: Array) -> Array:
    if isinstance(space.kernel, Polynomial) and space.kernel.coef0 > 0:
        # A shifted polynomial is a polynomial, and the monomials of centred data are far more
        # distinct from each other.
        return ExplicitSpace(space.kernel, np.zeros(X.shape[1])).features(X - space.origin)
    return space.features(X)


def _hulls_meet(features: Array, y: Array) -> bool:
    """Search a few points at a time, adding those on the wrong side of the plane found so far."""
    size = np.abs(features).max(axis=0)
    signed = y[:, None] * np.column_stack([features / np.where(size > 0, size, 1), np.ones(len(y))])
    batch = 2 * signed.shape[1] + 20
    rows = np.unique(np.linspace(0, len(y) - 1, batch).astype(int))
    target = np.r_[np.zeros(signed.shape[1]), 1]
    for _ in range(ROUNDS):
        system = np.vstack([signed[rows].T, np.ones(len(rows))])
        try:
            weights, _ = nnls(system, target, maxiter=30 * len(rows))
        except RuntimeError:
            return False
        rows, weights = rows[weights > 0], weights[weights > 0]
        if _is_witness(signed[rows], weights):
            return True
        margins = signed @ (weights @ signed[rows])
        if margins.min() > 0:
            return False
        newcomers = np.setdiff1d(np.argsort(margins)[:batch], rows)
        if len(newcomers) == 0:
            return False
        rows = np.r_[rows, newcomers]
    return False


def _is_witness(signed: Array, weights: Array) -> bool:
    """Whether Σ λ_n y_n (φ(x_n), 1) is zero, to the rounding of its own terms."""
    rounding = 8 * EPS * np.sqrt(len(weights)) * np.abs(signed).max(axis=0)
    return bool(np.all(np.abs(weights @ signed) <= rounding * weights.sum()))
