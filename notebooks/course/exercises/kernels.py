"""Checks for chapters 08 and 09."""

from typing import Any

import numpy as np
import sympy
from scipy.spatial.distance import cdist

from course.exercises.comparing import as_formula, as_numbers, equal, formula, function, numbers
from course.exercises.marking import Wrong, exercise
from course.moons import bayes_error
from svmlib import RBF, ConvergenceError, double_moon, solve
from svmlib.inputs import Array


@exercise("8.1")
def _gamma(answer: Any) -> str:
    slips = {
        "A ½ has been lost: gamma is 1/(2σ²).": 4,
        "σ has to be squared.": 1,
        "That is 2σ². Gamma is its reciprocal.": 0.5,
    }
    numbers(answer, 2, slips, "Compare the two ways of writing the exponent.")
    return "Halving σ makes gamma four times as large."


@exercise("8.2")
def _cubic_features(answer: Any) -> str:
    x1, x2, z1, z2 = sympy.symbols("x_1 x_2 z_1 z_2", real=True)
    if not isinstance(answer, list | tuple | sympy.MatrixBase):
        raise Wrong("Give a list of features.")
    features = [as_formula(feature, like=x1 + x2) for feature in answer]
    product = sum((f * f.subs({x1: z1, x2: z2}) for f in features), sympy.S.Zero)
    pure, mixed = (x1 * z1) ** 3 + (x2 * z2) ** 3, x1 * z1 * x2 * z2 * (x1 * z1 + x2 * z2)
    if equal(product, pure + 9 * mixed):
        raise Wrong("Each 3 is shared between x and z, so each side takes its square root.")
    # Features may be typed as decimals, so compare coefficients and not formulas.
    errors = sympy.expand(product - pure - 3 * mixed).evalf().as_coefficients_dict().values()
    if any(abs(error) > 0.02 for error in errors):
        raise Wrong(f"Your features give the kernel {sympy.expand(product)}.")
    return "Their dot product is the kernel."


@exercise("8.3")
def _kernel_scores(answer: Any) -> str:
    rng, labels = np.random.default_rng(83), np.resize([1, -1], 6)
    cases = [
        (rng.normal(size=D), rng.normal(size=(6, D)), labels, rng.random(6), 0.3, sigma)
        for D, sigma in ((2, 0.8), (4, 1.7))
    ]

    def score(power: int = 2, half: float = 0.5, signs: int = 1, keep: int = 1) -> Any:
        return lambda z, X, y, a, b, sigma: (
            np.exp(-half * cdist([z], X)[0] ** power / sigma**2) @ (a * y**signs) + keep * b
        )

    slips = {
        "Each support vector votes for its own label: multiply by y.": score(signs=0),
        "A ½ has been lost from the exponent.": score(half=1),
        "The distance has to be squared.": score(power=1),
        "The offset is missing.": score(keep=0),
    }
    function(answer, cases, score(), slips, "The score is Σ α y K(x, z), plus b.")
    return "That is all that a trained kernel machine does."


@exercise("8.4")
def _not_a_kernel(points: Any, coefficients: Any) -> str:
    places = as_numbers(points).ravel()
    c = as_numbers(coefficients, places.shape)
    if np.any(places <= 0):
        raise Wrong("Use positive numbers as the points.")
    value = c @ np.maximum.outer(places, places) @ c
    if value > -1e-12:
        raise Wrong(f"Your double sum is {value:z.3g}, and only a negative one disproves a kernel.")
    return f"The double sum is {value:.3g}, which no squared length can be."


@exercise("9.1")
def _touching(answer: Any) -> str:
    r, s = sympy.symbols("r s", positive=True)
    right = -sympy.sqrt(r**2 - r * s)
    slips = {
        "That is where the middle of the end touches. Its corners get there first.": s / 2 - r,
        "The hollow's radius is r − s/2, not r.": -sympy.sqrt(r**2 - s**2 / 4),
        "That is right for r = 10 and s = 6. Now use the symbols.": -sympy.sqrt(40),
        "The moons move together as d falls, so d is negative.": -right,
    }
    formula(answer, right, slips, "With r = 10 and s = 6 it should give −√40.")
    return "Thinner moons interlock more deeply before they touch."


@exercise("9.2")
def _scaling(answer: Any) -> str:
    rng = np.random.default_rng(92)
    X, Z = rng.normal(5, [1, 30], (20, 2)), rng.normal(7, [2, 20], (9, 2))
    cases = [(X, Z), (-X, Z)]

    def scaled(by: Array, X: Array, axis: int | None = 0) -> Array:
        return (X - by.mean(axis=0)) / np.abs(by - by.mean(axis=0)).max(axis=axis)

    slips = {
        "You used the test set's own centre and size. Take both from the training set.": (
            lambda X, Z: scaled(Z, Z)
        ),
        "The divisor has peeked at the test set. Take it from the training set.": (
            lambda X, Z: (Z - X.mean(0)) / abs(Z - X.mean(0)).max(0)
        ),
        "Each axis needs a divisor of its own.": lambda X, Z: scaled(X, Z, axis=None),
        "Centre first, then find the largest size.": lambda X, Z: (Z - X.mean(0)) / abs(X).max(0),
    }
    function(
        answer, cases, scaled, slips, "Subtract the mean, and divide by the largest absolute value."
    )
    return "Some test points may land outside ±1, and that is as it should be."


@exercise("9.3")
def _tune_the_moons(C: Any, sigma: Any) -> str:
    C, sigma = as_numbers([C, sigma], (2,))
    if min(C, sigma) <= 0:
        raise Wrong("C and σ must both be positive.")
    errors = np.zeros(2)
    for seed in range(1000, 1020):
        X, labels = double_moon(4300, distance=-9, seed=seed)
        try:
            fit = solve(X[:300], labels[:300], C, RBF(1 / (2 * sigma**2)))
        except ConvergenceError:
            raise Wrong("That C is too large to be certified. Overlap calls for slack.") from None
        wrong = fit.predict(X) != labels
        errors += [wrong[:300].mean() / 20, wrong[300:].mean() / 20]
    training, test = errors
    report = f"The training error is {training:.1%} and the test error {test:.1%}"
    if test > 0.088:
        fault = "overfits" if training < bayes_error(-9) else "underfits"
        raise Wrong(f"{report}, so the machine {fault}.")
    return f"{report}. The Bayes error is {bayes_error(-9):.1%}."
