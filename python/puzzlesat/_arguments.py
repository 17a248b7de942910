"""Python values as the words and texts that the library reads."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from . import _native

Given = tuple[str, str, str]
"""An argument's name (empty for the instance), how to take its text, and the text."""
Parameters = Mapping[str, Mapping[str, Any]]

_DESCRIPTIONS = json.loads(_native.descriptions())
PUZZLES: dict[str, dict[str, Any]] = {each["name"]: each for each in _DESCRIPTIONS["puzzles"]}


def by_name(parameters: Iterable[Mapping[str, Any]]) -> Parameters:
    return {parameter["name"]: parameter for parameter in parameters}


SETTINGS = by_name(_DESCRIPTIONS["settings"])
JOBS = by_name(_DESCRIPTIONS["jobs"])
KEYWORDS: dict[str, Parameters] = {
    name: {**SETTINGS, **by_name(job["parameters"]), "output": {"form": "path"}}
    for name, job in JOBS.items()
}
"""What each job takes."""


def is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def rows_of(value: Any) -> list[list[Any]]:
    """A 2D array as lists, with whole numbers as integers."""
    array = np.asarray(value)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"expected a 2D array, not one of shape {array.shape}")
    if array.dtype.kind in "bf":
        if not (np.isfinite(array).all() and (array == np.floor(array.astype(float))).all()):
            raise ValueError("the array must hold whole numbers")
        array = array.astype(np.int64)
    rows: list[list[Any]] = array.tolist()
    return rows


def drawn(value: Any) -> str:
    """A 0/1 array as a drawing such as XXX/X.X."""
    rows = rows_of(value)
    if any(cell not in (0, 1) for row in rows for cell in row):
        raise ValueError("a drawn shape holds only 0 and 1")
    return "/".join("".join("X" if cell else "." for cell in row) for row in rows)


def source(name: str, value: Any) -> Given:
    """A file, a text, or a 2D array as the text of its rows."""
    if isinstance(value, os.PathLike):
        return (
            name,
            "path",
            os.path.join(".", os.fspath(value)) if str(value) == "-" else str(value),
        )
    if isinstance(value, str):
        return name, "text" if "\n" in value else "path", value
    if is_sequence(value):
        return name, "text", "\n".join([" ".join(map(str, row)) for row in rows_of(value)])
    return name, "word", word(value)


def word(value: Any, form: str = "") -> str:
    """One value in the form that its flag takes. Rows and columns count from 1 there."""
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise ValueError(f"{value} must rise in steps of 1")
        return f"{value.start}..{value.stop - 1}"
    if not is_sequence(value):
        return str(value)
    if any(map(is_sequence, value)):
        return drawn(value)
    if form == "R,C":
        if not all(isinstance(index, int | np.integer) and index >= 0 for index in value):
            raise ValueError(f"{value} is no square; give a row and a column, from 0")
        return ",".join(str(index + 1) for index in value)
    return ("," if "," in form else ".." if ".." in form else "x").join(map(str, value))


def _values(value: Any, parameter: Mapping[str, Any]) -> Iterator[str]:
    """The words of a keyword: several where a list is given for a flag that repeats."""
    form = parameter.get("form", "")
    if isinstance(value, Mapping):
        yield from (f"{key}={word(each, form)}" for key, each in value.items())
    elif value is True:
        yield parameter.get("implied") or ""
    elif parameter.get("repeats") and is_sequence(value) and not _is_one(value, form):
        yield from (word(each, form) for each in value)
    else:
        yield word(value, form)


def _is_one(value: Any, form: str) -> bool:
    """Whether a sequence is one pair or one drawing, and not a list of values."""
    is_size = "x" in form or form == "BIN"
    if is_size and len(value) and all(isinstance(row, list | np.ndarray) for row in value):
        return all(cell in (0, 1) for row in value for cell in row)
    numbers = len(value) > 0 and not any(is_sequence(v) or isinstance(v, str) for v in value)
    return numbers and (is_size or "," in form)


def given(keywords: Mapping[str, Any], parameters: Parameters = SETTINGS) -> list[Given]:
    """Keywords as flags. None and False leave a flag out."""
    arguments: list[Given] = []
    for keyword, value in keywords.items():
        name = keyword.replace("_", "-")
        parameter = parameters.get(name, {})
        if isinstance(value, np.bool_):
            value = bool(value)
        if value is None or value is False:
            continue
        if parameter.get("form") == "switch" and value is not True:
            raise ValueError(f"{keyword} is True or False, not {value!r}")
        if parameter.get("form") == "file":
            arguments.append(source(name, value))
        elif parameter.get("form") == "path":
            arguments.append((name, "path", str(value)))
        else:
            arguments.extend((name, "word", each) for each in _values(value, parameter))
    return arguments
