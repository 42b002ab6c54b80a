"""Derivations for any number of points N and features D, computed and checked by sympy."""

from .checking import check
from .data import write_out
from .duality import Dual, derive_dual
from .errors import Refusal, StepError
from .primal import lagrangian
from .printing import latex
from .slack import with_slack
from .solving import QuadraticProgram, quadratic_program, train
from .steps import dot, expand_sums, gradient, norm1, substitute, total, with_kernel
from .symbols import C, D, K, N, alpha, b, beta, m, n, per_point, points, vector, w, x, xi, y

__all__ = [
    "N", "D", "n", "m", "x", "y", "w", "b", "alpha", "beta", "xi", "C", "K",
    "vector", "per_point", "points", "total", "dot", "norm1",
    "gradient", "substitute", "expand_sums", "with_kernel",
    "check", "StepError", "Refusal",
    "lagrangian", "with_slack", "derive_dual", "Dual", "train",
    "latex", "write_out", "quadratic_program", "QuadraticProgram",
]  # fmt: skip
