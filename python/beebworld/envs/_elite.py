"""Elite's task."""
import numpy as np
from gymnasium import spaces

from .._arguments import Path
from .._games import Games
from .._world import World, load
from ._task import ActionSet, Task, Tile


class EliteDuel(Task):
    """Destroy one hostile ship, alone in space. The seed selects its position."""

    def __init__(self, games: Games | Path | None = None, version: str = "cassette",
                 opponent: str = "sidewinder") -> None:
        self.start = load({"world": "elite", "version": version, "equipment": ["beam-laser"],
                           "ships": [{"type": opponent, "ai": 254, "missiles": 0}]}, games)
        self.actions = ActionSet(
            self.start, spaces.MultiDiscrete([3, 3, 3, 2]), ("", "roll-left", "roll-right"),
            ("", "climb", "dive"), ("", "faster", "slower"), ("", "fire"))

    def begin_episode(self, world: World, rng: np.random.Generator, goal: Tile | None) -> Tile:
        direction = rng.normal(size=3)
        position = direction / np.linalg.norm(direction) * rng.uniform(3000, 6000)
        world["ships[0].position"] = position.astype(int)
        world["bubble.random"] = rng.integers(0, 256, 4)
        world["bubble.counter"] = rng.integers(0, 256)
        return 0, 0
