"""Usage: python_features.py [TEXT]

Times each feature of the Python package, or those whose names contain TEXT. The games in
BEEBWORLD_GAME are used if there are any.
"""

import functools
import importlib
import importlib.util
import pickle
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import beebworld
from beebworld import World
from feature_table import GROWTH, Cost, print_header, print_row, print_skipped

ROUNDS, MIN_SAMPLE_SECONDS, MAX_REPEATED_SECONDS = 5, 0.002, 0.05
Workload = Callable[[], object]


class Feature(NamedTuple):
    """`prepare` takes a fresh world and the size, and returns what is timed. The work under it is
    `size * ticks_per_unit` ticks in bulk, or else one tick."""
    name: str
    world_name: str
    prepare: Callable[[World, int], Workload]
    size: int
    ticks_per_unit: int = 1
    aim: float = 0
    module: str = ""  # that it needs


@functools.cache
def load_start(world_name: str) -> World:
    if world_name == "elite":
        world = beebworld.load("hyperspace")
        world.tick(50, ["slower"])
        return world
    has_exile = any(entry.world == "exile" for entry in beebworld.open_games())
    world = beebworld.load("adventure" if world_name == "level" else
                           "new-game" if has_exile else "jetpack")
    world.tick(50)
    return world


def repeat_call(call: Callable[[World], object]) -> Callable[[World, int], Workload]:
    def prepare(world: World, count: int) -> Workload:
        def run_calls() -> None:
            for _ in range(count):
                call(world)
        return run_calls
    return prepare


def prepare_after_play(call: Callable[[World], object]) -> Callable[[World, int], Workload]:
    """For a call whose input is the run so far, which has a change of keys at each tick."""
    def prepare(world: World, ticks: int) -> Workload:
        for tick in range(ticks):
            world.tick(1, 1 + tick % 2)
        return lambda: call(world)
    return prepare


def prepare_from_start(run: Callable[[World, int], object]) -> Callable[[World, int], Workload]:
    return lambda world, size: lambda: run(world.copy(), size)


def repeat_loading(serialise: Callable[[World], bytes]) -> Callable[[World, int], Workload]:
    def prepare(world: World, count: int) -> Workload:
        contents = serialise(world)
        return lambda: [beebworld.load(contents) for _ in range(count)]
    return prepare


def tick_singly(world: World, ticks: int) -> None:
    for _ in range(ticks):
        world.tick(1)


def write_fields(world: World, count: int) -> None:
    for i in range(count):
        world["objects[0].vx"] = i % 2


def explain_ticks(world: World, ticks: int) -> None:
    for _ in range(ticks):
        world.explain()


def synthesise_sound(world: World, ticks: int) -> None:
    audio = beebworld.Audio(world)
    world.tick(ticks)
    audio.read()


