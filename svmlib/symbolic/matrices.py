"""The bridge from a derived dual to the matrices of a quadratic program."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import sympy
from sympy import Eq, Expr, Indexed, IndexedBase, KroneckerDelta, Rel, Sum, Symbol

from .data import Data, gram_indices
from .duality import surplus
from .errors import Refusal, text
from .folding import Dot, fold, is_vector, read
from .indices import family, free_indices, mentions, peel
from .normal import normal
from .steps import gradient, substitute, typical
from .symbols import D, K, N, Vectors, m, n


class QuadraticProgram(NamedTuple):
    """Minimise ½ zᵀPz + qᵀz subject to Gz ≤ h and Az = b."""

    P: np.ndarray
    q: np.ndarray
    G: np.ndarray
    h: np.ndarray
    A: np.ndarray
    b: np.ndarray


def quadratic_program(
    objective: Any, constraints: Iterable[Rel], variables: Iterable[Any], data: Mapping[Any, Any]
) -> QuadraticProgram:
    """The matrices for maximising `objective`, less its constant term.

    z stacks the variables in the order given, and the rows follow the order of the constraints.
    """
    constraints, unknowns = list(constraints), [family(variable) for variable in variables]
    kinds = all(isinstance(u, (Symbol, IndexedBase)) for u in unknowns)
    if not kinds or any(isinstance(u, Vectors) for u in unknowns):
        raise Refusal("the unknowns must be scalars or per-point families")
    if not unknowns or len(set(unknowns)) < len(unknowns):
        raise Refusal("list each unknown once")
    folded, *_ = read(objective, *map(surplus, constraints), *map(typical, unknowns))
    if is_vector(folded) or free_indices(folded):
        raise Refusal("the objective must be one number")
    values = _finite_data(data)

    def table(expr: Expr, per_row: bool, per_column: bool) -> np.ndarray:
        shape = [values.size(N) if per_point else 1 for per_point in (per_row, per_column)]
        rows, columns = np.indices(shape, sparse=True)
        entries = _evaluate(normal(fold(expr)), values, {n: rows + 1, m: columns + 1}, 2)
        return np.zeros(shape) + entries

    def affine(expr: Expr, per_row: bool, complaint: str) -> np.ndarray:
        """The block [M c] for which expr = Mz + c."""
        blocks, constant = [], expr
        for unknown in unknowns:
            slope = _gradient(expr, typical(unknown, m), complaint)
            if mentions(slope, unknowns):
                raise Refusal(f"{complaint} in {unknown}")
            blocks.append(table(slope, per_row, isinstance(unknown, IndexedBase)))
            constant = substitute(constant, unknown, 0)
        return np.hstack([*blocks, table(constant, per_row, False)])

    # The gradient of the minimised function is Pz + q.
    complaint = "the objective is not quadratic"
    cost = np.vstack([
        affine(_gradient(-objective, typical(u), complaint), isinstance(u, IndexedBase), complaint)
        for u in unknowns
    ])  # fmt: skip
    inequalities, equalities = [cost[:0]], [cost[:0]]
    for constraint in constraints:
        g, shown = surplus(constraint), text(fold(constraint))
        if is_vector(fold(g)) or len(free_indices(g)) > 1:
            raise Refusal(f"the constraint {shown} must be one number, or one for each point")
        for index in free_indices(g):
            g = substitute(g, index, n)
        block = affine(g, bool(free_indices(g)), f"the constraint {shown} is not linear")
        (equalities if isinstance(constraint, Eq) else inequalities).append(block)
    ge, eq = np.vstack(inequalities), np.vstack(equalities)
    parts = cost[:, :-1], cost[:, -1], -ge[:, :-1], ge[:, -1], eq[:, :-1], -eq[:, -1]
    return QuadraticProgram(*(part + 0.0 for part in parts))  # Adding zero turns −0.0 into 0.0.


def _gradient(expr: Expr, variable: Expr, complaint: str) -> Expr:
    try:
        return gradient(expr, variable)
    except Refusal as refusal:
        raise Refusal(f"{complaint}: {refusal}") from refusal


def _finite_data(data: Mapping[Any, Any]) -> Data:
    values = Data(data, float)
    for name, array in values.arrays.items():
        if not np.isfinite(array).all():
            raise Refusal(f"the data for {name} is not finite")
        if name == "K" and not np.allclose(array, array.T):
            raise Refusal("the Gram matrix K is not symmetric")
    return values


def _evaluate(expr: Expr, data: Data, at: dict[Symbol, np.ndarray], axes: int) -> Any:
    """A normal form's values. Each index runs along its own axis, and NumPy broadcasts."""

    def positions(indices: Iterable[Expr]) -> list[Any]:
        return [at[k] if k in at else int(k) for k in indices]

    def whole(point: Indexed) -> np.ndarray:
        rows = [np.expand_dims(k, -1) for k in positions(point.indices[:-1])]
        features = np.arange(data.sizes.get(D, 1)) + 1  # With no D, lookup names what is missing.
        return data.lookup(point.base.name, [*rows, features])

    if expr.is_number:
        return float(expr)
    if expr in at or expr in (N, D):
        return 1.0 * (at[expr] if expr in at else data.size(expr))
    if isinstance(expr, Symbol):
        return data.lookup(expr.name, [])
    if isinstance(expr, Indexed):
        return data.lookup(expr.base.name, positions(expr.indices))
    if isinstance(expr, KroneckerDelta):
        return 1.0 * np.equal(*positions(expr.args))
    if isinstance(expr, K):
        return data.lookup("K", positions(gram_indices(expr)))
    if isinstance(expr, Dot):
        return np.einsum("...d,...d->...", *map(whole, expr.args))
    if isinstance(expr, Sum):
        summand, index, _ = peel(expr)
        points = np.arange(data.size(N)).reshape(-1, *[1] * axes) + 1
        return _evaluate(summand, data, {**at, index: points}, axes + 1).sum(axis=0)
    if not all(isinstance(arg, Expr) for arg in expr.args):
        raise Refusal(f"cannot evaluate {type(expr).__name__} on arrays")
    slots = sympy.symbols(f"a:{len(expr.args)}")
    operation = sympy.lambdify(slots, expr.func(*slots), "numpy")
    return operation(*(_evaluate(arg, data, at, axes) for arg in expr.args))
