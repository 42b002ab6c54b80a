import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import double_moon, solve
from svmlib.plotting import (
    POSITIVE,
    plot_points,
    plot_score,
    plot_solution,
    plot_support,
    use_style,
)

X, y = double_moon(40, distance=-6, seed=0)


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.fixture(scope="module")
def fit():
    return solve(X, y)


def contours(ax):
    return {
        level: path.vertices
        for drawn in ax.collections
        if isinstance(drawn, ContourSet) and not drawn.filled
        for level, path in zip(drawn.levels, drawn.get_paths(), strict=True)
    }


def test_solution_shows_classes_margins_and_support_vectors(fit, ax):
    assert plot_solution(fit, X, y, ax) is ax
    drawn = {points.get_label(): points.get_offsets() for points in ax.collections}
    drawn |= {points.get_label(): points.get_xydata() for points in ax.lines}
    assert_array_equal(drawn["class +1"], X[y > 0])
    assert_array_equal(drawn["class −1"], X[y < 0])
    for role in ("margin", "bound"):
        assert_array_equal(drawn[f"{role} support vector"], X[fit.roles == role])
    assert set(contours(ax)) == {-1, 0, 1}
    for level, vertices in contours(ax).items():
        assert_allclose(fit.decision_function(vertices), level, atol=1e-9)
    assert ax.get_aspect() == 1


def test_score_keeps_the_view_and_can_omit_margins(ax):
    ax.set(xlim=(-2, 3), ylim=(0, 1))
    plot_score(lambda points: points[:, 0], ax, margins=False)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-2, 3), (0, 1))
    assert set(contours(ax)) == {0}


def test_text_labels_are_not_read_as_mathematics(ax):
    plot_points(X, np.where(y > 0, "$^$", "$"), ax)
    assert ax.get_legend_handles_labels()[1] == [r"class \$^\$", r"class \$"]


def test_refusals(fit, ax):
    for points, labels in [(np.c_[X, X], y), (X, y[1:]), (X, np.ones(40))]:
        with pytest.raises(ValueError, match="two features, two classes and one label per row"):
            plot_points(points, labels, ax)
    with pytest.raises(ValueError, match="the 40 training points"):
        plot_support(fit, X[1:], ax)


def test_style_leads_with_the_class_colours():
    with plt.rc_context():
        plt.rcdefaults()
        use_style()
        assert plt.rcParams["axes.prop_cycle"].by_key()["color"][0] == POSITIVE
