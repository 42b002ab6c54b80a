"""What the live figures do at the ends of their controls, with no browser."""

import ipywidgets
import numpy as np
import pytest
import sympy

from course import live
from course.data import clouds, four_points
from course.live.dragging import Board
from course.live.picture import Picture
from svmlib import double_moon

u, alpha = sympy.symbols("u alpha")


def scaled_moons(distance):
    X, labels = double_moon(200, distance, seed=0)
    return (X[:100] / 20, labels[:100]), (X[100:] / 20, labels[100:])


@pytest.mark.parametrize(
    "start",
    [
        lambda: live.hyperplane(np.array([3, 4]), -10, {"A": np.array([5, 5])}),
        lambda: live.price(u**2 + alpha * (1 - u), alpha - alpha**2 / 4, u, alpha),
        lambda: live.stray(*clouds(21, apart=6), C=0.3),
        lambda: live.moons(scaled_moons),
    ],
    ids=["hyperplane", "price", "stray", "moons"],
)
def test_every_slider_redraws_at_both_ends(start, monkeypatch):
    shown = []
    monkeypatch.setattr(Picture, "show", lambda *widgets: shown.extend(widgets))
    start()
    picture, *sliders = shown
    for slider in sliders:
        for end in (slider.min, slider.max):
            before = picture.frame
            slider.value = 10**end if isinstance(slider, ipywidgets.FloatLogSlider) else end
            picture.redraw()
            assert picture.frame != before or abs(end) == 180


def test_a_drag_on_empty_space_changes_nothing():
    board = Board(*four_points())
    board.touch("press", np.array([1.0, 2.5]))
    board.touch("move", np.array([0.0, 0.0]))
    assert np.array_equal(board.X, four_points()[0])
