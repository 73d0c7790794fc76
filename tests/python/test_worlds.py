import copy
import json
import os
import pathlib
import pickle
import random
import signal
import threading

import numpy as np
import pytest

import beebworld

SCENE_PER_FORM = ["splash", "jetpack", "full-bubble", "pirate-ambush"]
parametrize_forms = pytest.mark.parametrize("name", SCENE_PER_FORM)


def play_keys(world, seed, step_count=40):
    rng = random.Random(seed)
    movement_keys = world.key_names[:4] if world.form.endswith("game") else []
    for _ in range(step_count):
        world.tick(rng.randint(1, 4), [key for key in movement_keys if rng.random() < 0.4])
    return world


def test_reports_form_names():
    assert [beebworld.load(name).form for name in SCENE_PER_FORM] == [
        "exile-physics", "exile-game", "elite-bubble", "elite-game"]


@pytest.mark.parametrize("name", SCENE_PER_FORM + ["docking", "grenade", "heap-full", "shuffle"])
def test_run_matches_batch_command(name, run_batch_line):
    world = beebworld.load(name)
    assert world.ticks == 0
    expected = run_batch_line({**world.to_scene(), "steps": world.steps})
    results = world.run()
    assert {**world.to_scene(), "results": results} == expected


def test_load_accepts_path_dict_and_bytes(tmp_path):
    world = play_keys(beebworld.load("jetpack"), 1)
    world.save(tmp_path / "é.json")
    (tmp_path / "snapshot").write_bytes(world.snapshot())
    for source in (tmp_path / "é.json", str(tmp_path / "snapshot"), world.to_scene(),
                   world.snapshot(), (tmp_path / "é.json").read_text().encode("utf-16")):
        assert beebworld.load(source).hash() == world.hash()
    assert sorted(os.listdir(tmp_path)) == ["snapshot", "é.json"]


def test_key_representations_are_equivalent():
    start = beebworld.load("jetpack")
    mask = start.key_mask(["left", "up"])
    expected = start.copy()
    expected.step({"tick": 30, "keys": ["left", "up"]})
    for keys in (["left", "up"], ("up", "left", "up"), {"left", "up"}, ["LEFT", "Up"], mask,
                 np.uint32(mask), iter(["left", "up"]), np.array(["left", "up"])):
        world = start.copy()
        world.tick(np.int64(30), keys=keys)
        assert world.hash() == expected.hash()
    start.tick(30, "left")
    assert start.hash() != expected.hash()
    assert world.quick_hash() == expected.quick_hash() != start.quick_hash()


@pytest.mark.parametrize("keys", [{"left": False}, {}, True, False, np.True_, b"left", b"\1",
                                  bytearray(), [True, False], [1, 2], [["left"]], None])
def test_rejects_keys_of_ambiguous_type(keys):
    world = beebworld.load("jetpack")
    for operation in (lambda: world.tick(1, keys), lambda: world.explain(keys),
                      lambda: world.key_mask(keys)):
        with pytest.raises(TypeError, match="keys"):
            operation()
    assert world.ticks == 0


def test_tick_events_match_step_events():
    stepped, ticked = beebworld.load("pirate-ambush"), beebworld.load("pirate-ambush")
    events = [ticked.tick(step["tick"], step.get("keys", ())) for step in ticked.steps]
    assert events == [result["events"] for result in stepped.run()]
    assert any(events)


def test_mutating_events_does_not_affect_cache():
    world = beebworld.load("pirate-ambush")
    first = world.copy().tick(10)
    expected = copy.deepcopy(first)
    first[0]["slot"] = first.pop()
    assert world.tick(10) == expected


def test_exile_reports_events():
    world = beebworld.load("jetpack")
    world.tick(1, "weapon-1")
    assert {"added", "sound"} <= {event["event"] for event in world.tick(10, "fire")}


def test_timing_is_applied_and_recorded():
    baseline, timed = beebworld.load("jetpack"), beebworld.load("jetpack")
    baseline.tick(5, "up")
    timed.tick(5, "up", timing={"changed_late": ["boost"]})
    replay = beebworld.load(timed.to_run())
    replay.run()
    assert replay.hash() == timed.hash() != baseline.hash()


def test_ended_run_ignores_ticks():
    world = beebworld.load("docking")
    world.tick(50000)
    final_state = world.ticks, world.hash()
    assert world.over and world.ticks < 50000
    assert (world.tick(5), world.ticks, world.hash()) == ([], *final_state)


@parametrize_forms
def test_copy_is_independent(name):
    world = play_keys(beebworld.load(name), 2)
    before = world.hash()
    for fork in (world.copy(), copy.copy(world), copy.deepcopy(world)):
        expected = play_keys(play_keys(beebworld.load(name), 2), 3)
        assert play_keys(fork, 3).hash() == expected.hash() != before
        fork.restore(world)
        assert (fork.hash(), fork.ticks, fork.to_run()) == (before, world.ticks, world.to_run())
    assert world.hash() == before


