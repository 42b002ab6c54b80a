"""Figures of chapter 10."""

import numpy as np

from course.display import show
from course.figures.drawing import arrow, dot, note, panel, panels
from svmlib import Solution
from svmlib.inputs import Array
from svmlib.plotting import ACCENT, GREY, INK, POSITIVE, plot_solution


def target(fit: Solution, X: Array, labels: Array) -> None:
    title = f"Only {len(fit.support)} of the {len(X)} prices are not zero"
    plot_solution(fit, X, labels, panel(4.6, title=title))
    show("Slightly overlapping moons with a kernel boundary. A minority of the points are ringed.")


def clipping() -> None:
    start, way = np.array([0.2, 0.55]), np.array([1, -1])
    cases = {"The top is inside the box": 0.3, "The top is outside: clip": 0.75}
    for ax, (title, top) in zip(panels(4.1, sharey=True), cases.items(), strict=True):
        ax.fill([0, 1, 1, 0], [0, 0, 1, 1], facecolor=(POSITIVE, 0.1), edgecolor=POSITIVE)
        ax.axline(tuple(start), slope=-1, c=GREY, ls=":", label="$c_i + c_j$ unchanged")
        end = start + min(top, start[1]) * way
        arrow(ax, start, end, ACCENT)
        dot(ax, start)
        dot(ax, start + top * way, INK, "*", label="top of the parabola")
        note(ax, "start", start, (14, 12))
        ax.set(xlim=(-0.15, 1.2), ylim=(-0.35, 1.1), aspect="equal", title=title)
        ax.set(xlabel="$c_i$", ylabel="$c_j$")
        ax.set_xticks([0, 1], ["0", "$C$"])
        ax.set_yticks([0, 1], ["0", "$C$"])
    show("A step along a diagonal of a square box. Left, it reaches the top; right, the wall.")


def closing_in(primal: Array, dual: Array, optimum: float) -> None:
    left, right = panels(3.8)
    left.plot(primal, c=ACCENT, lw=1, label="primal")
    left.plot(dual, c=POSITIVE, label="dual")
    left.axhline(optimum, c=GREY, ls=":", label="optimum")
    left.set(xlabel="step", ylabel="objective", xlim=(0, 60), ylim=(0, 4 * optimum))
    left.set_title("The bounds close in")
    right.semilogy(1 - dual / primal, c=INK, lw=1)
    right.set(xlabel="step", ylabel="relative gap", title="The gap shrinks at a steady rate")
    show("The dual rises smoothly and the primal falls jaggedly. Their gap shrinks geometrically.")


def newton_steps(gaps: Array, lengths: Array) -> None:
    left, right = panels(3.4)
    left.semilogy(gaps, ".-")
    left.set(xlabel="step", ylabel=r"$\sum \alpha_n r_n$", title="100,000 points, tens of steps")
    right.plot(lengths, ".-", c=ACCENT)
    right.set(
        xlabel="step", ylabel="share of the Newton step", title="Short steps, then whole ones"
    )
    show("The gap is level while the steps are short, and then falls fast once they are whole.")
