"""Converts a run of keys to a capture for beebjit."""
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import Error, World, _core, load, open_games
from .._arguments import Path as AnyPath
from ..recorder.games import GAMES
from ._drivers import COPY, DRIVERS, SAVE_NAME, Schedule
from ._placement import Placer
from ._playback import Playback, Setup
from ._replanning import GoalReplanner, Replanner
from ._route import Route, TickInput, read_inputs

DEFAULT_SEARCH_TICKS = 20_000_000

Run = World | AnyPath | Mapping[str, Any]


@dataclass(frozen=True)
class Export:
    """A capture that beebjit has replayed to the state of `world`."""

    world: World
    """The run as the machine plays it, with its timing."""
    capture: bytes
    end_cycle: int
    """The cycle, counted from power-on, at which the last pass ends."""
    pause_count: int
    changed_ticks: tuple[int, ...]
    """The ticks at which the machine's timing changed the run. If none, `world` is its end."""
    beebjit_options: tuple[str, ...]
    """The arguments with which beebjit replays the capture."""


def get_save_disc_path(capture_path: AnyPath) -> Path:
    return Path(capture_path).with_suffix(".save.ssd")


def _get_version(world: World) -> str:
    scene = world.to_scene()
    version = str(scene.get("edition", "enhanced") if scene["world"] == "exile"
                  else scene.get("version", "cassette"))
    if not world.form.endswith("-game") or version not in DRIVERS.keys() & GAMES.keys():
        raise Error(f"the run is of {world.form}, {version}; expected Exile's whole game, or the "
                    "whole game of cassette, disc or Master Elite", code="unsupported")
    return version


def _load_run(run: Run, disc: AnyPath, edition: str | None) -> tuple[World, list[TickInput]]:
    name = os.fsdecode(run) if isinstance(run, (str, os.PathLike)) else "run"
    start = load(run.to_run() if isinstance(run, World) else run,
                 open_games(disc, edition=edition))
    return start, read_inputs(start, name)


def _is_saved_game(start: World) -> bool:
    """Returns whether the machine must load a file to reach `start`, as it is not the opening."""
    scene = start.to_scene()
    members = {name: scene[name] for name in ("world", "edition", "version") if name in scene}
    opening = load(members | {"start": "as-booted"}, start.games)
    if start.form == "elite-game":
        opening["flight.sound"] = start["flight.sound"]
    return opening.hash() != start.hash()


def _is_commander(start: World, disc: AnyPath, version: str) -> bool:
    """Returns whether `start` is what a commander's file opens as."""
    if start.form != "elite-game" or start.over:
        return False
    launch = load(start.saved_game(), open_games(disc, edition=version))
    launch["flight.sound"] = start["flight.sound"]
    return launch.hash() == start.hash()


def export_run(run: Run, disc: AnyPath, beebjit: AnyPath, capture_path: AnyPath, *,
               goals: str | Iterable[str] = (), plan: AnyPath | None = None, seed: int = 0,
               max_ticks: int = DEFAULT_SEARCH_TICKS, allow_divergence: bool = False,
               edition: str | None = None, options: Sequence[str] = (),
               report_progress: Callable[[int, int], None] | None = None) -> Export:
    """Writes a capture to `capture_path` that `beebjit -replay` plays to the end state of `run`.

    `run` is a world with its run so far, or a scene whose steps are keys alone. It must start at
    "as-booted", or at a saved game or commander, which goes on NAME.save.ssd beside the capture.
    If the machine's timing changes the run and that cannot be corrected, this searches again from
    there for `goals` or `plan`, with `seed` and `max_ticks` as in `find_route`. With neither it
    raises Error with the code "timing", unless `allow_divergence` lets the remaining keys play.
    `options` are extra options of beebjit. `report_progress` receives a tick and the tick count.
    """
    _core.check_output(os.fsencode(capture_path), _core.OUTPUT_KEY_CAPTURE)
    start, inputs = _load_run(run, disc, edition)
    version = _get_version(start)
    game, driver_class, loads_save = GAMES[version], DRIVERS[version], _is_saved_game(start)
    if loads_save and version == "cassette":
        raise Error('the start is not "as-booted", and cassette Elite loads a commander only '
                    "from tape; expected the disc or Master version", code="unsupported")
    route = Route(start, inputs, driver_class)
    replanner = Replanner() if allow_divergence else None
    if goals or plan is not None:
        replanner = GoalReplanner(start, route.requested_keys, goals, plan, seed=seed,
                                  max_ticks=max_ticks)

    def list_options(save_disc: Path) -> tuple[str, ...]:
        return (*game.emulator_options, *options, "-0", str(Path(disc).resolve()),
                *(("-1", str(save_disc.resolve())) if loads_save else ()))

    save_disc = get_save_disc_path(capture_path)
    with tempfile.TemporaryDirectory() as directory:
        trial_disc = Path(directory, "save.ssd")
        if loads_save:
            if save_disc.exists():  # its other entries change the time that loading takes
                trial_disc.write_bytes(save_disc.read_bytes())
            start.save_game(f"{trial_disc}:{SAVE_NAME}")
        setup = Setup(Path(beebjit), Path(disc), list_options(trial_disc), game, loads_save,
                      loads_save and _is_commander(start, disc, version), Path(directory))
        schedule = Schedule(list(route.keys), unread_ticks=set(route.unread_ticks))
        with Playback(setup, driver_class(schedule, start)) as playback:
            placer = Placer(playback, route, replanner, report_progress or (lambda *_: None))
            placer.place_keys()
            capture = playback.finish_capture()
    if loads_save:
        start.save_game(f"{save_disc}:{SAVE_NAME}")
    _core.write_output(os.fsencode(capture_path), _core.OUTPUT_KEY_CAPTURE, capture)
    pause_count = sum(is_down for change in playback.machine.changes
                      if change.cycle >= playback.checkpoints[0].cycle
                      for key, is_down in zip(change.keys, change.down) if key == COPY)
    return Export(playback.world, capture, playback.checkpoints[-1].cycle,
                  pause_count // driver_class.presses_per_pause, tuple(placer.replanned_ticks),
                  ("-accurate", *list_options(save_disc), "-replay",
                   str(Path(capture_path).resolve())))
