"""Benchmark against beebjit. The arguments are the command and the library built from segments.c.

beebjit runs a segment with some keys held. The engine then runs as many passes from the same state
with the same keys. It has no timing input, so a segment counts only if the end states match.
"""
import os
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import beebworld
from beebworld import Error, Original, World
from beebworld.recorder.games import GAMES
from beebworld.recorder.input_generators import CYCLES_PER_SECOND, get_load_keys
from engine import Engine, Segment
from machine import Machine
from workloads import EliteFight, ExileFight, ExileSave, LightExile, Workload

ROUNDS, SEGMENTS, SEGMENTS_PER_KEY_CHANGE, MAX_MENU_KEYS = 7, 16, 2, 30
SAVE_NAME = "SAVE"


class Round(NamedTuple):
    """Times are for one tick."""

    beebjit_ns: float
    engine_ns: dict[str, float]  # by interface
    object_counts: list[float]  # of each segment that matched


def read_world(workload: Workload) -> World:
    """Runs to the top of the main loop, and returns the machine's state."""
    address = workload.original.address(workload.main_loop) or workload.main_loop
    if not workload.machine.run_to_address(address):
        raise Error(f"{workload.title}: the game has left its main loop, so timing is invalid")
    return workload.original.world(workload.machine.read_memory())


def boot_game(workload: Workload) -> None:
    machine = workload.machine
    for key in islice(cycle(GAMES[workload.version].menu_keys), MAX_MENU_KEYS):
        for is_down, seconds in ((False, 3), (True, 0.5), (False, 1)):
            machine.hold_keys({key} if is_down else set())
            machine.run_cycles(int(seconds * CYCLES_PER_SECOND))
        if is_playing(workload):
            workload.set_up()
            return
    raise Error(f"{workload.title}: play never began; it needs a disc that Shift-Break boots")


def is_playing(workload: Workload) -> bool:
    """Returns whether memory holds a valid game state whose pass counter advances steadily."""
    try:
        workload.original.world(workload.machine.read_memory())
    except Error:
        return False
    before = read_counter(workload)
    workload.machine.run_cycles(CYCLES_PER_SECOND)
    return 2 < (read_counter(workload) - before) * workload.counter_step % 256 < 64


def read_counter(workload: Workload) -> int:
    address = workload.original.address(workload.counter, False) or workload.counter
    return workload.machine.read_bytes(address, 1)[0]


def run_segment(workload: Workload, world: World, keys: list[str]) -> Segment:
    machine, changed_fields = workload.machine, workload.prepare_segment(world)
    start, first_count = read_world(workload), read_counter(workload)
    cpu_time = machine.run_cycles(workload.segment_cycles)
    cpu_time -= machine.run_cycles(10)  # the overhead of stopping and resuming
    end = read_world(workload)
    passes = (read_counter(workload) - first_count) * workload.counter_step % 256
    return Segment(start, changed_fields, keys, passes, cpu_time, end)


def is_reproducible(workload: Workload, segment: Segment) -> bool:
    world = segment.start.copy()
    world.tick(segment.passes, segment.keys)
    return list(world[workload.rng_field]) == list(segment.end[workload.rng_field])


def generate_segments(workload: Workload) -> Iterator[Segment]:
    world = read_world(workload)
    while True:
        keys = workload.choose_keys()
        workload.machine.hold_keys({ord(workload.host_keys[key]) for key in keys})
        # At this speed a key change takes millions of cycles to arrive, so a segment is dropped.
        for number in range(1 + SEGMENTS_PER_KEY_CHANGE):
            segment = run_segment(workload, world, keys)
            world = segment.end.copy()
            if number > 0:
                yield segment


def measure_rounds(workload: Workload, engine: Engine, round_count: int) -> Iterator[Round]:
    segment_source = generate_segments(workload)
    for _ in range(workload.warm_up_segments):  # while beebjit compiles
        next(segment_source)
    for _ in range(round_count):
        segments = [segment for segment in islice(segment_source, SEGMENTS)
                    if is_reproducible(workload, segment)]
        if not segments:
            raise Error(f"{workload.title}: no segment of a round matched, so timing is invalid")
        passes = sum(segment.passes for segment in segments)
        yield Round(sum(segment.beebjit_ns for segment in segments) / passes,
                    engine.time_segments(segments),
                    [statistics.mean(map(workload.count_objects, (segment.start, segment.end)))
                     for segment in segments])


