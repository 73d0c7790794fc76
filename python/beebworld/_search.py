"""The route search, on threads or on any executor. The search itself is in the C library."""
import array
import os
import pathlib
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import NamedTuple

from . import _core
from ._arguments import Path, to_integer
from ._error import Error
from ._world import World

_CHECKPOINT_PERIOD_SECONDS = 60
_MAX_PLAN_SIZE = 1 << 20


class SearchProgress(NamedTuple):
    """The state of a search between two rounds."""

    goal_count: int
    met_goal_count: int
    simulated_ticks: int
    route_ticks: int


class _Problem(NamedTuple):
    """All that a worker needs in order to run tasks."""

    start: World
    goals: tuple[str, ...]
    plan: tuple[bytes, bytes] | None  # its name and contents

    def open_search(self, seed: int = 0, max_ticks: int = 0, max_memory_mb: int = 16,
                    shortening_passes: int = 0) -> object:
        handle = _core.open_search(self.start, seed, max_ticks, max_memory_mb, shortening_passes)
        for goal in self.goals:
            _core.add_search_goal(handle, goal)
        if self.plan:
            _core.add_search_plan(handle, *self.plan)
        return handle


class Route:
    """The result of `find_route`.

    `world` is the end of the route, and `world.save_run(path)` writes the route as a scene.
    `goal_ticks` has the tick, counted from the start of the search, on which each goal was met.
    Unless `found`, the route ends as near as the search came to the next goal, and `description`
    says what was in the way.
    """

    def __init__(self, handle: object, start: World) -> None:
        self._handle, self._start = handle, start  # `start` keeps the games alive
        self._lock = threading.Lock()
        self.world = start.copy()
        self.description, self.goal_ticks = _core.read_search_route(handle, self.world)
        progress = SearchProgress(*_core.get_search_progress(handle))
        self.found = progress.met_goal_count == progress.goal_count
        self.ticks, self.simulated_ticks = progress.route_ticks, progress.simulated_ticks

    def draw_png(self) -> bytes:
        """Returns a map of Exile with the tiles explored for the last goal, and the route."""
        with self._lock:
            return _core.draw_search(self._handle)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"<Route: {self.description.splitlines()[0]}>"


class _WorkerCache(threading.local):
    """The last problem that this thread worked on."""

    identifier = ""
    problem: _Problem
    handle: object


_worker_cache = _WorkerCache()


def _run_tasks(identifier: str, problem: bytes | None, tasks: list[bytes]) -> list[bytes] | None:
    """Runs on a worker. Returns None if it needs `problem`, a pickle that holds the games."""
    cache = _worker_cache
    if cache.identifier != identifier:
        if problem is None:
            return None
        unpickled = pickle.loads(problem)
        cache.handle, cache.problem = unpickled.open_search(), unpickled
        cache.identifier = identifier
    return [_core.run_search_task(cache.handle, task) for task in tasks]


class _RemoteRunner:
    """Divides each round's tasks into `batch_count` calls on `executor`."""

    def __init__(self, problem: _Problem, executor: Executor, batch_count: int) -> None:
        self._identifier, self._problem = uuid.uuid4().hex, pickle.dumps(problem)
        self._executor, self._batch_count = executor, batch_count

    def run_round(self, handle: object) -> bool:
        tasks = _core.begin_search_round(handle)
        stride = self._batch_count
        pending = list(range(min(stride, len(tasks))))
        for problem in (None, self._problem):
            futures = {first: self._executor.submit(_run_tasks, self._identifier, problem,
                                                    tasks[first::stride]) for first in pending}
            for first, future in futures.items():
                if (results := future.result()) is None:
                    continue
                pending.remove(first)
                for index, result in zip(range(first, len(tasks), stride), results, strict=True):
                    _core.set_search_result(handle, index, result)
        return bool(tasks)


def _check_range(value: int, name: str, minimum: int, maximum: int) -> int:
    number = to_integer(value, name)
    if not minimum <= number <= maximum:
        raise Error(f"{name} is {number}; expected {minimum} to {maximum}", key=name)
    return number


def _read_problem(world: World, goals: str | Iterable[str], plan: Path | None) -> _Problem:
    goal_list = (goals,) if isinstance(goals, str) else tuple(goals)
    if bool(goal_list) == (plan is not None):
        raise Error("expected either goals or plan", key="goals")
    if plan is None:
        return _Problem(world.copy(), goal_list, None)
    with pathlib.Path(os.fsdecode(plan)).open("rb") as file:
        return _Problem(world.copy(), (), (os.fsencode(plan), file.read(_MAX_PLAN_SIZE + 1)))


def find_unmet_goals(world: World, masks: Iterable[int], goals: str | Iterable[str] = (),
                     plan: Path | None = None) -> list[str]:
    """Returns the goals that remain after a copy of `world` runs a tick for each mask of keys."""
    problem = _read_problem(world, goals, plan)
    return _core.list_unmet_goals(problem.open_search(), array.array("I", masks))


def find_route(world: World, goals: str | Iterable[str] = (), *, plan: Path | None = None,
               seed: int = 0, max_ticks: int = 20_000_000, max_memory_mb: int = 512,
               shortening_passes: int = 2, jobs: int | None = None,
               executor: Executor | None = None, checkpoint: Path | None = None,
               on_progress: Callable[[SearchProgress], object] | None = None) -> Route:
    """Searches for keys that take `world`, which is not changed, through `goals` in order.

    A goal is such as "tile=54,128" or "collect=booster"; `plan` is a file of goals instead.
    The search runs on `jobs` threads, by default one for each core; or as `jobs` calls a round on
    `executor`, such as Dask's `client.get_executor()`. Neither affects the route.

    It resumes from the file `checkpoint` if that exists, and saves to it each minute and on
    returning or raising. `on_progress` is called after each round, and stops the search by
    returning False.
    """
    core_count = min(os.cpu_count() or 1, 256)
    job_count = _check_range(core_count if jobs is None else jobs, "jobs", 1, 256)
    problem = _read_problem(world, goals, plan)
    handle = problem.open_search(_check_range(seed, "seed", 0, 2**63 - 1),
                                 _check_range(max_ticks, "max_ticks", 0, 2**63 - 1),
                                 _check_range(max_memory_mb, "max_memory_mb", 16, 65536),
                                 _check_range(shortening_passes, "shortening_passes", 0, 100))
    remote = _RemoteRunner(problem, executor, job_count) if executor else None
    if checkpoint is not None:
        _core.resume_search(handle, os.fsencode(checkpoint))

    def save_checkpoint() -> float:
        if checkpoint is not None:
            _core.write_search_checkpoint(handle, os.fsencode(checkpoint))
        return time.monotonic()

    save_time = time.monotonic()
    try:
        while remote.run_round(handle) if remote else _core.run_search_round(handle, job_count):
            progress = SearchProgress(*_core.get_search_progress(handle))
            if on_progress and on_progress(progress) is False:
                break
            if time.monotonic() - save_time >= _CHECKPOINT_PERIOD_SECONDS:
                save_time = save_checkpoint()
    finally:
        save_checkpoint()
    return Route(handle, problem.start)
