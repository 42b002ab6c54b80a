"""Ways to compare an answer with the right one, and with the usual wrong ones."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import sympy

from course.exercises.marking import Blank, Wrong
from svmlib.inputs import Array
from svmlib.symbolic import Refusal, StepError, check, m, n

Slips = Mapping[str, Any]  # from a diagnosis to the answer that calls for it
THREE_DIGITS = 5e-3
GENERAL_SLIPS = {
    -1: "The sign is flipped.",
    2: "That is twice the right answer. Has a ½ been lost?",
    sympy.S.Half: "That is half the right answer. Has a 2 been lost?",
}


def as_numbers(answer: Any, shape: tuple[int, ...] | None = None) -> Array:
    if answer is ... or (isinstance(answer, list | tuple) and any(a is ... for a in answer)):
        raise Blank
    try:
        values = np.array(answer, dtype=float)
    except (TypeError, ValueError):
        raise Wrong(f"Numbers are wanted here, but the answer is {answer!r}.") from None
    if not np.isfinite(values).all():
        raise Wrong("The answer should be made of finite numbers.")
    if shape is not None and np.squeeze(values).shape != np.squeeze(np.empty(shape)).shape:
        wanted = f"the shape {shape}" if shape else "to be a single number"
        raise Wrong(f"The answer needs {wanted}, but its shape is {values.shape}.")
    return values if shape is None else values.reshape(shape)


def close(values: Any, expected: Any, tolerance: float = THREE_DIGITS) -> bool:
    expected = np.asarray(expected, dtype=float)
    return bool(np.allclose(values, expected, tolerance, 1e-8 * np.abs(expected).max()))


def numbers(answer: Any, right: Any, slips: Slips, otherwise: str) -> None:
    """Accept numbers that are right to about three digits."""
    values = as_numbers(answer, np.shape(right))
    if close(values, right, 0.03):
        otherwise = "That is close. If you rounded, give three digits or a fraction."
    _judge(lambda other: close(values, other), np.asarray(right, float), slips, otherwise)


def count(answer: Any, right: int, slips: Slips, otherwise: str) -> None:
    """Accept one whole number only."""
    value = as_numbers(answer, ())
    _judge(lambda other: bool(value == other), right, slips, otherwise)


def formula(answer: Any, right: Any, slips: Slips, otherwise: str, given: Sequence = ()) -> None:
    """Accept any expression that the symbolic layer can show to be equal."""
    expression = as_formula(answer, like=right)
    if stray := expression.free_symbols & {n, m}:
        otherwise = f"The index {min(map(str, stray))} is left outside any sum. Use total(..., m) "
        otherwise += "to sum over m, and total(...) to sum over n."
    _judge(lambda other: equal(expression, other, given), right, slips, otherwise)


def as_formula(answer: Any, like: sympy.Expr) -> sympy.Expr:
    """The answer in the symbols of `like`: a name is what counts, not its assumptions."""
    if answer is ...:
        raise Blank
    try:
        expression = sympy.sympify(answer, strict=True)
    except sympy.SympifyError:
        expression = None
    if not isinstance(expression, sympy.Expr):
        raise Wrong("Build one expression from the symbols, with no quotes and no equals sign.")
    ours = {symbol.name: symbol for symbol in like.free_symbols if type(symbol) is sympy.Symbol}
    plain = [symbol for symbol in expression.free_symbols if type(symbol) is sympy.Symbol]
    names = {symbol: ours.get(symbol.name, symbol) for symbol in plain}
    return expression.xreplace(names)


def equal(expression: sympy.Expr, other: sympy.Expr, given: Sequence = ()) -> bool:
    if not (expression - other).has(sympy.Indexed):
        return sympy.simplify(sympy.nsimplify(expression - other, rational=True)) == 0
    try:
        check(expression, other, given=given)
    except Refusal:
        raise
    except StepError:
        return False
    return True


def function(
    answer: Any, cases: Iterable[tuple], right: Callable, slips: Slips, otherwise: str
) -> None:
    """Try the student's function on inputs that they have not seen."""
    for case in cases:
        expected = np.asarray(right(*case), dtype=float)
        values = as_numbers(call(answer, *case), expected.shape)
        wrong = {diagnosis: slip(*case) for diagnosis, slip in slips.items()}
        _judge(lambda other, got=values: close(got, other, 1e-6), expected, wrong, otherwise)


def call(answer: Any, *inputs: Any) -> Any:
    if not callable(answer):
        raise Wrong("Hand in the function itself, without calling it.")
    try:
        result = answer(*copy.deepcopy(inputs))
    except Exception as error:
        raise Wrong(f"On new inputs your function raised {error!r}.") from None
    if result is ...:
        raise Blank
    if result is None:
        raise Wrong("Your function returned nothing. Is `return` missing?")
    return result


def _judge(matches: Callable[..., bool], right: Any, slips: Slips, otherwise: str) -> None:
    if matches(right):
        return
    general = {diagnosis: factor * right for factor, diagnosis in GENERAL_SLIPS.items()}
    for diagnosis, slip in {**slips, **general}.items():
        if matches(slip):
            raise Wrong(diagnosis)
    raise Wrong(otherwise)
