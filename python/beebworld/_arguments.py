"""Checks for arguments that Python would otherwise coerce to something unintended."""
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np

Path = str | os.PathLike[str]
Bytes = bytes | bytearray | memoryview
BYTES_TYPES = bytes, bytearray, memoryview


def to_names(value: object, parameter: str) -> list[str]:
    """Returns `value`, which is a name or an iterable of names, as a list.

    A mapping raises TypeError, because iterating over it would ignore its values.
    """
    if isinstance(value, str):
        return [value]
    if isinstance(value, (Mapping, *BYTES_TYPES)) or not isinstance(value, Iterable):
        raise TypeError(f"{parameter} is {value!r}; expected a name or a list of names")
    names = list(value)
    for index, name in enumerate(names):
        if not isinstance(name, str):
            raise TypeError(f"{parameter}[{index}] is {name!r}; expected a name")
    return names


def is_integer(value: object) -> bool:
    """Returns whether `value` is an integer scalar. A boolean is not."""
    if isinstance(value, np.ndarray):
        return value.ndim == 0 and value.dtype.kind in "iu"
    return not isinstance(value, (bool, np.bool_)) and isinstance(value, SupportsIndex)


def to_integer(value: Any, parameter: str) -> int:
    if not is_integer(value):
        raise TypeError(f"{parameter} is {value!r}; expected an integer")
    return operator.index(value)
