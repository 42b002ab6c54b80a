"""From a primal problem to its Lagrangian and its dual."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sympy import Add, Basic, Eq, Expr, Ge, Indexed, Le, Rel, S, Symbol

from .errors import Refusal, text
from .folding import fold, is_vector, read
from .indices import family, free_indices, mentions, quantities
from .steps import expand_sums, gradient, substitute, total, typical
from .symbols import Component, N, b, is_named_vector, w, x, xi, y


class Dual(NamedTuple):
    """Maximise `objective` over `multipliers`, subject to `constraints`."""

    objective: Expr
    constraints: list[Rel]
    stationary: dict[Expr, Expr]  # The primal variables that the multipliers determine.
    multipliers: list[Expr]


def surplus(constraint: Basic) -> Expr:
    """The g of a constraint rewritten as g ≥ 0 or g = 0."""
    if isinstance(constraint, (Ge, Eq)):
        return constraint.lhs - constraint.rhs
    if isinstance(constraint, Le):
        return constraint.rhs - constraint.lhs
    if constraint in (True, False):
        raise Refusal(
            f"a constraint is already {constraint}: declare its symbols without a sign, "
            "and write an equality with sympy.Eq"
        )
    raise Refusal(f"a constraint must use >=, <= or sympy.Eq, unlike {_shown(constraint)}")


def lagrangian(objective: Any, constraints: Mapping[Any, Rel]) -> Expr:
    """The objective, to be minimised, less each multiplier times its constraint's surplus."""
    multipliers = [typical(key) for key in constraints]
    surpluses = [surplus(constraint) for constraint in constraints.values()]
    problem = read(objective, *surpluses, *multipliers)[: 1 + len(surpluses)]
    if any(map(is_vector, problem)) or free_indices(problem[0]):
        raise Refusal("the objective must be one number, and no constraint may be a vector")
    result = S(objective)
    for k, (multiplier, g) in enumerate(zip(multipliers, surpluses, strict=True)):
        if not isinstance(multiplier, (Symbol, Indexed)) or is_named_vector(multiplier):
            raise Refusal(f"{_shown(multiplier)} cannot be a multiplier")
        if any(mentions(part, [multiplier]) for part in problem + multipliers[:k]):
            raise Refusal(f"the multiplier {_shown(multiplier)} is already in use")
        if free_indices(multiplier) != free_indices(g):
            raise Refusal(f"the multiplier {_shown(multiplier)} must carry its constraint's index")
        result -= total(multiplier * g, *free_indices(g)) if free_indices(g) else multiplier * g
    return result


def derive_dual(
    objective: Any,
    constraints: Mapping[Any, Rel],
    variables: Iterable[Any],
    parameters: Iterable[Any] = (),
) -> Dual:
    """Minimise the Lagrangian over the primal variables.

    List under `parameters` any constant that would be mistaken for a forgotten variable.
    """
    L = lagrangian(objective, constraints)
    variables = list(dict.fromkeys(map(_at_n, variables)))
    multipliers = [_at_n(key) for key in constraints]
    _refuse_forgotten(S(objective), list(constraints.values()), variables, list(parameters))

    # Where L is linear, its infimum is −∞ unless the slope is zero. Then the variable drops out.
    slopes = {variable: gradient(L, variable) for variable in variables}
    linear = [variable for variable in variables if not mentions(slopes[variable], variables)]
    conditions = [slopes[variable] for variable in linear if slopes[variable] != 0]
    for variable in linear:
        if slopes[variable] != 0 and not mentions(slopes[variable], multipliers):
            raise Refusal(f"the problem is unbounded in {_shown(variable)}")
        L = substitute(L, variable, 0)
    L = expand_sums(L)

    # A multiplier μ ≥ 0 that is left in one condition alone turns it into an inequality.
    signed = [_at_n(key) for key, rule in constraints.items() if not isinstance(rule, Eq)]
    bounds, equalities = [], []
    for k, condition in enumerate(conditions):
        elsewhere = [L, *conditions[:k], *conditions[k + 1 :]]
        for spare in reversed(signed):
            slope, rest = _slope_and_rest(condition, spare)
            alone = not any(mentions(part, [spare]) for part in [slope, *elsewhere])
            if alone and free_indices(spare) == free_indices(condition) and slope.is_nonzero:
                bounds.append(_relation(Ge, expand_sums(-rest / slope), multipliers))
                signed.remove(spare)
                multipliers.remove(spare)
                break
        else:
            equalities.append(_relation(Eq, condition, multipliers))

    # Where L is a convex quadratic, its minimum is where the gradient vanishes.
    curved, L = _partition(L, variables)
    for equality in equalities:
        curved = substitute(curved, *equality.args) if not free_indices(equality) else curved
    stationary = {v: _minimiser(curved, v, variables) for v in variables if v not in linear}
    for variable, value in stationary.items():
        curved = substitute(curved, variable, value)

    relations = [Ge(multiplier, 0, evaluate=False) for multiplier in signed] + bounds + equalities
    return Dual(expand_sums(L + curved), relations, stationary, list(map(family, multipliers)))


