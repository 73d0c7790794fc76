"""Pictures of a world."""
import math
import os
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Path, to_integer, to_names
from ._error import Error

AUTOMATIC_CENTRE = math.nan, math.nan


class Picture:
    """An image, which a notebook displays and which NumPy and Matplotlib accept as an array."""

    def __init__(self, pixels: bytes, width: int) -> None:
        self._pixels = pixels
        self.width = width
        self.height = len(pixels) // width

    def rgb(self) -> NDArray[np.uint8]:
        """Returns the rows of pixels from the top, each pixel as red, green and blue."""
        return np.ndarray((self.height, self.width, 3), np.uint8,
                          _core.pixels_to_rgb(self._pixels, self.width))

    def png(self) -> bytes:
        return _core.pixels_to_png(self._pixels, self.width)

    def save(self, path: Path) -> None:
        """Writes a PNG file. Raises Error if `path` is an existing file of another kind."""
        _core.write_output(os.fsencode(path), _core.OUTPUT_PNG, self.png())

    def __array__(self, dtype: None = None, copy: bool | None = None) -> NDArray[np.uint8]:
        return self.rgb()

    def _repr_png_(self) -> bytes:
        return self.png()

    def __repr__(self) -> str:
        return f"<Picture: {self.width} by {self.height}>"


def _to_overlay_mask(overlays: Iterable[str]) -> int:
    valid_names = _core.list_overlay_names()
    names = set(to_names(overlays, "overlays"))
    for name in sorted(names.difference(valid_names)):
        raise Error(f'unknown overlay "{name}"; expected one of: {", ".join(valid_names)}',
                    key="overlays")
    return sum(1 << valid_names.index(name) for name in names)


def draw_picture(world: _core.World, is_map: bool, overlays: Iterable[str], follow: int | None,
                 size: tuple[int | None, int | None], centre: tuple[float, float] | None,
                 zoom: float | None) -> Picture:
    limit = _core.MAX_PICTURE_SIDE
    for parameter, pixels in zip(("width", "height"), size):
        if pixels is not None and not 1 <= to_integer(pixels, parameter) <= limit:
            raise Error(f"{parameter} is {pixels}; expected 1 to {limit} pixels", key=parameter)
    if zoom is not None and not 0 < zoom <= limit:
        raise Error(f"zoom is {zoom}; expected pixels per tile, above 0 and up to {limit}",
                    key="zoom")
    if follow is not None and world.type_in(to_integer(follow, "follow")) is None:
        raise Error(f"follow is {follow}, but that slot is empty", key="follow")
    return Picture(*_core.draw_pixels(
        world, is_map, _to_overlay_mask(overlays), -1 if follow is None else follow,
        (size[0] or 0, size[1] or 0), AUTOMATIC_CENTRE if centre is None else centre,
        zoom or 0))
