"""Checks for chapters 03 to 05, and 12."""

import math
from typing import Any

import numpy as np
import sympy

from course.data import clouds, four_points
from course.exercises.comparing import (
    as_formula,
    as_numbers,
    close,
    count,
    equal,
    formula,
    function,
    numbers,
)
from course.exercises.marking import Blank, Wrong, exercise
from svmlib import solve
from svmlib.inputs import Array
from svmlib.symbolic import alpha, dot, n, total, vector, x, y

LOST_HALF = "A ½ has been lost in front of the squared length."
FLIPPED = "The sign is flipped. Write the constraint as g ≤ 0 first, and then add α g."
u1, u2, price = sympy.symbols("u_1 u_2 alpha", real=True)
balance, weighted = total(alpha[n] * y[n]), total(alpha[n] * y[n] * x[n])
prices, squared = total(alpha[n]), dot(weighted, weighted)


@exercise("3.1")
def _two_fences(near: Any, far: Any) -> str:
    negative = "A price cannot be negative."
    numbers(near, 4, {negative: -4}, "At u = 1, how steeply does the ground fall to the fence?")
    numbers(far, 0, {f"{negative} Does the ball touch this fence?": -4}, "Where is the ball?")
    return "A fence that is not touched has price zero."


@exercise("3.2")
def _lagrangian(answer: Any) -> str:
    F, g = u1**2 + 2 * u2**2, 3 - u1 - u2
    slips = {FLIPPED: F - price * g, "The multiplier α has been lost.": F + g}
    formula(answer, F + price * g, slips, "It should be the objective, plus α times the trespass.")
    return "Trespassing is fined, and staying back is refunded."


@exercise("3.3")
def _dual_function(answer: Any, best: Any) -> str:
    right = 3 * price - 3 * price**2 / 8
    if {"u_1", "u_2"} & {str(symbol) for symbol in as_formula(answer, right).free_symbols}:
        raise Wrong("The dual function depends on α alone. Minimise over u₁ and u₂ first.")
    formula(answer, right, {FLIPPED: right.subs(price, -price)}, "Check your minimiser.")
    slips = {"That is the dual's highest value. Which price attains it?": 6}
    numbers(best, 4, slips, "The dual function is right. Where is it highest?")
    return "At α = 4 the minimiser is (2, 1), on the fence, and both values are 6."


@exercise("4.1")
def _a_lower_bound(answer: Any) -> str:
    X, labels = four_points()
    found = _allowed_prices(answer, labels)
    if found[3] == 0:
        raise Wrong("Those are allowed, but α₄ should be above zero.")
    bound = _dual_value(found, X, labels)
    if bound < 0.8:
        raise Wrong(f"Those prices are allowed, but their dual value is only {bound:.3g}.")
    return f"Your prices prove that no feasible hyperplane costs less than {bound:.3g}."


@exercise("4.2")
def _dual_value_in_code(answer: Any) -> str:
    rng = np.random.default_rng(42)
    cases = [(rng.random(8), rng.normal(size=(8, D)), np.resize([1, -1], 8)) for D in (2, 5)]
    slips = {
        LOST_HALF: lambda a, X, y: 2 * _dual_value(a, X, y) - a.sum(),
        "The length of w has to be squared.": (
            lambda a, X, y: a.sum() - np.linalg.norm((a * y) @ X) / 2
        ),
        "The labels are missing from the double sum.": lambda a, X, y: _dual_value(a, X, y**2),
        "The double sum's sign is flipped.": lambda a, X, y: 2 * a.sum() - _dual_value(a, X, y),
    }
    function(answer, cases, _dual_value, slips, "On the running example's prices it should be 1.")
    return "If you formed w first, it needs no N × N matrix."


@exercise("4.3")
def _near_an_old_normal(normal: Any, dual: Any) -> str:
    v = vector("v")
    slips = {
        "That is the ordinary w. The gradient of ½‖w − v‖² is w − v.": weighted,
        FLIPPED: v - weighted,
    }
    formula(normal, v + weighted, slips, "Set the gradient of L in w to zero.")
    slips = {
        "That is the ordinary dual. Substituting w leaves a term in v.": prices - squared / 2,
        LOST_HALF: prices - dot(v, weighted) - squared,
        "The sign of the term in v is flipped.": prices + dot(v, weighted) - squared / 2,
    }
    right = prices - dot(v, weighted) - squared / 2
    formula(dual, right, slips, "w is right. Substitute it into L, and expand.", [(balance, 0)])
    return "Each point now earns 1 − y vᵀx: only what the old normal leaves undone."