def _minimiser(L: Expr, variable: Expr, variables: list[Expr]) -> Expr:
    curvature, rest = _slope_and_rest(gradient(L, variable), variable)
    if mentions(curvature, variables) or mentions(rest, variables):
        raise Refusal(f"the stationarity condition for {_shown(variable)} is coupled or nonlinear")
    if not curvature.is_positive:
        raise Refusal(
            f"the Lagrangian is not known to be convex in {_shown(variable)}: "
            f"{_shown(curvature)} must be positive"
        )
    return expand_sums(-rest / curvature)


def _refuse_forgotten(objective: Expr, rules: list[Rel], variables: list, parameters: list) -> None:
    """Nothing marks a symbol as a variable, so go by its name and by where it appears."""
    for variable in variables:
        if variable.is_nonnegative or variable.is_nonpositive:
            raise Refusal(f"state the sign of {_shown(variable)} as a constraint, not a property")
    priced = set(map(family, quantities(objective)))
    constrained = {q for rule in rules for q in quantities(rule) if not isinstance(q, Component)}
    suspects = {family(q) for q in constrained if is_named_vector(q)}
    suspects |= {family(q) for q in constrained if family(q) in priced and not q.is_nonnegative}
    suspects |= {family(w), b, xi} & (priced | set(map(family, constrained)))
    suspects -= {x, y, N, *map(family, variables + parameters)}
    if suspects:
        missing = ", ".join(sorted(map(str, suspects)))
        raise Refusal(f"left out of variables: {missing} (list a constant under parameters)")
    for rule in rules:
        if not mentions(rule, variables):
            raise Refusal(f"left out of variables: whatever {_shown(rule)} constrains")


def _partition(expr: Expr, variables: list[Expr]) -> tuple[Expr, Expr]:
    """The terms that mention the variables, and the other terms."""
    involved = Add(*(term for term in Add.make_args(expr) if mentions(term, variables)))
    return involved, expr - involved


def _slope_and_rest(expr: Expr, variable: Expr) -> tuple[Expr, Expr]:
    """Write expr as slope · variable + rest. If it is not linear, the slope shows it."""
    involved, rest = _partition(expr, [variable])
    return Add(*(term / variable for term in Add.make_args(involved))), rest


def _relation(kind: type[Rel], g: Expr, multipliers: list[Expr]) -> Rel:
    """g ≥ 0 or g = 0, with the multipliers on the left and the first of them positive."""
    left, right = _partition(g, multipliers)
    first = next((_partition(left, [k])[0] for k in multipliers if mentions(left, [k])), left)
    if first.could_extract_minus_sign():
        return (Le if kind is Ge else Eq)(-left, right, evaluate=False)
    return kind(left, -right, evaluate=False)


def _at_n(variable: Any) -> Expr:
    """xi[n] for xi or xi[m]."""
    return typical(family(variable) if free_indices(variable) else variable)


def _shown(expr: Any) -> str:
    return text(fold(S(expr)))