def paint_with_copies(world: World, count: int) -> None:
    for i in range(count):
        world = world.copy()
        world.step({"paint": {"x": i % 64, "y": 200 + i // 64, "rows": ["2a"]}})


def prepare_batch(world: World, count: int) -> Workload:
    batch, keys = beebworld.Batch(world, count, threads=1), np.zeros(count, np.uint32)

    def tick_batch() -> None:
        batch.tick(1, keys)
        batch["objects[0].x"]
    return tick_batch


def prepare_environment(name: str, obs_type: str) -> Callable[[World, int], Workload]:
    def prepare(_: World, count: int) -> Workload:
        importlib.import_module("beebworld.envs")
        environment = importlib.import_module("gymnasium").make(
            f"beebworld/{name}", obs_type=obs_type, disable_env_checker=True).unwrapped
        environment.reset(seed=1)
        # As in a training loop, each observation is released before the next.
        return lambda: sum(environment.step(0)[1] for _ in range(count))
    return prepare


def list_calls(world_name: str, suffix: str) -> list[Feature]:
    """Returns the features that both games have."""
    calls: list[tuple[str, Callable[[World], object], int]] = [
        ("copy()", World.copy, 20), ("hash()", World.hash, 20),
        ("snapshot()", World.snapshot, 10), ("to_scene()", World.to_scene, 2),
        ("pickle", lambda world: pickle.loads(pickle.dumps(world)), 1),
        ("screen()", World.screen, 5), ("picture().png", lambda world: world.picture().png(), 1),
        ("map()", World.map, 1), ("inspect()", World.inspect, 1)]
    return [Feature(name + suffix, world_name, repeat_call(call), size,
                    aim=20 if call is World.screen else 0) for name, call, size in calls] + [
        Feature("tick(1)" + suffix, world_name, prepare_from_start(tick_singly), 100),
        Feature("explain()" + suffix, world_name, prepare_from_start(explain_ticks), 5),
        Feature("Audio" + suffix, world_name, prepare_from_start(synthesise_sound), 50),
        Feature("load(snapshot)" + suffix, world_name, repeat_loading(World.snapshot), 1)]


FEATURES = [
    *list_calls("exile", ", Exile"),
    *list_calls("elite", ", Elite"),
    Feature("load(snapshot), a Tiled level", "level", repeat_loading(World.snapshot), 1),
    Feature("reading a field", "exile", repeat_call(lambda world: world["objects[0].x"]), 100),
    Feature("reading an array", "exile", repeat_call(lambda world: world["objects.x"]), 100),
    Feature("writing a field", "exile", prepare_from_start(write_fields), 20),
    Feature("quick_hash()", "exile", repeat_call(World.quick_hash), 100),
    Feature("read_level()", "exile", repeat_call(World.read_level), 1),
    Feature("paint steps, each on a copy", "exile", prepare_from_start(paint_with_copies), 50),
    Feature("to_run(), after its ticks", "exile", prepare_after_play(World.to_run), 1000),
    Feature("copy(), after its ticks", "exile", prepare_after_play(World.copy), 1000, 0),
    Feature("Batch, a tick and a field", "exile", prepare_batch, 30),
    Feature("find_route()", "level",
            lambda world, ticks: lambda: beebworld.find_route(world, "won", max_ticks=ticks,
                                                              jobs=1), 10000),
    *(Feature(f"a step of {name}, {obs_type}", "exile", prepare_environment(name, obs_type), 20,
              aim=25 if obs_type == "rgb" else 0, module="gymnasium")
      for name in ("ExileFlight-v0", "ExileGame-v0") for obs_type in ("features", "rgb")),
]


def measure_workload(run_workload: Workload) -> float:
    samples: list[float] = []
    first_start = time.thread_time()
    while len(samples) < ROUNDS and time.thread_time() - first_start < MAX_REPEATED_SECONDS:
        start, count = time.thread_time(), 0
        while (elapsed := time.thread_time() - start) < MIN_SAMPLE_SECONDS:
            run_workload()
            count += 1
        samples.append(elapsed / count)
    return min(samples)


def measure_tick(world_name: str) -> float:
    """Times ticks in bulk and without events, which is C's rate."""
    ticks = 1000
    batch = beebworld.Batch(load_start(world_name), 1, threads=1)

    def run_ticks() -> None:
        batch[0].restore(load_start(world_name))
        batch.tick(ticks)
    seconds = measure_workload(run_ticks) / ticks
    if batch.over.any():
        sys.exit(f"bench: the run of {world_name} ended early, so its timing is invalid")
    return seconds


def report_feature(feature: Feature) -> None:
    tick_seconds = measure_tick(feature.world_name)
    small, large = (
        Cost(measure_workload(feature.prepare(load_start(feature.world_name).copy(), size)),
             tick_seconds * (size * feature.ticks_per_unit or 1))
        for size in (feature.size, feature.size * GROWTH))
    print_row(feature.name, "a tick for each" if feature.ticks_per_unit else "one tick", small,
              large, aim=feature.aim)


def main() -> None:
    print_header("Python")
    for feature in FEATURES:
        if sys.argv[1:] and sys.argv[1] not in feature.name:
            continue
        if feature.module and not importlib.util.find_spec(feature.module):
            print_skipped(feature.name, feature.module)
        else:
            report_feature(feature)


main()
