"""Exile's map: the tables that the tasks read, and paths through open tiles."""
from collections.abc import Iterator

import numpy as np

from .. import _core
from .._error import Error
from .._world import World
from ._task import LevelTables, Tile

MAP_SIDE, CELLS_PER_TILE = 256, 2
SURFACE_ROW = 0x4f
MAX_START_ATTEMPTS = 1000


def read_level_tables(world: World) -> LevelTables:
    fixtures = world.read_level().fixtures
    return LevelTables(_core.measure_solid_ground(world),
                       bytes({door.site for door in fixtures if door.kind == "door"}),
                       min([SURFACE_ROW, *(fixture.y for fixture in fixtures)]))


class Terrain:
    """A passable tile has no solid ground, and no fixture such as a door or wind."""

    def __init__(self, world: World, solid_counts: bytes) -> None:
        cells = np.frombuffer(solid_counts, np.uint8).reshape((MAP_SIDE, CELLS_PER_TILE) * 2)
        is_passable = ~cells.any(axis=(1, 3))
        is_passable[:SURFACE_ROW] = False
        for fixture in world.read_level().fixtures:
            is_passable[fixture.y, fixture.x] = False
        self._start_tiles: list[Tile] = [(x, y) for y, x in np.argwhere(is_passable).tolist()]
        self._passable_tiles = set(self._start_tiles)

    def iterate_frontiers(self, start: Tile) -> Iterator[list[Tile]]:
        """Yields the passable tiles that are 0, 1, 2 and so on steps from `start`."""
        frontier, visited = [start], {start}
        while frontier:
            yield frontier
            frontier = list(dict.fromkeys(
                tile for x, y in frontier
                for tile in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
                if tile in self._passable_tiles and tile not in visited))
            visited.update(frontier)

    def choose_tile_pair(self, rng: np.random.Generator, min_distance: int,
                         max_path_length: int) -> tuple[Tile, Tile]:
        """Returns two tiles that passable tiles connect. The second is at least `min_distance`
        columns from the first, and above it, so that a fall cannot reach it."""
        for _ in range(MAX_START_ATTEMPTS if self._start_tiles else 0):
            x, y = start = self._start_tiles[rng.integers(len(self._start_tiles))]
            ends = [tile for _, frontier in zip(range(max_path_length + 1),
                                                self.iterate_frontiers(start))
                    for tile in frontier if abs(tile[0] - x) >= min_distance and tile[1] < y]
            if ends:
                return start, ends[rng.integers(len(ends))]
        raise Error(f"the level has no open cave that is {min_distance} tiles long", key="scene")
