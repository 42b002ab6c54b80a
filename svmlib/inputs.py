"""Turn what users pass into clean arrays and numbers, or say what is wrong with it."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]

MAX_BYTES = 2 * 10**9


def positive_number(value: Any, name: str, *, allow_inf: bool = False) -> float:
    infinite = isinstance(value, Real) and value == math.inf
    if not ((_is_finite_number(value) and float(value) > 0) or (allow_inf and infinite)):
        kind = "a positive number or math.inf" if allow_inf else "a positive, finite number"
        raise ValueError(f"{name} must be {kind}, not {value!r}.")
    return float(value)


def finite_number(value: Any, name: str) -> float:
    if not _is_finite_number(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    return float(value)


def whole_number(value: Any, name: str, *, least: int) -> int:
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def column_names(X: Any) -> tuple[Any, ...] | None:
    return tuple(X.columns) if hasattr(X, "columns") else None


def as_points(X: Any) -> Array:
    """X as a finite float64 matrix with one row per point."""
    names = column_names(X)
    if 8 * math.prod(getattr(X, "shape", ())) > MAX_BYTES:
        raise ValueError(
            f"X has shape {X.shape}, which as a dense array is over the limit of 2 GB. "
            "Use fewer rows or fewer features."
        )
    table = X.toarray() if scipy.sparse.issparse(X) else _as_array(X, "X")
    if table.ndim != 2 or table.size == 0:
        raise ValueError(
            f"X must have one row per point and one column per feature, but its shape is "
            f"{table.shape}." + (" Use X.reshape(-1, 1) for a single feature." * (table.ndim == 1))
        )
    return _as_finite(table, "X", names)


def as_weights(sample_weight: Any, rows: int) -> Array:
    if sample_weight is None:
        return np.ones(rows)
    weights = _as_finite(_one_per_row(sample_weight, "sample_weight", rows), "sample_weight")
    if weights.min() < 0:
        raise ValueError(f"sample_weight is negative in row {weights.argmin()}. Use 0 or more.")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row. Give both classes some weight.")
    return weights


def as_bounds(C: float, weights: Array) -> Array:
    """C · weight for the rows that have weight. Overflow must not pass for a hard margin."""
    rows = np.flatnonzero(weights)
    with np.errstate(over="ignore", under="ignore"):
        upper = C * weights[rows]
    lost = (upper == 0) | np.isinf(upper)
    if math.isfinite(C) and lost.any():
        raise ValueError(
            f"C · sample_weight is beyond double precision in row {rows[lost.argmax()]}. "
            "Bring C or the weights nearer to 1."
        )
    return upper


def as_signs(y: Any, weights: Array) -> tuple[Array, NDArray[Any]]:
    """The labels as ±1, and the two classes in sort order. Rows of weight 0 name no class."""
    labels = _one_per_row(y, "y", len(weights))
    if labels.dtype.kind == "f":
        _as_finite(labels, "y")
    elif labels.dtype.kind in "OU":
        entries = np.asarray(y, dtype=object).ravel()
        for row, label in enumerate(entries):
            if not isinstance(label, str | bytes) and not _is_finite_number(label):
                raise ValueError(f"y has {label!r} in row {row}. Fill it in, or drop the row.")
            if isinstance(label, str) != isinstance(entries[0], str):
                raise ValueError(f"y mixes text and numbers, first in row {row}. Use one kind.")
    classes = np.unique(labels[weights > 0])
    if len(classes) == 1:
        among = "" if weights.all() else " among the rows whose sample_weight is not zero"
        raise ValueError(f"y has one class{among}, {classes.tolist()[0]!r}. An SVM needs two.")
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes, starting {classes[:3].tolist()}, and an SVM separates "
            "two. For more, put SVMClassifier inside scikit-learn's OneVsOneClassifier."
        )
    return np.where(labels == classes[1], 1.0, -1.0), classes


def _as_array(values: Any, name: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(values) and np.ma.is_masked(values):
        row = np.atleast_1d(values.mask).nonzero()[0][0]
        raise ValueError(f"{name} has a masked entry in row {row}. Fill it in, or drop the row.")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths.") from error
    # One string in a list turns every entry into text, which would hide the culprit.
    return np.asarray(values, dtype=object) if name != "y" and array.dtype.kind in "SU" else array


def _one_per_row(values: Any, name: str, rows: int) -> NDArray[Any]:
    array = _as_array(values, name)
    if array.shape not in [(rows,), (rows, 1)]:
        raise ValueError(
            f"{name} must have one entry for each of the {rows} rows of X, but its shape is "
            f"{array.shape}."
        )
    return array.ravel()


def _is_finite_number(value: Any) -> bool:
    try:
        return isinstance(value, Real | np.bool_) and math.isfinite(value)
    except OverflowError:  # an integer beyond double precision
        return False


def _as_finite(array: NDArray[Any], name: str, columns: tuple[Any, ...] | None = None) -> Array:
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}.")
    is_finite = np.vectorize(_is_finite_number) if array.dtype.kind == "O" else np.isfinite
    finite = is_finite(array)
    if not finite.all():
        index = np.unravel_index(finite.argmin(), array.shape)
        value, place = array.item(index), f"row {index[0]}"
        if array.ndim == 2:
            place += f", column {columns[index[1]]!r}" if columns else f", column {index[1]}"
        if isinstance(value, str):
            raise ValueError(f"{name} has the text {value!r} in {place}. Encode it as a number.")
        found = "NaN" if str(value) == "nan" else repr(value)
        raise ValueError(f"{name} has {found} in {place}. Put a finite number, or drop the row.")
    return np.ascontiguousarray(array, dtype=np.float64)