def print_rounds(workload_class: type[Workload], rounds: list[Round]) -> None:
    """A ratio is that of the mean times, with the quartiles of the rounds' own ratios."""
    object_counts = [count for entry in rounds for count in entry.object_counts]
    print(f"\n{workload_class.title}, for each tick: {statistics.mean(object_counts):.1f} objects; "
          f"{len(object_counts)} of the {len(rounds) * SEGMENTS} segments "
          f"of {len(rounds)} rounds match")
    beebjit_ns = statistics.mean(entry.beebjit_ns for entry in rounds)
    print(f"  {'beebjit -fast -accurate':30} {beebjit_ns:9.1f} ns")
    for name in rounds[0].engine_ns:
        engine_ns = statistics.mean(entry.engine_ns[name] for entry in rounds)
        low, _, high = statistics.quantiles(
            entry.beebjit_ns / entry.engine_ns[name] for entry in rounds)
        print(f"  {name:30} {engine_ns:9.1f} ns {beebjit_ns / engine_ns:7.1f}x "
              f"({low:.1f} to {high:.1f}), aim {workload_class.target_ratio}x", flush=True)


@contextmanager
def start_workload(workload_class: type[Workload], disc: str,
                   save: World | None = None) -> Iterator[Workload]:
    """Boots `disc`, and loads `save` through the game's menu."""
    game = GAMES[workload_class.version]
    options = [*game.emulator_options, "-autoboot", "-0", os.path.abspath(disc)]
    with tempfile.TemporaryDirectory() as directory:
        if save:
            save.save_game(f"{directory}/save.ssd:{SAVE_NAME}")
            options += ["-1", f"{directory}/save.ssd"]
        with Machine(Path(os.environ["BEEBJIT"]), options) as machine:
            workload = workload_class(
                machine, Original(beebworld.load(game.scene, beebworld.open_games(disc))))
            for key, delay in get_load_keys(SAVE_NAME) if save else ():
                machine.run_cycles(delay)
                machine.tap_key(key)
            boot_game(workload)
            if save and (read_world(workload)["kit.collected"] != save["kit.collected"]).any():
                raise Error(f"{workload.title}: the game did not load a save")
            yield workload


def measure_saves(engine: Engine, disc: str) -> Iterator[Round]:
    """Yields a round for each distinct saved game in the directory BEEBWORLD_SAVES."""
    games = beebworld.open_games(disc, os.environ["BEEBWORLD_SAVES"], edition=ExileSave.version)
    saves = (beebworld.load(entry.title, games) for entry in games if entry.is_scene)
    for save_hash, save in {save.hash(): save for save in saves}.items():
        with start_workload(ExileSave, disc, save) as workload:
            workload.rng.seed(save_hash)
            yield from measure_rounds(workload, engine, 1)


def find_disc(version: str) -> str | None:
    discs = (path for path in os.environ.get("BEEBWORLD_GAME", "").split(os.pathsep)
             if path.lower().endswith((".ssd", ".dsd")))
    return next((path for path in discs
                 if any(entry.version == version for entry in beebworld.open_games(path))),
                None)


def main(command: str, library: str) -> None:
    workload_classes: list[type[Workload]] = [ExileSave, LightExile, ExileFight, EliteFight]
    for workload_class in workload_classes:
        disc, needs_saves = find_disc(workload_class.version), workload_class is ExileSave
        if not disc or not os.environ.get("BEEBJIT") or (
                needs_saves and not os.environ.get("BEEBWORLD_SAVES")):
            print(f"\n{workload_class.title}: skipped: needs a built beebjit in BEEBJIT, and a "
                  f"disc of the {workload_class.version} version in BEEBWORLD_GAME"
                  + ", and saved games in BEEBWORLD_SAVES" * needs_saves)
            continue
        with Engine(command, library, disc) as engine:
            if needs_saves:
                print_rounds(workload_class, list(measure_saves(engine, disc)))
                continue
            with start_workload(workload_class, disc) as workload:
                print_rounds(workload_class, list(measure_rounds(workload, engine, ROUNDS)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Error as error:
        sys.exit(f"bench: {error}")
