"""The machines. Each states its problem as in problem.py, and names the parts of the answer.

Chapter 06 teaches the classifier, and chapter 17 the other two.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from svmlib.arrays import EPS, Array, middle
from svmlib.distances import scale_gamma
from svmlib.errors import ConvergenceError, NotSeparableError
from svmlib.inputs import as_bounds, as_numbers, as_signs, as_weights
from svmlib.kernels import RBF, Kernel, Linear, has_formula
from svmlib.points import Form, training_points
from svmlib.problem import Problem
from svmlib.settings import finite_number, positive_number
from svmlib.solution import ROLES, OneClassSolution, RegressionSolution, Solution
from svmlib.solvers.pipeline import Optimum, optimise
from svmlib.spaces import choose_space, is_better_dense
from svmlib.spaces.base import NOISE

LINEAR = Linear()


def solve(
    X: Any,
    y: Any,
    C: float = 1.0,
    kernel: Kernel = LINEAR,
    method: str = "auto",
    sample_weight: Any = None,
) -> Solution:
    """Train a support vector machine, and return a certified optimum or raise.

    X has one row per point. y holds any two labels, and the later in sort order is the positive
    class. C is the penalty on slack, and `math.inf` asks for a hard margin. Row n has the
    penalty C · sample_weight[n], so weight 2 repeats a row and weight 0 deletes it. Every method
    returns the same optimum.

    Raises `NotSeparableError` if there is no hard margin, `ConvergenceError` if no answer can be
    certified in double precision, and `ValueError` for bad input.
    """
    C = positive_number(C, "C", allow_inf=True)
    return next(_classify(_Training(X, kernel, sample_weight, C), y, [C], method))


def solve_path(
    X: Any, y: Any, Cs: Iterable[float], kernel: Kernel = LINEAR, sample_weight: Any = None
) -> list[Solution]:
    """What `solve` returns for each C, in the order given. Each answer starts the next search.

    A refusal names its C, and its `solutions` maps each smaller C to the answer.
    """
    if not np.iterable(Cs) or not (Cs := list(Cs)):
        raise ValueError(f"Cs must be a list of one or more values of C, not {Cs!r}.")
    Cs = [positive_number(C, "Each C", allow_inf=True) for C in Cs]
    rising = sorted(set(Cs))
    fits = {}
    try:
        for fit in _classify(_Training(X, kernel, sample_weight, max(Cs)), y, rising, "auto"):
            fits[fit.C] = fit
    except (NotSeparableError, ConvergenceError) as refusal:
        refusal.args = (f"At C = {rising[len(fits)]:g}: {refusal}",)
        refusal.solutions = fits
        raise
    return [fits[C] for C in Cs]


def solve_regression(
    X: Any,
    targets: Any,
    C: float = 1.0,
    epsilon: float = 0.1,
    kernel: Kernel = LINEAR,
    sample_weight: Any = None,
) -> RegressionSolution:
    """Minimise ½‖w‖² + C Σ weight_n max(0, |target_n − f(x_n)| − epsilon), certified or refused."""
    C = positive_number(C, "C")
    epsilon = finite_number(epsilon, "epsilon")
    if epsilon < 0:
        raise ValueError(f"epsilon must be 0 or more, not {epsilon:g}.")
    targets = as_numbers(targets, "targets", training_points(X, kernel).shape[0])
    data = _Training(X, kernel, sample_weight, C / (float(np.ptp(targets)) / 2 or 1.0))
    targets = targets[data.kept]
    # Only b feels a shift of the targets, and without it they keep their digits.
    level = float(middle(targets))
    upper = as_bounds(C, data.weights)
    zero = np.zeros(len(targets))

    # A tube that holds every point but for rounding is taken to hold them.
    reach = np.ptp(targets - level) / 2 * (1 + 4 * EPS)
    tube = max(epsilon, reach) if epsilon > reach * (1 - 16 * EPS) else epsilon

    # Each point has one coefficient that pulls f up towards it, and one that pulls f down.
    target = np.r_[targets - level - tube, targets - level + tube]
    problem = Problem(data.space, data.X, target, np.r_[zero, -upper], np.r_[upper, zero])
    [optimum] = optimise([problem])
    return RegressionSolution(**data.parts(optimum, level), C=C, epsilon=epsilon)


def solve_one_class(
    X: Any, nu: float = 0.5, kernel: Kernel | None = None, sample_weight: Any = None
) -> OneClassSolution:
    """Separate all but a share nu of the points from the origin of feature space.

    The scale is LIBSVM's: 0 ≤ coef_n ≤ weight_n, and Σ coef_n = nu · Σ weight_n. The default kernel
    is Gaussian, since no hyperplane separates centred points from the origin.
    """
    if not 0 < (nu := finite_number(nu, "nu")) <= 1:
        raise ValueError(f"nu must be above 0 and at most 1, not {nu:g}.")
    if kernel is None:
        points = training_points(X, LINEAR)
        kernel = RBF(scale_gamma(points, as_weights(sample_weight, points.shape[0])))
    data = _Training(X, kernel, sample_weight, C=1.0, centred=False)
    upper = data.weights[data.kept]
    zero = np.zeros(len(upper))

    problem = Problem(data.space, data.X, zero, zero, upper, total=nu * math.fsum(upper))
    [optimum] = optimise([problem])
    # A score that is computed again may differ by its noise, several times over.
    tolerance = (optimum.audit.certificate.complementarity + 10 * NOISE) * problem.unit
    return OneClassSolution(**data.parts(optimum), nu=nu, _on_boundary=tolerance)


def _classify(data: "_Training", y: Any, Cs: list[float], method: str) -> Iterator[Solution]:
    signs, classes = as_signs(y, data.weights)
    target = signs[data.kept]
    unweighted = data.weights == 0
    ends = [target * as_bounds(C, data.weights) for C in Cs]

    problems = [
        Problem(data.space, data.X, target, np.minimum(0, end), np.maximum(0, end)) for end in ends
    ]
    for C, optimum in zip(Cs, optimise(problems, method), strict=True):
        parts = data.parts(optimum)
        norm = math.sqrt(optimum.audit.norm_squared)
        scores = data.in_every_row(optimum.audit.scores)
        if unweighted.any():
            scores[unweighted] = optimum.score(data.points[unweighted])
        # Elsewhere the slack is 0 by complementary slackness, and not merely 0 after rounding.
        slack = np.where((parts["roles"] == "bound") | unweighted, 1 - signs * scores, 0)
        yield Solution(
            **parts,
            alpha=np.abs(parts["_coef"]),
            slack=np.maximum(slack, 0),
            margin_width=2 / norm if norm else math.inf,
            classes=classes,
            C=C,
        )


class _Training:
    """The points and their weights, validated once. Rows of weight 0 never reach a solver.

    C, for targets of unit size, only decides whether sparse points are filled in.
    """

    def __init__(
        self, X: Any, kernel: Kernel, sample_weight: Any, C: float, centred: bool = True
    ) -> None:
        self.points = training_points(X, kernel)
        self.weights = as_weights(sample_weight, self.points.shape[0])
        self.kept = slice(None) if self.weights.all() else np.flatnonzero(self.weights)
        with np.errstate(over="ignore", invalid="ignore"):
            largest = C * self.weights.max()
            if issparse(self.points) and is_better_dense(kernel, self.points, largest):
                self.points = self.points.toarray()
            self.space = choose_space(kernel, self.points, self.kept, centred)
        self.form = Form.of(X, self.points, kernel)
        self.X = self.points[self.kept]

    def in_every_row(self, values: Array) -> Array:
        spread = np.zeros(len(self.weights))
        spread[self.kept] = values
        return spread

    def parts(self, optimum: Optimum, level: float = 0.0) -> dict[str, Any]:
        """The fields that every kind of solution has."""
        coef = optimum.problem.by_point(optimum.coef)
        kernel = self.space.kernel
        bound = np.abs(coef) == optimum.problem.upper[: len(coef)]
        role = self.in_every_row((coef != 0) * 1.0 + bound).astype(int)
        w, shift = optimum.score.unmoved()
        return {
            "b_interval": tuple(bias - shift + level for bias in optimum.biases),
            "roles": ROLES[role],
            "certificate": optimum.audit.certificate,
            "kernel": kernel,
            "_coef": self.in_every_row(coef + 0.0),  # adding 0.0 turns −0.0 into 0.0
            "_drift": optimum.audit.drift,
            "_w": w if has_formula(kernel, Linear) else None,
            "_score": replace(optimum.score, bias=optimum.score.bias + level),
            "_form": self.form,
        }
