"""Checks for chapters 06, 07 and 10."""

from typing import Any

import numpy as np
import sympy

from course.data import clouds
from course.exercises.comparing import Slips, formula, function, numbers
from course.exercises.marking import exercise
from svmlib import solve
from svmlib.inputs import Array
from svmlib.symbolic import C, alpha, b, beta, dot, n, per_point, total, w, x, xi, y


@exercise("6.1")
def _slack_and_price(slacks: Any, prices: Any) -> str:
    slips = {
        "Slack is never negative. A point beyond its margin needs none.": [-1, 0.6, 2.5],
        "Slack is measured from the margin, y f = 1, and not from the boundary.": [0, 0, 1.5],
    }
    numbers(slacks, [0, 0.6, 2.5], slips, "By how much does each y f fall short of 1?")
    slips = {
        "The second is classified correctly, but it has slack, so it is bound.": [0, 0, 5],
        "That is the cost C ξ. A price stops at C, however large the slack.": [0, 3, 12.5],
    }
    numbers(prices, [0, 5, 5], slips, "The slacks are right. What does ξ > 0 do to β, and so to α?")
    return "Any point with slack is bound, whether or not it is misclassified."


@exercise("6.2")
def _offset(answer: Any) -> str:
    data = [clouds(50, apart=2, seed=seed) for seed in (1, 2)]
    cases = [(solve(X, y, C).alpha, X, y, C) for (X, y), C in zip(data, (1, 0.3), strict=True)]

    def averaged_over(chosen: Any) -> Any:
        return lambda a, X, y, C: np.mean((y - X @ ((a * y) @ X))[chosen(a, C)])

    bound = "A bound support vector is off its margin by its slack, so leave it out."
    slips = {
        f"You averaged over all the support vectors. {bound}": averaged_over(lambda a, C: a > 0),
        "Points with α = 0 need not be on a margin.": averaged_over(lambda a, C: a < C),
        "You averaged over every point.": averaged_over(lambda a, C: a >= 0),
    }
    right = averaged_over(lambda a, C: (a > 0) & (a < C))
    function(answer, cases, right, slips, f"Use only points with 0 < α < C. {bound}")
    return "Only the margin support vectors can be trusted for b."


@exercise("6.3")
def _own_targets(answer: Any) -> str:
    objective = dot(w, w) / 2 + C * total(xi[n])
    trespass = per_point("t")[n] - xi[n] - y[n] * (dot(w, x[n]) + b)
    fine, fence = total(alpha[n] * trespass), total(beta[n] * xi[n])
    right = objective + fine - fence
    slips = {
        "The sign is flipped on the margin term, which rewards trespassing.": right - 2 * fine,
        "The sign is flipped on the β term: ξ ≥ 0 is −ξ ≤ 0.": right + 2 * fence,
        "The sign is flipped on both constraints. Write each as g ≤ 0.": objective - fine + fence,
        "The constraint ξ ≥ 0 needs a term too.": right + fence,
        "The multiplier α has been lost.": objective + total(trespass) - fence,
        "A ½ has been lost from the objective.": right + dot(w, w) / 2,
        "Inside the bracket, the slack has the wrong sign.": right + 2 * total(alpha[n] * xi[n]),
    }
    formula(answer, right, slips, "Add each multiplier times its constraint, written as g ≤ 0.")
    return "Follow it through, and Σ α becomes Σ α t while nothing else changes."


@exercise("7.1")
def _soft_becomes_hard(answer: Any) -> str:
    slips = {
        "That is the sum of the prices. The ceiling applies to each one separately.": 2,
        "A ceiling of ½ would cut off the largest price.": 0.5,
    }
    numbers(answer, 1, slips, "The hard-margin prices must fit under the ceiling.")
    return "From there on the ceiling touches nothing."


