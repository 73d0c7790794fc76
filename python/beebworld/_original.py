"""Reading and comparing the state of the original game as it runs in an emulator."""
from . import _core
from ._arguments import Bytes
from ._world import World, reload_state


class Original:
    """The user's copy of the game that a world runs on.

    `memory` is the 64 KB that the 6502 sees at the top of that game's main loop.
    """

    def __init__(self, world: World) -> None:
        self._world = world.copy()  # also keeps the games alive
        self._handle = _core.open_original(world)

    def address(self, address: int, is_code: bool = True) -> int | None:
        """Maps `address` in the reference release to this build. None if it is unknown."""
        return _core.map_address(self._handle, address, is_code) or None

    def world(self, memory: Bytes) -> World:
        """Returns a new world with the state in `memory`. Raises Error if that is not in play."""
        world = self._world.copy()
        _core.read_memory(self._handle, world, memory)
        return reload_state(world)

    def difference(self, memory: Bytes, world: World) -> str | None:
        """Describes the first field that differs between `memory` and `world`, or returns None."""
        return _core.compare_state(self._handle, world, memory)

    def view_difference(self, memory: Bytes, world: World) -> str | None:
        """The same for the pixels of Elite's space view. The Master's screen must be paged in."""
        return _core.compare_view(self._handle, world, memory)
