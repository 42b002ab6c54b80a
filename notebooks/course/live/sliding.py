"""Live figures that follow sliders."""

from collections.abc import Callable
from typing import Any

import ipywidgets
import numpy as np
import sympy

from course.figures import hyperplanes
from course.figures.drawing import arrow, dot, headline, line, note, panel, panels, view_of
from course.figures.duality import forbid
from course.figures.moons import VIEW, Sample
from course.live.picture import Picture, log_slider, slider
from svmlib import RBF, ConvergenceError, solve
from svmlib.inputs import Array
from svmlib.kernels import Kernel
from svmlib.plotting import (
    ACCENT,
    GREY,
    INK,
    NEGATIVE,
    POSITIVE,
    plot_points,
    plot_score,
    plot_support,
)

GRID = 110  # coarser than a still figure's, to keep up with a slider


def hyperplane(normal: Array, offset: float, points: dict[str, Array]) -> None:
    """Turn w, keeping its length, and shift b."""
    length, start = np.linalg.norm(normal), np.degrees(np.arctan2(normal[1], normal[0]))
    turn, shift = slider("turn w (°)", 0, -180, 180, 5), slider("b", offset, -30, 30, 1)
    ax = panel(4.8, hyperplanes.VIEW)

    def paint() -> str:
        angle, b = np.radians(start + turn.value), shift.value
        unit = np.array([np.cos(angle), np.sin(angle)])
        line(ax, length * unit, b)
        arrow(ax, -b / length * unit, (1.2 - b / length) * unit, GREY)
        distances = {name: point @ unit + b / length for name, point in points.items()}
        for (name, distance), point in zip(distances.items(), points.values(), strict=True):
            colour = POSITIVE if distance > 1e-9 else NEGATIVE
            ax.plot(*np.transpose([point, point - distance * unit]), c=colour)
            dot(ax, point, colour)
            note(ax, f"{name}: {distance:z.2f}", point, (6, 14))
        headline(ax, f"w = ({length * unit[0]:z.2f}, {length * unit[1]:z.2f}), b = {b:g}")
        return "Signed distances: " + ", ".join(f"{k} {v:z.2f}" for k, v in distances.items()) + "."

    alt = "A line that can be turned and shifted, with a perpendicular to each of three points."
    Picture([ax], paint, alt).show(turn, shift)


def price(L: sympy.Expr, lowest: sympy.Expr, u: sympy.Symbol, alpha: sympy.Symbol) -> None:
    """Move the multiplier of chapter 03's first example."""
    control = slider("α", 0.5, 0, 4, 0.1)
    cost, bound = sympy.lambdify((u, alpha), L), sympy.lambdify(alpha, lowest)
    left, right = panels(4.1, sharey=True)
    us, alphas = np.linspace(-0.7, 2.7, 681), np.linspace(0, 4, 81)
    left.plot(us, cost(us, 0), c=GREY, ls="--", label="$F(u)$")
    forbid(left, -0.7, 1)
    left.set(xlabel="$u$", xlim=(-0.7, 2.7), ylim=(-0.4, 3))
    right.plot(alphas, bound(alphas), c=INK, label=r"$\ell(\alpha)$")
    right.set(xlabel=r"$\alpha$", xlim=(-0.1, 4.1))
    for ax in (left, right):
        ax.axhline(1, c=GREY, ls=":", label="$p^*$")

    def paint() -> str:
        curve, height = cost(us, control.value), bound(control.value)
        left.plot(us, curve, c=ACCENT, label=r"$L(u, \alpha)$")
        dot(left, (us[curve.argmin()], height), ACCENT)
        dot(right, (control.value, height), ACCENT)
        headline(left, f"The ball rests at u = {us[curve.argmin()]:z.2f}")
        headline(right, f"The lower bound is {height:z.3f}")
        return f"At the price {control.value:g}, the lower bound is {height:z.3f}."

    alt = "The Lagrangian at one price, beside the dual function with that price marked on it."
    Picture([left, right], paint, alt).show(control)


def moons(sample: Callable[[float], tuple[Sample, Sample]]) -> None:
    """`sample(d)` gives the scaled training and test sets at the distance d."""
    d = slider("d", -7, -10, 3, 0.5)
    C, sigma = log_slider("C", 10, 0.01, 1_000_000), log_slider("σ", 0.25, 0.025, 4)
    ax = panel(6.2, VIEW)

    def paint() -> str:
        training, test = sample(d.value)
        plot_points(*training, ax)
        try:
            fit = solve(*training, C.value, RBF(1 / (2 * sigma.value**2)))
        except ConvergenceError:
            outcome = "refused: lower C"
        else:
            plot_score(fit.decision_function, ax, resolution=GRID)
            plot_support(fit, training[0], ax)
            errors = [np.mean(fit.predict(X) != labels) for X, labels in (training, test)]
            outcome = f"training error {errors[0]:.1%}, test error {errors[1]:.1%}"
        headline(ax, outcome.capitalize())
        return f"d = {d.value:g}, C = {C.value:.3g}, σ = {sigma.value:.3g}: {outcome}."

    alt = "The double moon and its kernel boundary, at a chosen distance, C and sigma."
    Picture([ax], paint, alt).show(d, C, sigma)


def smo_steps(history: list[tuple[Array, Array]], X: Array, labels: Any, kernel: Kernel) -> None:
    """Step through the states (c, g) of an SMO run."""
    last = min(len(history) - 1, 100)
    step = ipywidgets.IntSlider(min(4, last), min=1, max=last, description="step")
    ax = panel(4.9, view_of(X, 1.5))

    def paint() -> str:
        c, g = history[step.value]
        support, pair = c != 0, c != history[step.value - 1][0]
        offset = g[pair].mean()  # unless the step was clipped, the pair now agrees on it
        plot_points(X, labels, ax)
        plot_score(lambda Z: kernel(Z, X[support]) @ c[support] + offset, ax, resolution=GRID)
        ax.plot(*X[support].T, "o", ms=11, mfc="none", mec=INK, label="price above zero")
        ax.plot(*X[pair].T, "s-", ms=15, mfc="none", mew=2, c=ACCENT, label="the pair just moved")
        outcome = f"Step {step.value}: the dual is {c @ (labels + g) / 2:.2f}"
        headline(ax, outcome)
        return f"{outcome}, with {support.sum()} prices above zero."

    alt = "The moons part of the way through SMO, with the boundary so far and the latest pair."
    Picture([ax], paint, alt).show(step)
