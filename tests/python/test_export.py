"""The export. Tests that run the emulator need BEEBJIT, and discs in BEEBWORLD_GAME."""
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import beebworld
from beebworld import recorder
from beebworld.export import export_run
from beebworld.export._drivers import DRIVERS, Schedule
from beebworld.export._machine import launch_machine
from beebworld.export._placement import iterate_key_moves
from beebworld.export._route import Route, TickInput, read_inputs

BEEBJIT = os.environ.get("BEEBJIT")
needs_beebjit = pytest.mark.skipif(not BEEBJIT, reason="BEEBJIT must name a built beebjit")


def run_export(*args):
    return subprocess.run([sys.executable, "-m", "beebworld.export", *map(str, args)],
                          text=True, capture_output=True, check=False)


def load_opening(version, disc):
    if version in ("enhanced", "standard"):
        return beebworld.load("as-booted", beebworld.open_games(disc, edition=version))
    return beebworld.load({"world": "elite", "version": version, "start": "as-booted"}, disc)


def press_seeded_keys(world, tick_count, excluded_keys=()):
    rng = random.Random(1)
    names = [name for name in world.key_names if name not in ("escape-pod", *excluded_keys)]
    world.tick(1)
    while world.ticks < tick_count:
        world.tick(rng.randint(1, 9), [name for index, name in enumerate(names)
                                       if rng.random() < (0.35 if index < 7 else 0.02)])
    return world


def replay_to_memory(result, tmp_path):
    """Runs beebjit with the options that the user is given, independently of the export."""
    commands = f"breakat {result.end_cycle};c;savemem {tmp_path}/memory 0 c000;q"
    subprocess.run([BEEBJIT, "-headless", "-fast", "-mode", "interp", *result.beebjit_options,
                    "-commands", commands],
                   cwd=Path(BEEBJIT).parent, check=True, capture_output=True)
    return (tmp_path / "memory").read_bytes().ljust(0x10000, b"\0")


def assert_replay_matches(result, expected, tmp_path, paths):
    actual = beebworld.Original(expected).world(replay_to_memory(result, tmp_path))
    assert [actual[path].tolist() for path in paths] == [expected[path].tolist() for path in paths]


@pytest.mark.parametrize("version, scene", [("enhanced", "jetpack"), ("disc", "pirate-ambush")])
def test_driver_maps_every_key(version, scene):
    assert set(DRIVERS[version].key_codes) == set(beebworld.load(scene).key_names)


def test_rejects_step_that_is_not_keys():
    steps = [{"tick": 2}, {"remove": 3}]
    with pytest.raises(beebworld.Error, match=r'a.json: steps\[1\] has "remove"'):
        read_inputs(beebworld.load({"world": "exile", "steps": steps}), "a.json")


def test_reads_long_run_that_was_saved_as_key_sequence():
    world = beebworld.load("jetpack")
    expected = [frozenset(keys) for keys in (["up", "left"], ["right"], ["right"], [])] * 3500
    for keys in expected:
        world.tick(1, list(keys))
    start = beebworld.load(world.to_run())
    assert "key_sequence" in start.steps[0]
    assert [tick.keys for tick in read_inputs(start, "a.json")] == expected


@pytest.mark.parametrize("tick_count", [18.0, "18", "018", "1.8e1", "&12", "$12", "+0X12"])
def test_reads_tick_count_in_any_notation(tick_count):
    start = beebworld.load({"world": "exile", "steps": [{"tick": tick_count}]})
    assert len(read_inputs(start, "a.json")) == 18


def test_route_distinguishes_lasting_difference_from_ignored_field():
    start = beebworld.load("jetpack")
    route = Route(start, [TickInput(frozenset(["up"]))] * 20, DRIVERS["enhanced"])
    world = start.copy()
    world.tick(5, ["up"])
    world["player.keys"] = 0
    assert route.is_convergent(world, 5)
    world["kit.energy[0]"] -= 1
    assert not route.is_convergent(world, 5)


def test_key_moves_cancel_a_press_that_the_teleport_concealed():
    none, turn = frozenset(), frozenset(["turn"])
    schedule = Schedule([none, none, turn, turn, turn, none], unread_ticks={1, 2})
    assert [moved.keys for _, moved in iterate_key_moves(schedule, 3, turn)] == [
        [none, none, turn, none, none, none], [turn, none, turn, turn, turn, none]]


def test_repeats_failed_start_of_emulator(tmp_path):
    program = tmp_path / "beebjit"
    program.write_text('#!/bin/sh\n[ -e started ] || { : >started; exit 1; }\n'
                       'echo "[ticks=7]"; echo "result: 4242 "; exec cat\n')
    program.chmod(0o755)
    with launch_machine(program, [], tmp_path / "a.cap", []) as machine:
        assert machine.cycle == 7


