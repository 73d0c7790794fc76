"""Gymnasium's single and vector interfaces to a task."""
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .._arguments import is_integer, to_integer
from .._batch import Batch
from .._error import Error
from .._world import World
from ._episodes import Episodes
from ._task import Array, Tile

Info = dict[str, Any]
METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": 6}
NO_STEP_LIMIT = -1  # Gymnasium's value of max_episode_steps
MAX_CACHED_ACTIONS = 4096


def _check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *METADATA["render_modes"]):
        raise Error(f'render_mode is {render_mode!r}; expected "rgb_array" or None',
                    key="render_mode")
    return render_mode


def _parse_autoreset_mode(value: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(value)
    except ValueError:
        raise Error(f"autoreset_mode is {value!r}; expected an AutoresetMode, or one of: "
                    f"{', '.join(mode.value for mode in AutoresetMode)}",
                    key="autoreset_mode") from None


def _is_in_space(space: gymnasium.Space[Any], array: Array) -> bool:
    converted = array.astype(space.dtype)
    return np.array_equal(converted, array) and converted in space


def _check_actions(space: gymnasium.Space[Any], actions: Any) -> Array:
    array = np.asarray(actions)
    valid_kinds = "biu" if space.dtype == np.int8 else "iu"  # a flag for each key may be a bool
    if array.dtype.kind not in valid_kinds or not _is_in_space(space, array):
        raise Error(f"{actions!r} is not in the action space, {space}", key="action")
    return array


def _make_info(has_won: Array, mask: Array) -> Info:
    return {"is_success": has_won & mask, "_is_success": mask.copy()}


class Environment(gymnasium.Env[Array, Any]):
    """`env.unwrapped.world` is its world, whose `save_run` saves the episode."""

    metadata = METADATA

    def __init__(self, task: str, render_mode: str | None = None, ticks_per_step: int = 4,
                 **options: Any) -> None:
        self._episodes = Episodes(task, 1, 1, bool(render_mode), ticks_per_step=ticks_per_step,
                                  **options)
        self.render_mode = _check_render_mode(render_mode)
        self.action_space = self._episodes.actions.space
        self.observation_space = self._episodes.observation_space
        self._mask_cache: dict[object, Array] = {}

    @property
    def world(self) -> World:
        return self._episodes.batch.worlds[0]

    def get_action_meanings(self) -> list[Any]:
        """Returns a name for each action, each flag, or each choice of each dimension."""
        return self._episodes.actions.get_meanings()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """`options` apply to this episode only. An unknown one raises Error."""
        goal = self._episodes.task.parse_options(options or {})
        super().reset(seed=seed)
        self._episodes.reset_world(0, self.np_random, goal)
        return self._episodes.get_observations()[0], {}

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        results = self._episodes.hold_keys(self._get_masks(action))
        previous_score, score, has_ended, has_won = results.item()
        return (self._episodes.get_observations()[0], score - previous_score, has_ended, False,
                {"is_success": has_won})

    def _get_masks(self, action: Any) -> Array:
        """Checking an action takes longer than its ticks, so the results are cached."""
        array = np.asarray(action)
        key = array.dtype, array.shape, array.tobytes()
        if (masks := self._mask_cache.get(key)) is None:
            masks = self._episodes.actions.get_key_masks(
                _check_actions(self.action_space, action)[np.newaxis])
            if len(self._mask_cache) < MAX_CACHED_ACTIONS:
                self._mask_cache[key] = masks
        return masks

    def render(self) -> Any:
        return self.world.screen() if self.render_mode else None


class VectorEnvironment(VectorEnv[Array, Array, Array]):
    """The same episodes as `num_envs` Environments would give, ticked as one Batch."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, task: str, num_envs: int = 1, max_episode_steps: int | None = None,
                 render_mode: str | None = None, ticks_per_step: int = 4,
                 threads: int | None = None,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Any) -> None:
        self.autoreset_mode = _parse_autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._max_steps = np.inf
        if max_episode_steps is not None and max_episode_steps != NO_STEP_LIMIT:
            self._max_steps = to_integer(max_episode_steps, "max_episode_steps")
        if self._max_steps < 1:
            raise Error(f"max_episode_steps is {max_episode_steps}; expected 1 or more, or "
                        f"{NO_STEP_LIMIT} for no limit", key="max_episode_steps")
        self._episodes = Episodes(task, num_envs, threads, bool(render_mode),
                                  ticks_per_step=ticks_per_step, **options)
        self.num_envs = num_envs
        self.render_mode = _check_render_mode(render_mode)
        self.single_action_space = self._episodes.actions.space
        self.single_observation_space = self._episodes.observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._rngs = [seeding.np_random()[0] for _ in range(num_envs)]
        self._step_counts = np.zeros(num_envs, int)
        self._needs_reset: Array = np.ones(num_envs, bool)

    @property
    def batch(self) -> Batch:
        return self._episodes.batch

    def get_action_meanings(self) -> list[Any]:
        """As `Environment.get_action_meanings`, for `single_action_space`."""
        return self._episodes.actions.get_meanings()

    def _reset_worlds(self, mask: Array, goal: Tile | None) -> None:
        for index in np.flatnonzero(mask):
            self._episodes.reset_world(int(index), self._rngs[index], goal)
        self._step_counts[mask] = 0

    def _parse_reset_mask(self, value: Any) -> Array:
        """Integers are rejected, because they could be either flags or indexes."""
        mask = np.asarray(value)
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise Error(f"reset_mask is {mask.dtype} of shape {mask.shape}; expected "
                        f"{self.num_envs} booleans", key="reset_mask")
        return mask

    def _parse_seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if is_integer(seed):
            return list(range(seed, seed + self.num_envs))
        if len(seed) != self.num_envs:
            raise Error(f"seed has {len(seed)} values; expected {self.num_envs}", key="seed")
        return [None if value is None else to_integer(value, "seed") for value in seed]

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Array, Info]:
        """`options["reset_mask"]` selects the worlds that are reset and reseeded."""
        task_options = dict(options or {})
        mask = self._parse_reset_mask(task_options.pop("reset_mask", [True] * self.num_envs))
        goal = self._episodes.task.parse_options(task_options)
        seeds = self._parse_seeds(seed)
        if is_integer(seed):
            super().reset(seed=seeds[0])
        for index in np.flatnonzero(mask):
            if seeds[index] is not None:
                self._rngs[index] = seeding.np_random(seeds[index])[0]
        self._reset_worlds(mask, goal)
        self._needs_reset[mask] = False
        return self._episodes.get_observations(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if self.autoreset_mode != AutoresetMode.NEXT_STEP and self._needs_reset.any():
            raise Error(f"environments {np.flatnonzero(self._needs_reset).tolist()} need a reset, "
                        f"as autoreset_mode is {self.autoreset_mode.value}", code="invalid_state")
        results = self._episodes.hold_keys(
            self._episodes.actions.get_key_masks(_check_actions(self.action_space, actions)))
        rewards, has_won = results["score"] - results["previous_score"], results["has_won"]
        self._step_counts += 1
        self._reset_worlds(self._needs_reset, None)
        is_active = ~self._needs_reset
        terminated = results["has_ended"] & is_active
        truncated = self._step_counts >= self._max_steps
        self._needs_reset = terminated | truncated
        observations = self._episodes.get_observations()
        info = _make_info(has_won, is_active)
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._needs_reset.any():
            info = self._reset_ended_worlds(observations, has_won)
        return observations, np.where(is_active, rewards, 0), terminated, truncated, info

    def _reset_ended_worlds(self, observations: Array, has_won: Array) -> Info:
        """Replaces their rows of `observations`, and returns the step's info with the old rows."""
        has_ended, self._needs_reset = self._needs_reset, np.zeros(self.num_envs, bool)
        final_observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(has_ended):
            final_observations[index] = observations[index].copy()
        self._reset_worlds(has_ended, None)
        observations[has_ended] = self._episodes.get_observations(has_ended)
        return {**_make_info(has_won, ~has_ended),
                "final_obs": final_observations, "_final_obs": has_ended,
                "final_info": _make_info(has_won, has_ended), "_final_info": has_ended.copy()}

    def render(self) -> Any:
        return tuple(world.screen() for world in self.batch) if self.render_mode else None
