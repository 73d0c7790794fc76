"""An episode of a task in each world of a batch."""
from typing import Any

import numpy as np
from gymnasium import spaces

from .. import _core
from .._arguments import to_integer
from .._batch import CORE_COUNT, Batch
from .._error import Error
from ._elite import EliteDuel
from ._exile import ExileCaveFlight, ExileFlight, ExileGame
from ._task import ActionSet, Array, Task, Tile

TASKS: dict[str, type[Task]] = {
    task.__name__: task for task in (ExileFlight, ExileCaveFlight, ExileGame, EliteDuel)}
OBSERVATION_TYPES = ("features", "rgb", "grayscale")
STEP_RESULT = np.dtype([("previous_score", float), ("score", float), ("has_ended", bool),
                        ("has_won", bool)], align=True)


class Episodes:
    def __init__(self, task: str, world_count: int, threads: int | None, is_rendered: bool, *,
                 ticks_per_step: int, obs_type: str = "features",
                 repeat_action_probability: float = 0, full_action_space: bool = False,
                 **task_options: Any) -> None:
        if not 1 <= to_integer(ticks_per_step, "ticks_per_step") <= _core.MAX_TICKS:
            raise Error(f"ticks_per_step is {ticks_per_step}; expected 1 to {_core.MAX_TICKS}",
                        key="ticks_per_step")
        if obs_type not in OBSERVATION_TYPES:
            raise Error(f"obs_type is {obs_type!r}; expected one of: "
                        f"{', '.join(OBSERVATION_TYPES)}", key="obs_type")
        if not (np.asarray(repeat_action_probability).dtype.kind in "iuf"
                and 0 <= repeat_action_probability < 1):
            raise Error(f"repeat_action_probability is {repeat_action_probability!r}; expected a "
                        "number from 0 to less than 1", key="repeat_action_probability")
        self.task = TASKS[task](**task_options)
        self.task.start.headless = obs_type == "features" and not is_rendered
        self.batch = Batch(self.task.start, world_count, threads=threads)
        self._core_batch = (task, self.task.start, self.task.level_tables, self.batch.worlds,
                            _core.allocate_episodes(len(self.batch)))
        self.ticks_per_step, self.obs_type = ticks_per_step, obs_type
        self.repeat_probability = float(repeat_action_probability)
        self.actions = (ActionSet.from_all_keys(self.task.start) if full_action_space
                        else self.task.actions)
        if obs_type == "features":
            shape = self.get_observations().shape[1:]
            self.observation_space = spaces.Box(-1, 1, shape, np.float32)
        else:
            shape = self.task.start.screen().shape[:3 if obs_type == "rgb" else 2]
            self.observation_space = spaces.Box(0, 255, shape, np.uint8)

    def reset_world(self, index: int, rng: np.random.Generator, goal: Tile | None) -> None:
        self.batch[index].restore(self.task.start)
        goal = self.task.begin_episode(self.batch[index], rng, goal)
        sticky_seed = int(rng.integers(1 << 63)) if self.repeat_probability else 0
        _core.begin_episode(self._core_batch, index, goal, sticky_seed)

    def hold_keys(self, masks: Array) -> Array:
        """Runs a step with a key mask for each world, and returns a STEP_RESULT for each."""
        return np.frombuffer(
            _core.step_episodes(self._core_batch, masks, self.ticks_per_step,
                                self.batch.threads or CORE_COUNT, self.repeat_probability),
            STEP_RESULT)

    def get_observations(self, mask: Array | None = None) -> Array:
        """Returns an observation of each world, or of each that `mask` selects."""
        if self.obs_type == "features":
            values = np.frombuffer(_core.gather_features(self._core_batch), np.float32)
            features = values.reshape(len(self.batch.worlds), -1)
            return features if mask is None else features[mask]
        worlds = self.batch.worlds
        if mask is not None:
            worlds = tuple(worlds[index] for index in np.flatnonzero(mask))
        shape = self.observation_space.shape
        pixels = _core.draw_screens(worlds, shape[1], shape[0], self.obs_type == "rgb")
        return np.ndarray((len(worlds), *shape), np.uint8, pixels)
