"""The rule by which a trained model predicts."""

from typing import Any, NamedTuple

from sympy import Dummy, Expr, Indexed, Symbol

from svmlib.symbolic.errors import Refusal
from svmlib.symbolic.folding import Dot, fold, is_vector, read, unfold
from svmlib.symbolic.indices import free_indices, rename
from svmlib.symbolic.normal import normal
from svmlib.symbolic.numerics.products import NEW
from svmlib.symbolic.primal import Primal, surplus
from svmlib.symbolic.steps import dot, expand_sums, gradient
from svmlib.symbolic.symbols import Vectors, b, is_named_vector, n, w, x

NEW_POINT = Symbol("new point", integer=True, positive=True)


class Score(NamedTuple):
    """A formula in one new point, and the name of that point's family."""

    name: str
    formula: Expr


def at_new_point(score: Any) -> Score:
    [folded] = read(score)
    own = free_indices(folded)
    if isinstance(folded, Expr) and len(own) == 1 and not is_vector(folded):
        folded = rename(folded, {own[0]: NEW_POINT})
        entries = {entry for entry in folded.atoms(Indexed) if entry.has(NEW_POINT)}
        names = {entry.base.name for entry in entries}
        if len(names) == 1 and all(map(is_named_vector, entries)):
            new = Vectors(NEW + (name := names.pop()), real=True)
            return Score(name, unfold(folded.xreplace({e: new[e.indices] for e in entries})))
    raise Refusal("a score is one number for a new point x[n], whose label is not known")


def usual_score(primal: Primal) -> Expr | None:
    """wᵀx + b, or wᵀx if there is no bias. None if the primal means something else."""
    shift, slopes = Dummy(real=True), []
    for g in (normal(fold(surplus(rule))) for rule in primal.constraints.values()):
        products = [p for p in g.atoms(Dot) if w in p.args and p.has(x)]
        if products:
            moved = unfold(g.xreplace({product: product + shift for product in products}))
            slopes.append((unfold(g), gradient(moved, shift)))
    if w not in primal.variables or not slopes:
        return None

    def is_bias(variable: Expr, sign: int) -> bool:
        return all(expand_sums(gradient(g, variable) - sign * s) == 0 for g, s in slopes)

    if b in primal.variables:
        return dot(w, x[n]) + b if is_bias(b, 1) else None
    scalars = [variable for variable in primal.variables if isinstance(variable, Symbol)]
    biased = any(s != 0 for _, s in slopes) and any(
        is_bias(variable, sign) for variable in scalars for sign in (1, -1)
    )
    return None if biased else dot(w, x[n])