def test_command_keeps_existing_files(tmp_path):
    disc, notes = tmp_path / "disc.ssd", tmp_path / "notes"
    disc.write_bytes(b"no game")
    notes.write_text("not a capture")
    for output, cause in [(disc, "overwritten"), (notes, str(notes)),
                          (tmp_path / "no/a.cap", "directory"), (tmp_path / "a.cap", "disc.ssd")]:
        result = run_export("as-booted", "--game", disc, "--beebjit", "beebjit", "--out", output)
        assert result.returncode == 2 and cause in result.stderr
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"no game", b"not a capture"}


@needs_beebjit
@pytest.mark.parametrize("version", ["enhanced", "standard"])
@pytest.mark.parametrize("is_from_save", [False, True])
def test_exile_capture_replays_to_same_state(version, is_from_save, find_game, tmp_path):
    disc = find_game("enhanced")
    world = load_opening(version, disc)
    if is_from_save:
        world = beebworld.load(press_seeded_keys(world, 100).saved_game(), world.games)
    result = export_run(press_seeded_keys(world, 300), disc, BEEBJIT, tmp_path / "a.cap")
    assert result.world.hash() == world.hash() and not result.changed_ticks
    assert (tmp_path / "a.save.ssd").exists() == is_from_save
    assert_replay_matches(result, world, tmp_path, ["objects.x", "objects.y", "world.random"])


@needs_beebjit
@pytest.mark.parametrize("version, has_sound, excluded_keys", [
    ("cassette", True, []), ("disc", True, []), ("master", True, ["fire"]), ("master", False, [])])
def test_elite_capture_replays_to_same_state(version, has_sound, excluded_keys, find_game,
                                             tmp_path):
    disc = find_game(version)
    world = load_opening(version, disc)
    world["flight.sound"] = int(has_sound)
    press_seeded_keys(world, 200, excluded_keys)
    result = export_run(world, disc, BEEBJIT, tmp_path / "a.cap")
    assert_replay_matches(result, world, tmp_path, ["ships.position", "bubble.random"])


@needs_beebjit
@pytest.mark.parametrize("version", ["disc", "master"])
def test_commander_is_loaded_and_its_goal_is_met(version, find_game, tmp_path):
    disc = find_game(version)
    opening = load_opening(version, disc)
    opening["player.kills"] = 77
    launch = beebworld.load(opening.saved_game(), beebworld.open_games(disc, edition=version))
    route = beebworld.find_route(launch, "dock", shortening_passes=0).world
    with pytest.raises(beebworld.Error, match="another state"):
        export_run(route, disc, BEEBJIT, tmp_path / "a.cap")
    result = export_run(route, disc, BEEBJIT, tmp_path / "a.cap", goals="dock")
    assert result.world["flight.docked"] and result.changed_ticks[0] == 0
    actual = beebworld.Original(launch).world(replay_to_memory(result, tmp_path))
    assert actual["player.kills"] == 77
    assert not export_run(result.world, disc, BEEBJIT, tmp_path / "b.cap").changed_ticks


@needs_beebjit
def test_command_reports_divergence_unless_allowed(find_game, tmp_path):
    disc, scene, capture = find_game("enhanced"), tmp_path / "a.json", tmp_path / "a.cap"
    scene.write_text(json.dumps({"world": "exile", "start": "as-booted",
                                 "steps": [{"tick": 40, "keys": ["left", "up"]}]}))
    args = scene, "--game", disc, "--beebjit", BEEBJIT, "--out", capture
    result = run_export(*args)
    assert result.returncode == 1 and "tick 0" in result.stderr and not capture.exists()
    result = run_export(*args, "--allow-divergence", "--save-run", tmp_path / "played.json")
    assert result.returncode == 0 and "another state" in result.stdout
    played = beebworld.load(tmp_path / "played.json", disc)
    played.run()
    assert recorder.replay(disc, BEEBJIT, capture, passes=40).parts[0].world.hash() == played.hash()


@needs_beebjit
def test_rejects_start_that_no_player_can_reach(find_game, tmp_path):
    scene = {"world": "exile", "start": "as-booted",
             "steps": [{"set": {"world.frame": 77, "player.spin": 5}}, {"tick": 1}]}
    with pytest.raises(beebworld.Error, match="start"):
        export_run(scene, find_game("enhanced"), BEEBJIT, tmp_path / "a.cap")
    assert not list(tmp_path.iterdir())


@needs_beebjit
def test_searches_again_when_timing_changes_the_run(find_game, tmp_path):
    """No capture can hold the keys of the first tick, and the goal depends on them."""
    disc = find_game("enhanced")
    world = load_opening("enhanced", disc)
    world.tick(1, ["turn"])
    world.tick(20)
    goal = f"player.faces_left={world['player.faces_left']} and world.frame={world['world.frame']}"
    result = export_run(world, disc, BEEBJIT, tmp_path / "a.cap", goals=goal, max_ticks=200_000)
    assert result.changed_ticks == (0,)
    actual = beebworld.Original(world).world(replay_to_memory(result, tmp_path))
    assert actual["player.faces_left"] == world["player.faces_left"]
    with pytest.raises(beebworld.Error, match="does not meet the goal"):
        export_run(world, disc, BEEBJIT, tmp_path / "b.cap", goals="won")
