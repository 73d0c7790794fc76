"""Exile's tasks."""
from collections.abc import Mapping
from typing import Any

import numpy as np

from .._arguments import Path, is_integer
from .._error import Error
from .._games import Games
from .._world import World, load, play_exile
from ._task import ActionSet, Task, Tile, check_option_names
from ._terrain import Terrain, read_level_tables

Scene = Path | Mapping[str, Any]
MOVES = ("", "left", "right", "up", "up left", "up right", "down", "down left", "down right")
FRACTIONS_PER_TILE = 256


def _load_start(games: Games | Path | None, scene: Scene | None) -> World:
    start = play_exile(games) if scene is None else load(scene, games)
    if start.form != "exile-game":
        raise Error(f"this task needs a scene of Exile's whole game, not {start.form}", key="scene")
    return start


def _parse_target(target: Any) -> Tile | None:
    if target is None:
        return None
    if np.shape(target) != (2,) or not all(is_integer(n) and 0 <= n < 256 for n in target):
        raise Error(f"target is {target!r}; expected a tile's column and row, as integers from 0 "
                    "to 255", key="target")
    return int(target[0]), int(target[1])


def _get_tile(world: World) -> Tile:
    return world["objects[0].x"] // FRACTIONS_PER_TILE, world["objects[0].y"] // FRACTIONS_PER_TILE


class ExileFlight(Task):
    """Fly the suit to a tile. The seed selects one that a short random flight has reached."""

    def __init__(self, games: Games | Path | None = None, scene: Scene | None = None,
                 target: tuple[int, int] | None = None) -> None:
        self.start = _load_start(games, scene)
        self.target = _parse_target(target)
        self.actions = ActionSet.from_choices(self.start, MOVES)

    def parse_options(self, options: Mapping[str, Any]) -> Tile | None:
        check_option_names(options, "target")
        return _parse_target(options.get("target"))

    def begin_episode(self, world: World, rng: np.random.Generator, goal: Tile | None) -> Tile:
        world["world.random"] = rng.integers(0, 256, 4)
        return goal or self.target or self._choose_target(world, rng)

    def _choose_target(self, world: World, rng: np.random.Generator) -> Tile:
        trial_world = world.copy()
        tiles = [_get_tile(trial_world)]
        for keys in rng.choice(self.actions.get_key_masks(np.arange(1, 6)), 10):
            trial_world.tick(12, keys)
            tiles.append(_get_tile(trial_world))
        return max(tiles, key=lambda tile: float(np.hypot(*np.subtract(tile, tiles[0]))))


class ExileCaveFlight(ExileFlight):
    """Fly the suit between two tiles of the caves, both of which the seed selects."""

    MIN_DISTANCE, MAX_PATH_LENGTH = 8, 24  # in tiles

    def __init__(self, games: Games | Path | None = None, scene: Scene | None = None,
                 target: tuple[int, int] | None = None) -> None:
        super().__init__(games, scene, target)
        self.level_tables = read_level_tables(self.start)
        self.terrain = Terrain(self.start, self.level_tables.solid_counts)

    def _choose_target(self, world: World, rng: np.random.Generator) -> Tile:
        """Also moves the player to the tile that the flight starts from."""
        (x, y), target = self.terrain.choose_tile_pair(rng, self.MIN_DISTANCE, self.MAX_PATH_LENGTH)
        world.step({"set": {"objects[0].x": x * FRACTIONS_PER_TILE + 0x50, "objects[0].vx": 0,
                            "objects[0].y": y * FRACTIONS_PER_TILE + 0x20, "objects[0].vy": 0}})
        world.tick(1)  # the view moves to the player
        return target


class ExileGame(Task):
    """Play the whole game. Each kind of progress is rewarded once in an episode."""

    def __init__(self, games: Games | Path | None = None, scene: Scene | None = None) -> None:
        self.start = _load_start(games, scene)
        self.level_tables = read_level_tables(self.start)
        names = self.start.key_names
        other_keys = [name for name in names if name not in (*MOVES, "boost", "shift")]
        self.actions = ActionSet.from_choices(self.start, [
            *MOVES, *(f"{move} boost" for move in MOVES[1:]), *other_keys,
            *(f"shift {name}" for name in names if name.startswith("weapon-"))])

    def begin_episode(self, world: World, rng: np.random.Generator, goal: Tile | None) -> Tile:
        """The start is left as it is, so that an episode can be exported to an emulator."""
        if world.ticks == 0:
            world.tick(1)  # the original reads no keys before its first pass
        return 0, 0
