"""Live figures whose points can be dragged."""

import math
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.axes import Axes

from course.figures.drawing import EXAMPLE_VIEW, headline, panel, panels, plane, view_of
from course.live.picture import Picture, log_slider
from svmlib import ConvergenceError, NotSeparableError, Solution, solve
from svmlib.inputs import Array
from svmlib.plotting import ACCENT, INK, plot_points, plot_support

GRASP = 0.2


class Board:
    """A drag moves a point, a click on one relabels it, and any other click adds one."""

    def __init__(self, X: Any, labels: Any) -> None:
        self._start = X, labels
        self.reset()

    def reset(self) -> None:
        self.X, self.labels = np.array(self._start[0], float), np.array(self._start[1])
        self._held: int | None = None

    def touch(self, kind: str, place: Array) -> None:
        if kind == "press":
            distances = np.linalg.norm(self.X - place, axis=1)
            self._held = int(distances.argmin()) if distances.min() <= GRASP else None
        elif self._held is None:
            if kind == "click":
                self.X, self.labels = np.vstack([self.X, place]), np.r_[self.labels, 1]
        elif kind == "move":
            self.X[self._held] = place
        else:
            self.labels[self._held] *= -1


def points(X: Any, labels: Any, prices: bool = False) -> None:
    """The hard margin of points that the reader can rearrange, with their α if `prices`."""
    board, ax = Board(X, labels), panel(5, EXAMPLE_VIEW)

    def paint() -> str:
        fit, outcome = _street(ax, board.X, board.labels, math.inf)
        headline(ax, f"Hard margin: {outcome}")
        if fit and prices:
            for point, alpha in zip(board.X, fit.alpha, strict=True):
                ax.text(point[0], point[1] - 0.38, f"α = {alpha:.3g}", ha="center", clip_on=True)
        support = f", {len(fit.support)} support vectors" if fit else ""
        return f"{len(board.X)} points: {outcome}{support}."

    alt = "Points that can be dragged, with their widest street and its support vectors."
    picture = Picture([ax], paint, alt, board.touch)
    again = ipywidgets.Button(description="Start again")
    again.on_click(lambda _: board.reset())
    again.on_click(picture.redraw)
    picture.show(again)


def stray(X: Array, labels: Any, C: float) -> None:
    """Hard and soft margins side by side. The last point follows the pointer."""
    X, price = X.copy(), log_slider("C", C, 0.001, 1000)
    axes = panels(4.6, sharey=True)
    for ax in axes:
        plane(ax, view_of(X, 1.0))
        ax.label_outer()

    def paint() -> str:
        outcomes = []
        names = {"Hard": math.inf, f"C = {price.value:.3g}": price.value}
        for ax, (name, value) in zip(axes, names.items(), strict=True):
            outcomes.append(f"{name}: {_street(ax, X, labels, value)[1]}")
            headline(ax, outcomes[-1])
            ax.plot(*X[-1], "*", c=ACCENT, ms=11, zorder=5, label="stray point, class +1")
        return ". ".join(outcomes) + "."

    def touch(kind: str, place: Array) -> None:
        X[-1] = place

    alt = "Hard and soft margins side by side, for two clouds and a stray point that can be moved."
    Picture(axes, paint, alt, touch).show(price)


def _street(ax: Axes, X: Array, labels: Any, C: float) -> tuple[Solution | None, str]:
    """Draw the points and their solution, and say what came of solving."""
    plot_points(X, labels, ax, classes=[-1, 1])
    if len(set(labels)) == 1:
        return None, "both classes are needed"
    try:
        fit = solve(X, labels, C)
    except NotSeparableError:
        return None, "not separable"
    except ConvergenceError:
        return None, "too thin a gap to certify"
    plot_support(fit, X, ax)
    if fit.w.any():
        ax.plot(*_level(fit, 0), c=INK, lw=1.6, label="boundary, $f = 0$")
        kerbs = np.column_stack([_level(fit, -1), [np.nan] * 2, _level(fit, 1)])
        ax.plot(*kerbs, c=INK, lw=0.8, ls="--", label=r"margins, $f = \pm 1$")
    return fit, f"width {fit.margin_width:.3f}"


def _level(fit: Solution, score: float) -> Array:
    """The ends of a long piece of the line f = score, as columns."""
    foot, along = (score - fit.b) * fit.w / (fit.w @ fit.w), fit.w[::-1] * [1, -1]
    return foot[:, None] + np.outer(along / np.linalg.norm(along), [-20, 20])
