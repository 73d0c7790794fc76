"""A run of keys, and the state that is expected after each of its ticks."""
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .. import Error, World, _core
from .._world import Json
from ._drivers import Driver, KeySet

MAX_TICKS = 1_000_000
# The number of ticks within which a difference must vanish for it to be ignored.
CONVERGENCE_TICKS = 64


class TickInput(NamedTuple):
    keys: KeySet
    timing: Json | None = None

    def apply_to(self, world: World) -> None:
        world.tick(1, list(self.keys), timing=self.timing or None)


def read_inputs(world: World, name: str) -> list[TickInput]:
    """Returns the input of each tick of `world.steps`. Steps before the first tick run on it."""
    inputs: list[TickInput] = []
    for step in _core.list_tick_steps(world):
        if len(inputs) + step["tick"] > MAX_TICKS:
            raise Error(f"{name}: steps take the run past the limit of {MAX_TICKS} ticks",
                        code="unsupported", key="steps")
        inputs += [TickInput(KeySet(step["keys"]), step.get("timing"))] * step["tick"]
    has_ticked = False
    for index, step in enumerate(world.steps):
        has_ticked |= bool(step.get("tick"))
        if "tick" not in step and not has_ticked:
            world.step(step)
        elif extra_members := sorted(step.keys() - {"tick", "keys", "key_sequence", "timing"}):
            key = f"steps[{index}]"
            raise Error(f'{name}: {key} has "{extra_members[0]}"; expected a "tick" step, because '
                        "a capture holds only keys", code="unsupported", key=key)
    return inputs


def read_elements(world: World, paths: Iterable[str]) -> Json:
    """Returns the value of each element of the fields at `paths`, in the form of a `set` step."""
    return {path + "".join(f"[{i}]" for i in index): int(value)
            for path in paths for index, value in np.ndenumerate(world[path])}


class Route:
    """`digests[t]` is of the state after `t` ticks, without the driver's ignored fields."""

    def __init__(self, start: World, inputs: Iterable[TickInput], driver: type[Driver]) -> None:
        self.start, self.driver = start.copy(), driver
        self.normalising_step = {"set": read_elements(start, driver.ignored_fields)}
        self.requested_keys: list[KeySet] = []
        self.keys: list[KeySet] = []  # the result of Driver.adapt_keys
        self.digests: list[int] = []
        self.replace_suffix(0, start, inputs)

    def compute_digest(self, world: World) -> int:
        normalised = world.copy()
        normalised.step(self.normalising_step)
        return normalised.quick_hash()

    def replace_suffix(self, tick: int, world: World, inputs: Iterable[TickInput]) -> None:
        """From `tick` on, expects the states that `inputs` give on `world`."""
        self.suffix_tick, self.suffix_start, self.end = tick, world.copy(), world.copy()
        del self.requested_keys[tick:], self.keys[tick:]
        self.digests[tick:] = [self.compute_digest(world)]
        self.unread_ticks: set[int] = set()  # of the suffix
        for tick_input in inputs:
            if self.end.over:
                break
            if self.driver.is_ignoring_keys(self.end):
                self.unread_ticks.add(len(self.keys))
            tick_input.apply_to(self.end)
            self.requested_keys.append(tick_input.keys)
            self.keys.append(self.driver.adapt_keys(tick_input.keys, self.end))
            self.digests.append(self.compute_digest(self.end))

    def is_convergent(self, world: World, tick: int) -> bool:
        """Returns whether `world`, the state after `tick` ticks, is as expected or soon will be."""
        trial, last_tick = world.copy(), min(tick + CONVERGENCE_TICKS, len(self.keys))
        while self.compute_digest(trial) != self.digests[tick]:
            if tick >= last_tick or trial.over:
                return False
            trial.tick(1, list(self.keys[tick]))
            tick += 1
        return True