@exercise("7.2")
def _new_units(answer: Any) -> str:
    slips = {
        "w shrinks by 5, so ½‖w‖² shrinks by 25.": 0.4,
        "That is the wrong way: ½‖w‖² shrinks, so the cost of slack must shrink too.": 50,
        "The scores can stay the same, but ½‖w‖² does not, so the trade has changed.": 2,
    }
    numbers(answer, 0.08, slips, "Keep every score the same, and see what happens to ½‖w‖².")
    return "Both terms of the objective shrink by 25, so the same answer wins."


@exercise("7.3")
def _hinge_gradient(answer: Any) -> str:
    rng = np.random.default_rng(73)
    cases = [(rng.normal(size=2), 0.4, *clouds(30, 2, rng), C) for C in (0.7, 3.0)]

    def gradient(reach: float = 1, keep: float = 1, sign: float = 1) -> Any:
        return lambda w, b, X, y, C: keep * w - sign * C * (y * (y * (X @ w + b) < reach)) @ X

    slips = {
        "The hinge also charges points that are right but have y f < 1.": gradient(reach=0),
        "Points beyond their margin have no loss, and add nothing.": gradient(reach=np.inf),
        "The gradient of ½‖w‖² is missing.": gradient(keep=0),
        "A ½ has been lost: the gradient of ½‖w‖² is w, not 2w.": gradient(keep=2),
        "The sign of the hinge's slope is flipped.": gradient(sign=-1),
    }
    function(answer, cases, gradient(), slips, "Differentiate the two terms separately.")
    return "Set it to zero, and you have w = Σ α y x with α = C inside the street."


@exercise("7.4")
def _end_of_the_path(answer: Any) -> str:
    a = sympy.Symbol("a", positive=True)
    slips = {
        "That makes w = 1. It is the score w·a that has to reach 1.": 1 / (2 * a),
        "Both points contribute to w.": 1 / a**2,
    }
    formula(answer, 1 / (2 * a**2), slips, "While both are bound, w = 2aC. When is y f = 1?")
    return "It is the hard-margin price, which falls as the square of the scale."


@exercise("10.1")
def _one_step(hard: Any, soft: Any) -> str:
    slips: Slips = {"The curvature η is the squared distance between the points.": 1}
    numbers(hard, 0.5, slips, "At the start g = y. The step is (g_i − g_j)/η.")
    slips = {"That would leave the box. Clip the step at the wall.": 0.5}
    numbers(soft, 0.3, slips, "The first is right. How far may c_i rise?")
    return "The clipped step leaves both prices exactly at C."


@exercise("10.2")
def _disagreement(answer: Any) -> str:
    rng, labels = np.random.default_rng(102), np.resize([1, -1], 12)
    low, high = np.minimum(0, 2.0 * labels), np.maximum(0, 2.0 * labels)
    cases = [
        (labels * rng.choice([0, 0.7, 2], 12), rng.normal(size=12), low, high) for _ in range(8)
    ]

    cases.append((np.zeros(12), rng.random(12) - labels, low, high))  # nobody disagrees

    def right(c: Array, g: Array, low: Array, high: Array) -> float:
        return float(g[c < high].max() - g[c > low].min())

    slips = {
        "A point at a wall may move one way only.": lambda c, g, low, high: np.ptp(g),
        "Keep the sign: below zero, there is no step to take.": lambda *case: abs(right(*case)),
        "Keep the sign, and do not clip it at zero.": lambda *case: max(0, right(*case)),
        "Rising and falling are swapped.": lambda c, g, low, high: right(c, -g, low, high),
    }
    function(
        answer, cases, right, slips, "Compare the points with c < high and those with c > low."
    )
    return "When that is zero or less, some b satisfies everybody."


@exercise("10.3")
def _finish_by_hand(answer: Any) -> str:
    slips = {
        "The bound points contribute to w as well.": sympy.S.Half,
        "Point 2 is negative, so it enters w with a minus sign.": (1 - 3 * C) / 2,
    }
    formula(answer, (C + 1) / 2, slips, "Find w₁ from the two free points, then write it as a sum.")
    return "It stays below the ceiling, so the guess holds, for every C above 1."
