"""The sound of a world."""
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import to_integer
from ._world import World


class Audio:
    """Receives the sound of each later tick of a world, starting from silence.

    A world has one at most, so an earlier one receives no more ticks. A copy of it has none.
    """

    def __init__(self, world: World, sample_rate: int = 48000) -> None:
        self._sample_rate = to_integer(sample_rate, "sample_rate")
        if not 0 <= self._sample_rate < 1 << 32:
            raise ValueError(f"sample_rate is {sample_rate}; expected 8000 to 192000")
        self._handle = _core.open_audio(world, self._sample_rate)

    @property
    def sample_rate(self) -> int:
        return self._sample_rate

    @property
    def is_original(self) -> bool:
        """Whether the sounds are those of the user's game, and not the built-in ones."""
        return _core.describe_audio(self._handle)[1]

    def read(self, max_count: int | None = None) -> NDArray[np.int16]:
        """Returns the mono samples that have not been read, or the first `max_count` of them."""
        count = _core.describe_audio(self._handle)[0]
        if max_count is not None:
            if to_integer(max_count, "max_count") < 0:
                raise ValueError(f"max_count is {max_count}; expected 0 or more")
            count = min(count, max_count)
        samples = np.empty(count, np.int16)
        return samples[:_core.read_audio(self._handle, samples)]

    def reset(self) -> None:
        """Discards the unread samples, and stops every sound."""
        _core.reset_audio(self._handle)
