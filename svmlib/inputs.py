"""Turn labels, targets and weights into clean numbers, or say what is wrong with them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmlib.arrays import Array
from svmlib.settings import is_finite_number

EXACT = 2**53  # double precision holds every whole number up to here


def as_numbers(values: Any, name: str, rows: int) -> Array:
    return as_finite(_one_per_row(values, name, rows), name)


def as_weights(sample_weight: Any, rows: int) -> Array:
    if sample_weight is None:
        return np.ones(rows)
    weights = as_numbers(sample_weight, "sample_weight", rows)
    if weights.min() < 0:
        raise ValueError(f"sample_weight is negative in row {weights.argmin()}. Use 0 or more.")
    if not weights.any():
        raise ValueError("sample_weight is zero in every row. Give some rows weight.")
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
        as_finite(labels, "y")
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
            "two. For more, use svmlib.estimator.SVMClassifier."
        )
    return np.where(labels == classes[1], 1.0, -1.0), classes


def as_array(values: Any, name: str, first_row: int = 0) -> NDArray[Any]:
    """An array of the very same values. NumPy by itself drops masks and rounds whole numbers."""
    if isinstance(values, list | tuple) or np.ma.is_masked(values):
        for row, entry in enumerate(values if np.iterable(values) else [values], first_row):
            if isinstance(entry, np.ma.MaskedArray) and np.ma.is_masked(entry):
                raise ValueError(
                    f"{name} has a masked entry in row {row}. Fill it in, or drop the row."
                )
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} has rows of different lengths.") from error
    if array.dtype.kind == "f" and not isinstance(values, np.ndarray) and _is_huge(array).any():
        entries = values.astype(object) if hasattr(values, "iloc") else values
        require_exact(np.asarray(entries, dtype=object), name, first_row)
    # One string in a list turns every entry into text, which would hide the culprit.
    return np.asarray(values, dtype=object) if name != "y" and array.dtype.kind in "SU" else array


def require_exact(array: NDArray[Any], name: str, first_row: int = 0) -> None:
    """Refuse a whole number that double precision would turn into another one."""
    if array.ndim == 0 or array.dtype.kind not in "iufO" or array.dtype == float:
        return
    for index in np.argwhere(_is_huge(array)):
        if int(value := array[tuple(index)]) != int(float(value)):
            raise ValueError(
                f"{name} has {value} in row {first_row + index[0]}, which float64 would change to "
                f"{float(value):.0f}. Subtract an offset, or round it yourself with astype(float)."
            )


def _is_huge(array: NDArray[Any]) -> NDArray[np.bool_]:
    if array.dtype.kind == "O":
        array = np.vectorize(lambda v: v if _is_finite_number(v) else 0, otypes=[float])(array)
    elif array.min(initial=0) > -EXACT and array.max(initial=0) < EXACT:
        return np.array(False)  # without a copy of what may be a great many rows
    sizes = np.abs(array.astype(float, copy=False))
    return (sizes >= EXACT) & (sizes < math.inf)


def _one_per_row(values: Any, name: str, rows: int) -> NDArray[Any]:
    array = as_array(values, name)
    if array.shape not in [(rows,), (rows, 1)]:
        raise ValueError(
            f"{name} must have one entry for each of the {rows} rows of X, but its shape is "
            f"{array.shape}."
        )
    return array.ravel()


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, np.bool_) or is_finite_number(value)


def as_finite(
    array: NDArray[Any], name: str, columns: tuple[Any, ...] | None = None, first_row: int = 0
) -> Array:
    if array.dtype.kind not in "biufO":
        raise ValueError(f"{name} must hold real numbers, not {array.dtype}.")
    is_finite = np.vectorize(_is_finite_number) if array.dtype.kind == "O" else np.isfinite
    finite = is_finite(array)
    if not finite.all():
        index = np.unravel_index(finite.argmin(), array.shape)
        value = array.item(index)
        place = f"row {first_row + index[0]}"
        if array.ndim == 2:
            place += f", column {columns[index[1]]!r}" if columns else f", column {index[1]}"
        if isinstance(value, str):
            raise ValueError(f"{name} has the text {value!r} in {place}. Encode it as a number.")
        found = "NaN" if str(value) == "nan" else repr(value)
        raise ValueError(f"{name} has {found} in {place}. Put a finite number, or drop the row.")
    require_exact(array, name, first_row)
    return np.ascontiguousarray(array, dtype=np.float64)
