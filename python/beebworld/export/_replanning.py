"""What to do when the machine's timing has taken a run off its route."""
from collections.abc import Iterable, Sequence

from .. import Error, World, load
from .._arguments import Path
from .._search import find_route, find_unmet_goals
from .._world import reload_state
from ._drivers import KeySet
from ._route import read_inputs


def _to_masks(world: World, keys: Iterable[KeySet]) -> list[int]:
    return [world.key_mask(tick_keys) for tick_keys in keys]


class Replanner:
    """Keeps the remaining keys."""

    def record_progress(self, start: World, keys: Sequence[KeySet]) -> None:
        """Notes that the machine has played `keys` from `start` as the route expected."""

    def plan_keys(self, world: World, keys: Sequence[KeySet], committed_count: int) -> list[KeySet]:
        """Returns the keys to play from `world` instead of `keys`, of which the first
        `committed_count` cannot change."""
        return list(keys)


class GoalReplanner(Replanner):
    """Keeps the remaining keys if they still meet the goals, and otherwise searches again."""

    def __init__(self, start: World, keys: Sequence[KeySet], goals: str | Iterable[str],
                 plan: Path | None, *, seed: int, max_ticks: int) -> None:
        self.goals = find_unmet_goals(start, [], goals, plan=plan)
        self.seed, self.max_ticks = seed, max_ticks
        if unmet_goals := self.find_unmet_goals(start, keys):
            raise Error(f'the run does not meet the goal "{unmet_goals[0]}"', key="goals")

    def find_unmet_goals(self, world: World, keys: Sequence[KeySet]) -> list[str]:
        return find_unmet_goals(world, _to_masks(world, keys), self.goals) if self.goals else []

    def record_progress(self, start: World, keys: Sequence[KeySet]) -> None:
        self.goals = self.find_unmet_goals(start, keys)

    def plan_keys(self, world: World, keys: Sequence[KeySet], committed_count: int) -> list[KeySet]:
        if not self.find_unmet_goals(world, keys):
            return list(keys)
        committed_keys, start = list(keys[:committed_count]), world.copy()
        goals = self.find_unmet_goals(world, committed_keys)
        for tick_keys in committed_keys:
            start.tick(1, list(tick_keys))
        start = reload_state(start)
        route = find_route(start, goals, seed=self.seed, max_ticks=self.max_ticks)
        if not route.found:
            raise Error(f"tick {world.ticks}: the machine's timing has changed the run, and a "
                        f"search from there failed. {route.description}", code="not_found")
        route_start = load(route.world.to_run(), start.games)
        return committed_keys + [tick.keys for tick in read_inputs(route_start, "route")]