@parametrize_forms
def test_pickle_preserves_state_ticks_and_run(name):
    world = play_keys(beebworld.load(name), 4)
    other = play_keys(pickle.loads(pickle.dumps(world)), 5)
    other = play_keys(pickle.loads(pickle.dumps(other)), 6)
    play_keys(play_keys(world, 5), 6)
    assert (other.hash(), other.ticks) == (world.hash(), world.ticks)
    replay = beebworld.load(other.to_run())
    replay.run()
    assert replay.hash() == world.hash()


def test_pickle_contains_games(real_games):
    for name in ("new-game", "pirate-ambush"):
        world = play_keys(beebworld.load(name, games=real_games), 1)
        other = pickle.loads(pickle.dumps(world))
        assert other.games is not real_games and list(other.games) == list(real_games)
        assert play_keys(other, 2).hash() == play_keys(world, 2).hash()
        assert other.fingerprint == world.fingerprint != "built-in"
        for scene in (world.to_scene(), world.to_run()):
            with pytest.raises(beebworld.Error, match=world.fingerprint):
                beebworld.load(scene)


def test_play_exile_prefers_booted_state(real_games):
    assert beebworld.play_exile().to_run()["start"] == "surface"
    try:
        expected = beebworld.load("as-booted", real_games)
    except beebworld.Error:
        expected = beebworld.load("new-game", real_games)
    assert beebworld.play_exile(real_games).hash() == expected.hash()


def test_games_open_from_bytes(real_games, find_game):
    games = beebworld.open_games(
        *(pathlib.Path(find_game(version)).read_bytes() for version in ("enhanced", "cassette")))
    assert [entry.fingerprint for entry in games] == [entry.fingerprint for entry in real_games]


def test_command_replays_saved_run(tmp_path, run_command):
    parent = play_keys(beebworld.load("jetpack"), 7)
    world = parent.copy()
    play_keys(parent, 8)
    world["objects[0].vx"] = -20
    world.step({"paint": {"x": 160, "y": 70, "rows": ["12"]}})
    with pytest.raises(beebworld.Error):
        world.step({"remove": 99})
    world.explain("up")
    play_keys(world, 9).save_run(tmp_path / "run.json")
    result = run_command("run", tmp_path / "run.json", "--save", "-")
    assert json.loads(result.stdout) == world.to_scene()
    assert world.to_run()["start"] == "surface"
    assert "tiles" not in parent.to_scene()


def test_run_merges_ticks_with_equal_keys():
    world = beebworld.load("jetpack")
    for keys in ("up", "up", (), ()):
        world = world.copy()
        world.tick(2, keys)
    assert world.to_run()["steps"] == [{"tick": 4, "keys": ["up"]}, {"tick": 4}]
    with pytest.raises(beebworld.Error, match="record=False"):
        beebworld.load("jetpack", record=False).to_run()


@parametrize_forms
def test_field_arrays_match_views(name):
    world = play_keys(beebworld.load(name), 1)
    view_count = 0
    for field in world.fields:
        path = f"{field.group}.{field.name}"
        values = np.asarray(world[path])
        assert values.shape == field.shape
        assert field.min <= values.min() and values.max() <= field.max
        try:
            assert np.array_equal(world.view(path), values)
            view_count += 1
        except beebworld.Error as error:
            assert "not stored as a native integer" in str(error)
    assert view_count > len(world.fields) / 2


def test_paths_select_elements():
    world = beebworld.load("full-bubble")
    noses = world["ships.nose"]
    assert noses[3].tolist() == world.to_scene()["ships"][3]["nose"]
    assert noses[3, 2] == world["ships[3].nose[2]"]
    assert np.array_equal(noses[3], world["ships[3].nose"])
    assert np.array_equal(noses[:, 2], world["ships[:].nose[2]"])


def test_view_is_live_read_only_and_owns_world():
    world = beebworld.load("splash")
    start = world.copy()
    heights, height = world.view("objects.y"), world.view("objects[1].y")
    world.tick(20)
    assert heights[1] == height == world["objects[1].y"] > start["objects[1].y"]
    world.restore(start)
    del world
    assert heights[1] == start["objects[1].y"]
    with pytest.raises(ValueError, match="read-only"):
        heights[1] = 0


def test_fields_are_set_by_path():
    world = beebworld.load("splash")
    world["objects[1].type"] = "boulder"
    world["objects[1].vx"] = np.int8(-5)
    world["world.random"] = [1, 2, 3, 4]
    scene = world.to_scene()
    assert (world.type_in(1), scene["objects"][0]["vx"]) == ("boulder", -5)
    assert scene["random"] == [1, 2, 3, 4]


def test_explain_returns_named_values():
    stages = beebworld.load("splash").explain()
    assert any(stage.slot == 1 and stage.values and stage.address for stage in stages)
    assert all(stage.sentence.endswith(".") for stage in stages)


