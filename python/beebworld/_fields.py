"""Field descriptions, and array access by a path whose omitted indexes select all values."""
import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._error import Error


class Field(NamedTuple):
    """A row of `beebworld types --fields`, for the path `group[i].name[j]`."""

    group: str
    name: str
    meaning: str
    original: str
    """The original's name or address for the field."""
    min: int
    max: int
    shape: tuple[int, ...]
    """The element count of each index that the field has."""
    names: tuple[str, ...]
    """The names of its values or bits, if it has any."""


class Selection(NamedTuple):
    """The elements of one field that a path selects."""

    block: tuple[int, int, int, int, int]
    """The field's number, then the first value and the count of each index."""
    shape: tuple[int, ...]


_get_descriptors = functools.cache(_core.describe_fields)


@functools.cache
def list_fields(form: int) -> tuple[Field, ...]:
    return tuple(Field(*row[:6], tuple(limit for limit in row[6:8] if limit), tuple(row[8]))
                 for row in _get_descriptors(form))


@functools.lru_cache(maxsize=1024)
def select_elements(form: int, path: str) -> Selection:
    number, i, i_count, j, j_count = _core.find_field_range(form, path)
    return Selection((number, i, i_count or 1, j, j_count or 1),
                     tuple(count for count in (i_count, j_count) if count))


def read_array(worlds: tuple[_core.World, ...], path: str) -> NDArray[np.int64]:
    block, shape = select_elements(worlds[0]._form, path)
    return np.ndarray((len(worlds), *shape), np.int64, _core.gather_elements(worlds, block))


def create_view(world: Any, path: str) -> NDArray[Any]:
    (number, i, row_count, j, column_count), shape = select_elements(world._form, path)
    offset, stride, dtype = _get_descriptors(world._form)[number][-1]
    if dtype is None:
        raise Error(f"{path} is not stored as a native integer, so it has no view; "
                    f'world["{path}"] gives a copy', code="unsupported", key=path)
    size = np.dtype(dtype).itemsize
    block: NDArray[Any] = np.ndarray((row_count, column_count), dtype, world,
                                     offset + i * stride + j * size, (stride, size))
    return block.reshape(shape)


def format_path(form: int, number: int, i: int, j: int) -> str:
    group, name, *_, i_count, j_count, _, _ = _get_descriptors(form)[number]
    return f"{group}[{i if i_count else ''}].{name}[{j if j_count else ''}]".replace("[]", "")
