"""`solve`: validate, let a method get close, finish exactly, then certify or refuse."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib.certificate import MAX_GAP, Audit, audit
from svmlib.errors import ConvergenceError
from svmlib.inputs import (
    Array,
    as_bounds,
    as_points,
    as_signs,
    as_weights,
    column_names,
    positive_number,
)
from svmlib.kernels import Kernel, Linear
from svmlib.problem import Problem
from svmlib.score import ExplicitScore, Score
from svmlib.solution import Solution
from svmlib.solvers import dual, finish, interior, primal, smo
from svmlib.solvers.finish import Optimum
from svmlib.solvers.kernel_checks import require_kernel
from svmlib.solvers.separability import require_separable
from svmlib.spaces import ExplicitSpace, choose_space


def _auto(problem: Problem) -> Array:
    if isinstance(problem.space, ExplicitSpace):
        return interior.estimate(problem)
    return smo.estimate(problem)


METHODS: dict[str, Callable[[Problem], Array]] = {
    "auto": _auto,
    "primal": primal.estimate,
    "dual": dual.estimate,
    "smo": smo.estimate,
}


def solve(
    X: Any,
    y: Any,
    C: float = 1.0,
    kernel: Kernel = Linear(),  # noqa: B008 (a kernel is frozen)
    method: str = "auto",
    sample_weight: Any = None,
) -> Solution:
    """Train a support vector machine, and return a certified optimum or raise.

    X has one row per point. y holds any two labels, and the later in sort order is the positive
    class. C is the price of slack, and `math.inf` asks for a hard margin. Row n pays
    C · sample_weight[n], so weight 2 repeats a row and weight 0 deletes it. Every method returns
    the same optimum.

    Raises `NotSeparableError` if there is no hard margin, `ConvergenceError` if no answer can be
    certified in double precision, and `ValueError` for bad input.
    """
    C = positive_number(C, "C", allow_inf=True)
    _require_method(method, kernel)
    points = as_points(X)
    weights = as_weights(sample_weight, len(points))
    signs, classes = as_signs(y, weights)
    kept = slice(None) if weights.all() else weights > 0
    if method == "dual":
        dual.require_small(int(np.count_nonzero(weights)))

    # Overflow needs no warning of its own: it ends in a certificate that does not hold.
    with np.errstate(all="ignore"):
        space = choose_space(kernel, points[kept])
        problem = Problem(points[kept], signs[kept], as_bounds(C, weights), space)
        optimum, report = _certified_optimum(problem, METHODS[method])

    alpha, slack = np.zeros(len(points)), np.zeros(len(points))
    alpha[kept] = optimum.alpha
    bound = np.zeros(len(points), dtype=bool)
    bound[kept] = optimum.alpha == problem.upper
    slack[bound] = 1 - report.margins[bound[kept]]
    if not weights.all():
        slack[weights == 0] = 1 - signs[weights == 0] * optimum.score(points[weights == 0])
    w, shift = _in_users_coordinates(optimum.score)
    return Solution(
        alpha=alpha,
        b_interval=(optimum.offsets[0] - shift, optimum.offsets[1] - shift),
        roles=np.array(["non-support", "margin", "bound"])[(alpha > 0).astype(int) + bound],
        slack=np.maximum(slack, 0),
        margin_width=2 / math.sqrt(report.norm_squared) if report.norm_squared else math.inf,
        certificate=report.certificate,
        classes=classes,
        C=C,
        kernel=kernel,
        _w=w if isinstance(kernel, Linear) else None,
        _score=optimum.score,
        _width=points.shape[1],
        _columns=column_names(X),
    )


def _require_method(method: str, kernel: Kernel) -> None:
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method must be one of {list(METHODS)}, not {method!r}.")
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            f"kernel must be Linear(), Polynomial(degree), RBF(gamma) or a function of two "
            f"arrays, not {kernel!r}."
        )
    if method == "primal" and not isinstance(kernel, Linear):
        raise ValueError('method="primal" needs the linear kernel. Use method="auto".')


def _certified_optimum(
    problem: Problem, estimate: Callable[[Problem], Array]
) -> tuple[Optimum, Audit]:
    require_kernel(problem)
    if problem.hard:
        require_separable(problem)
    optimum = finish.finish(problem, estimate(problem))
    require_kernel(problem, optimum.alpha)
    report = audit(problem, optimum.alpha, optimum.score)
    certificate = report.certificate
    if report.conclusive:
        return optimum, report
    if problem.hard:
        require_separable(problem, optimum.alpha)
    gap = max(abs(certificate.gap), report.rounding)
    residual = max(certificate.residuals)
    raise ConvergenceError(
        f"The optimum cannot be certified in double precision: the duality gap reached "
        f"{gap:.1e} (it must be at most {MAX_GAP:g}), with KKT residuals up to "
        f"{residual:.1e}. Scale the features, or {'use a finite' if problem.hard else 'lower'} C."
    )


def _in_users_coordinates(score: Score) -> tuple[Array | None, float]:
    """w, where it can be written out, and what moving the origin added to b."""
    if isinstance(score, ExplicitScore):
        return score.w, score.space.origin_score(score.w)
    if isinstance(score.space.kernel, Linear):
        w = score.coef @ (score.vectors - score.space.origin)
        return w, float(w @ score.space.origin)
    return None, 0.0
