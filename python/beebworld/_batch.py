"""Many worlds of one form, ticked together."""
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _fields
from ._arguments import BYTES_TYPES, is_integer, to_integer
from ._error import Error
from ._world import Json, Keys, World

# Python handles signals only between calls of the extension, so a long run is split into chunks
# of about a tenth of a second. The minimum keeps a world in the cache for several ticks.
_WORLD_TICKS_PER_CHUNK, _MIN_CHUNK_TICKS = 100_000, 8
CORE_COUNT = (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity")
              else os.cpu_count() or 1)


class Batch:
    """`Batch(world, 100)` holds 100 copies of `world`. `Batch(worlds)` holds `worlds` uncopied.

    `batch[3]` is a world, and `batch["objects[0].x"]` is an array with a row for each world.
    `threads` is the maximum thread count, by default the number of cores.
    """

    def __init__(self, worlds: World | Iterable[World], count: int | None = None, *,
                 threads: int | None = None) -> None:
        if isinstance(worlds, World) != (count is not None):
            raise TypeError("expected Batch(world, count) or Batch(worlds)")
        self.worlds = tuple((worlds.copy() for _ in range(to_integer(count, "count")))
                            if isinstance(worlds, World) else worlds)
        if len({world.form for world in self.worlds}) != 1:
            raise Error("a batch needs at least one world, and all of one form", key="worlds")
        if len(set(self.worlds)) != len(self.worlds):
            raise Error("a batch cannot hold the same world twice; use copy()", key="worlds")
        if threads is not None and to_integer(threads, "threads") < 1:
            raise Error(f"threads is {threads}; expected 1 or more", key="threads")
        self.threads = threads
        self._key_count = len(self.worlds[0].key_names)

    def _to_masks(self, keys: Any) -> NDArray[np.int64]:
        world_count = len(self.worlds)
        if type(keys) is np.ndarray and keys.dtype == np.int64 and keys.shape == (world_count,):
            return np.ascontiguousarray(keys)
        is_array_like = hasattr(keys, "shape") or (isinstance(keys, Sequence)
                                                   and not isinstance(keys, BYTES_TYPES))
        if not is_array_like:
            return np.full(world_count, self.worlds[0].key_mask(keys), np.int64)
        try:
            array = np.asarray(keys)
        except ValueError:  # rows of different lengths
            array = np.asarray(keys, object)
        kind = array.dtype.kind
        if kind in "iu" and array.shape == (world_count,):
            return array.astype(np.int64)
        if kind in "biu" and array.shape == (world_count, self._key_count):
            return np.asarray((array != 0) @ (1 << np.arange(self._key_count)), np.int64)
        if array.ndim == 0 or array.shape == (0,) or (kind == "U" and array.ndim == 1):
            return np.full(world_count, self.worlds[0].key_mask(keys), np.int64)
        raise Error(f"keys is {array.dtype} of shape {array.shape}; expected {world_count} masks, "
                    f"{world_count} rows of {self._key_count} booleans, or one mask or list of "
                    "names for all worlds", key="keys")

    def tick(self, ticks: int = 1, keys: ArrayLike | Keys = 0, *,
             events: bool = False) -> list[list[Json]]:
        """Ticks every world, on several threads and with the GIL released.

        `keys` has a mask for each world (see `World.key_mask`), or a row of booleans in the order
        of `World.key_names`. With `events`, returns a list of events for each world. After a
        KeyboardInterrupt, all worlds that have not ended have run the same number of ticks.
        """
        if not (type(ticks) is int or is_integer(ticks)) or not 0 <= ticks <= _core.MAX_TICKS:
            raise Error(f"ticks is {ticks!r}; expected an integer from 0 to {_core.MAX_TICKS}, "
                        "with keys as the second argument", key="ticks")
        ticks, masks, threads = int(ticks), self._to_masks(keys), self.threads or CORE_COUNT
        if ticks <= _MIN_CHUNK_TICKS:
            return _core.tick_worlds(self.worlds, masks, ticks, threads, events)
        chunk_ticks = max(_MIN_CHUNK_TICKS, _WORLD_TICKS_PER_CHUNK // len(self.worlds))
        results = _core.tick_worlds(self.worlds, masks, min(ticks, chunk_ticks), threads, events)
        for first_tick in range(chunk_ticks, ticks, chunk_ticks):
            if all(world.over for world in self.worlds):
                break
            chunk_results = _core.tick_worlds(
                self.worlds, masks, min(ticks - first_tick, chunk_ticks), threads, events)
            for result, chunk_events in zip(results, chunk_results):
                result += ({**event, "tick": first_tick + event["tick"]} for event in chunk_events)
        return results

    @overload
    def __getitem__(self, key: str) -> NDArray[np.int64]: ...

    @overload
    def __getitem__(self, key: SupportsIndex) -> World: ...

    def __getitem__(self, key: str | SupportsIndex) -> Any:
        return _fields.read_array(self.worlds, key) if isinstance(key, str) else self.worlds[key]

    @property
    def over(self) -> NDArray[np.bool_]:
        """For each world, whether its run has ended."""
        return np.array([world.over for world in self.worlds])

    def __len__(self) -> int:
        return len(self.worlds)

    def __iter__(self) -> Iterator[World]:
        return iter(self.worlds)

    def __repr__(self) -> str:
        return f"<Batch: {len(self)} of {self.worlds[0].form}>"