@exercise("5.1")
def _which_newcomers(answer: Any) -> str:
    if not isinstance(answer, str | list | tuple | set):
        raise Wrong('Give the letters in quotes, such as "AB".')
    chosen = set("".join(map(str, answer)).upper().replace("AND", "")) & set("ABC")
    if "A" in chosen:
        raise Wrong("A scores 2, so it has room to spare, and the old answer stays optimal.")
    if "C" in chosen:
        raise Wrong("C is on the margin, but the KKT conditions still hold with its price at zero.")
    if not chosen:
        raise Wrong("Being on the correct side is not enough. Is each one outside the street?")
    return "Only B breaks its constraint."


@exercise("5.2")
def _any_optimal_prices(answer: Any) -> str:
    X, labels = np.array([[0, 0], [2, -1], [2, 0], [2, 1]]), np.array([-1, 1, 1, 1])
    found = _allowed_prices(answer, labels)
    normal = (found * labels) @ X
    if not np.allclose(normal, [1, 0], atol=5e-3):
        raise Wrong(f"Those prices give w = {normal.round(3)}, but the widest street has (1, 0).")
    if np.count_nonzero(found) < 4:
        raise Wrong("Those are optimal. Now find some that make all four points support vectors.")
    return "Any prices (½, t, ½ − 2t, t) with 0 < t < ¼ will do."


@exercise("5.3")
def _offset_from_prices(answer: Any) -> str:
    X, labels = clouds(40, apart=5)
    data = [(X, labels), (X, -labels), (1e10 * X[:, ::-1], labels)]
    cases = [(solve(*pair, C=math.inf).alpha, *pair) for pair in data]

    def wishes(a: Array, X: Array, y: Array) -> Array:
        return y - X @ ((a * y) @ X)

    slips = {
        "Only the support vectors are sure to be on a margin.": lambda *case: wishes(*case).mean(),
        "That uses the first row, which need not be a support vector.": lambda *c: wishes(*c)[0],
    }
    usual = "Take a point whose price is above zero, and make it score its label."
    function(answer, cases[:2], lambda *case: wishes(*case)[case[0].argmax()], slips, usual)
    try:
        function(answer, cases[2:], lambda *case: wishes(*case)[case[0].argmax()], {}, usual)
    except Wrong:
        raise Wrong("It fails in other units, with tiny prices. Use no fixed threshold.") from None
    return "It also works when the prices are tiny."


@exercise("12.1")
def _penalised_offset(dual: Any, still_balanced: Any) -> str:
    slips = {
        "That is the ordinary dual. b now has a value, and adds a term.": prices - squared / 2,
        LOST_HALF: prices - squared / 2 - balance**2,
        "The sign of the new term is flipped.": prices - squared / 2 + balance**2 / 2,
    }
    formula(dual, prices - (squared + balance**2) / 2, slips, "Solve for b, and substitute it.")
    if still_balanced is ...:
        raise Blank
    if str(still_balanced).lower() not in ("false", "no"):
        raise Wrong("The dual is right. But L is no longer linear in b: what does ∂L/∂b = 0 say?")
    return "It is the dual with no offset, for the kernel xᵀz + 1."


@exercise("12.2")
def _nu_as_a_share(answer: Any) -> str:
    slips = {"That is ν N, but a count must be a whole number, and no smaller.": 22.5}
    slips["Twenty-two prices of at most 1/150 cannot add up to 0.15."] = 22
    count(answer, 23, slips, "The prices add up to at least ν, and none is above 1/N.")
    return "It takes at least ν N = 22.5 prices, each at most 1/N, to add up to ν."


@exercise("12.3")
def _one_class(dual: Any, sum_of_prices: Any) -> str:
    centre = total(alpha[n] * x[n])
    right = -dot(centre, centre) / 2
    expression = as_formula(dual, right)
    if expression.has(y[n].base):
        raise Wrong("There are no labels in this problem.")
    if equal(expression, prices + right):
        raise Wrong("The sum of the prices multiplies ρ here, not 1, and leaves with it.")
    formula(dual, right, {LOST_HALF: 2 * right}, "Substitute w into L.", [(prices, 1)])
    slips = {"That is the balance condition, which came from b. Differentiate by ρ.": 0}
    numbers(sum_of_prices, 1, slips, "The dual is right. What does ∂L/∂ρ = 0 say?")
    return "The dual seeks the weighted average of the points that is nearest to the origin."


def _dual_value(found: Array, X: Any, labels: Any) -> float:
    normal = (found * labels) @ X
    return float(found.sum() - normal @ normal / 2)


def _allowed_prices(answer: Any, labels: Any) -> Array:
    found = as_numbers(answer, labels.shape)
    if found.min() < 0:
        raise Wrong("A price cannot be negative.")
    plus, minus = found[labels > 0].sum(), found[labels < 0].sum()
    if not close(plus, minus):
        raise Wrong(f"The prices must balance, but the classes total {plus:.4g} and {minus:.4g}.")
    return found
