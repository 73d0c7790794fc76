"""The interface of a task: its actions, and how an episode starts. The extension has its scores
and features, under the name of its class."""
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from .._error import Error
from .._world import World

Array = NDArray[Any]
Tile = tuple[int, int]


def check_option_names(options: Mapping[str, Any], *valid_names: str) -> None:
    for name in options:
        if name not in valid_names:
            raise Error(f"unknown reset option {name!r}; this task has "
                        f"{', '.join(valid_names) or 'none'}", key=str(name))


class ActionSet:
    """Each of `dimensions` lists alternatives, each of which is key names separated by spaces."""

    def __init__(self, world: World, space: Space[Any], *dimensions: Sequence[str]) -> None:
        self.space = space
        self._masks = [np.array([world.key_mask(keys.split()) for keys in dimension])
                       for dimension in dimensions]
        self._meanings = [[keys.replace(" ", "").replace("-", "_").upper() or "NOOP"
                           for keys in dimension] for dimension in dimensions]

    @classmethod
    def from_choices(cls, world: World, choices: Sequence[str]) -> "ActionSet":
        return cls(world, spaces.Discrete(len(choices)), choices)

    @classmethod
    def from_all_keys(cls, world: World) -> "ActionSet":
        return cls(world, spaces.MultiBinary(len(world.key_names)),
                   *(("", name) for name in world.key_names))

    def get_meanings(self) -> list[Any]:
        if isinstance(self.space, spaces.Discrete):
            return list(self._meanings[0])
        if isinstance(self.space, spaces.MultiBinary):
            return [pressed for _, pressed in self._meanings]
        return [list(meanings) for meanings in self._meanings]

    def get_key_masks(self, actions: Array) -> Array:
        if isinstance(self.space, spaces.MultiBinary):
            return np.asarray(actions.astype(np.int64) @ (1 << np.arange(len(self._masks))))
        columns = actions.reshape(len(actions), -1).T
        return np.asarray(sum(masks.take(column) for masks, column in zip(self._masks, columns)))


class LevelTables(NamedTuple):
    """What the extension needs of Exile's level; see task_settings."""

    solid_counts: bytes = b""
    door_sites: bytes = b""
    first_scored_row: int = 0


class Task(ABC):
    start: World
    actions: ActionSet
    level_tables = LevelTables()

    def parse_options(self, options: Mapping[str, Any]) -> Tile | None:
        """Returns the goal that a reset's `options` select. Raises Error if one is unknown."""
        check_option_names(options)
        return None

    @abstractmethod
    def begin_episode(self, world: World, rng: np.random.Generator, goal: Tile | None) -> Tile:
        """Randomises `world`, a copy of `start`. Returns the goal, choosing one if it is None."""