@parametrize_forms
def test_draws_and_saves_pictures(name, tmp_path):
    world = play_keys(beebworld.load(name), 1)
    screen = world.screen()
    assert screen.dtype == np.uint8 and screen.shape[1:] == (256, 3) and screen.any()
    assert world._repr_png_().startswith(b"\x89PNG")
    baseline = world.map(width=200, height=100, overlays=())
    assert np.asarray(baseline).shape == (100, 200, 3)
    assert not np.array_equal(baseline, world.map(width=200, height=100, overlays=["names"]))
    baseline.save(tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes() == baseline.png()


@pytest.mark.parametrize("step, operation", [
    ({"tick": 1, "keys": ["lefft"]}, lambda world: world.tick(1, ["lefft"])),
    ({"tick": -1}, lambda world: world.tick(-1)),
    ({"tick": 1.5}, lambda world: world.tick(1.5)),
    ({"set": {"objects[0].vz": 0}}, lambda world: world["objects[0].vz"]),
    ({"set": {"objects[16].x": 0}}, lambda world: world["objects[16].x"]),
    ({"set": {"world.frame[0]": 0}}, lambda world: world["world.frame[0]"]),
    ({"set": {"objects[0].vx": 999}}, lambda world: world.__setitem__("objects[0].vx", 999)),
])
def test_invalid_input_matches_command_error(step, operation, run_batch_line):
    world = beebworld.load("jetpack")
    before = world.hash()
    expected = run_batch_line({**world.to_scene(), "steps": [step]})
    with pytest.raises(beebworld.Error) as exception_info:
        operation(world)
    assert str(exception_info.value).split(": ")[-1] in expected["error"]
    assert exception_info.value.code == expected["code"]
    assert (world.hash(), world.to_run()["steps"]) == (before, [])


def test_invalid_file_matches_command_error(tmp_path, run_command):
    (tmp_path / "bad.json").write_text('{"world": "exile",\n "objcts": []}')
    for args, operation in (
            (["run", "jetpak"], lambda: beebworld.load("jetpak")),
            (["run", tmp_path / "bad.json"], lambda: beebworld.load(tmp_path / "bad.json")),
            (["run", "splash", "--game", tmp_path / "bad.json"],
             lambda: beebworld.open_games(tmp_path / "bad.json"))):
        with pytest.raises(beebworld.Error) as exception_info:
            operation()
        assert run_command(*args).stderr.startswith(f"beebworld: {exception_info.value}")


@pytest.mark.parametrize("operation", [
    lambda world: world[3], lambda world: world[[]], lambda world: list(world),
    lambda world: world.tick(1, 2, 3), lambda world: world.tick(key=1),
    lambda world: world.tick(1, ticks=1), lambda world: world.tick(1, 1.5),
    lambda world: world.restore(None), lambda world: beebworld.World(),
    lambda world: world.tick(True), lambda world: world.map(overlays={"grid": False}),
    lambda world: beebworld.load(None), lambda world: beebworld.load("splash", games=3),
])
def test_wrong_argument_type_raises_type_error(operation):
    with pytest.raises(TypeError):
        operation(beebworld.load("jetpack"))


def test_long_tick_is_interruptible_and_exclusive():
    world = beebworld.load("jetpack")
    busy_errors = []

    def interrupt_when_busy():
        while not busy_errors:
            try:
                world["objects[0].x"]
            except RuntimeError as error:
                busy_errors.append(error)
        signal.raise_signal(signal.SIGINT)

    previous_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    other = threading.Thread(target=interrupt_when_busy)
    other.start()
    with pytest.raises(KeyboardInterrupt):
        world.tick(1_000_000_000)
    other.join()
    signal.signal(signal.SIGINT, previous_handler)
    assert world.to_run()["steps"] == [{"tick": world.ticks}]


def test_commander_round_trips():
    world = beebworld.load("docking")
    world["flight.cash"] = 4321
    assert beebworld.load(world.saved_game(), beebworld.open_games(edition="cassette"))[
        "flight.cash"] == 4321
    with pytest.raises(beebworld.Error, match="whole game"):
        beebworld.load("splash").saved_game()


def test_pickle_preserves_edition():
    games = pickle.loads(pickle.dumps(beebworld.open_games(edition="master")))
    assert beebworld.load("docking", games).to_scene()["version"] == "master"


def test_saved_headless_scene_with_no_foreground_shows_its_own_tick():
    world = beebworld.load("jetpack", headless=True)
    world.tick(60, ["up"])
    assert world.to_scene()["screen"]["foreground"] == ""
    assert np.array_equal(beebworld.load(world.to_scene()).screen(), world.screen())


def test_headless_world_has_the_same_events_and_screen():
    full, headless = (beebworld.load("jetpack", headless=flag) for flag in (False, True))
    assert full.tick(200, ["right", "fire"]) == headless.tick(200, ["right", "fire"])
    assert np.array_equal(full.screen(), headless.screen())
    assert 3 * len(headless.snapshot()) < len(full.snapshot())
    assert beebworld.load(headless.to_scene()).headless
    full.headless = True
    assert full.hash() == headless.hash()
    with pytest.raises(TypeError):
        full.headless = "false"
