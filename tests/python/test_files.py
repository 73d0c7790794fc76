"""Outputs, errors, and which game data a world runs on."""
import json
import pickle

import pytest

import beebworld


def catch_error(function, *args):
    with pytest.raises(beebworld.Error) as exception_info:
        function(*args)
    return exception_info.value


def test_error_has_code_and_location(tmp_path):
    path = tmp_path / "typo.json"
    path.write_text('{"world": "exile", "behaviour": false,\n "objects": [{"type": "bolder"}]}')
    error = catch_error(beebworld.load, path)
    for actual in (error, pickle.loads(pickle.dumps(error))):
        assert (actual.code, actual.path, actual.line, actual.column, actual.key) == (
            "unknown_type", str(path), 2, 15, "objects[0].type")


def test_error_hint_names_python_argument():
    error = catch_error(beebworld.load, "new-game")
    assert error.code == "game_required" and "--game" not in str(error)
    assert "games=" in error.__notes__[0]


def test_save_game_adds_entries_to_disc(tmp_path):
    world, games = beebworld.load("docking"), beebworld.open_games(edition="cassette")
    for name, cash in (("FIRST", 11), ("SECOND", 22)):
        world["flight.cash"] = cash
        world.save_game(tmp_path / f"saves.ssd:{name}")
    assert [path.name for path in tmp_path.iterdir()] == ["saves.ssd"]
    assert [beebworld.load(tmp_path / f"saves.ssd:{name}", games)["flight.cash"]
            for name in ("FIRST", "SECOND")] == [11, 22]


@pytest.mark.parametrize("name", ["disc.ssd", "disc.json"])
def test_outputs_keep_file_of_another_kind(name, tmp_path):
    world = beebworld.load("docking")
    world.save_game(tmp_path / "disc.ssd:NAME")
    path = (tmp_path / "disc.ssd").rename(tmp_path / name)
    expected = path.read_bytes()
    for save in (world.save, world.save_run, world.save_game, world.picture().save):
        assert catch_error(save, path).code == "would_overwrite"
    assert path.read_bytes() == expected


def test_save_keeps_note_mode_and_link(tmp_path):
    path, link = tmp_path / "scene.json", tmp_path / "link.json"
    link.symlink_to(path)
    beebworld.load({"world": "exile", "start": "surface", "note": "my note"}).save(link)
    path.chmod(0o600)
    beebworld.load(link).save(link)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o600
    assert beebworld.load(path).note == "my note"


def test_long_run_round_trips(tmp_path, run_command):
    change_count = 200_000
    world = beebworld.load("jetpack")
    masks = world.key_mask("left"), world.key_mask("right")
    for index in range(change_count):
        world.tick(1, masks[index & 1])
    assert world.ticks == change_count
    world.save_run(tmp_path / "run.json")
    steps = beebworld.load(tmp_path / "run.json").steps
    assert sum(step["tick"] for step in steps) == change_count
    replay = run_command("run", tmp_path / "run.json", "--save", "-")
    assert json.loads(replay.stdout) == world.to_scene()


def test_games_without_scenes_game_are_rejected(find_game):
    exile, elite = find_game("enhanced"), find_game("cassette")
    assert catch_error(beebworld.load, "docking", exile).code == "game_required"
    assert catch_error(beebworld.load, "splash", elite).code == "game_required"
    assert catch_error(beebworld.play_exile, elite).code == "game_required"


def test_built_in_scene_with_its_own_level_loads_and_pickles():
    world = beebworld.load("adventure", beebworld.BUILT_IN_DATA)
    world.tick(5)
    assert pickle.loads(pickle.dumps(world)).hash() == world.hash()


def test_environment_variable_supplies_default_games(find_game, monkeypatch):
    path = find_game("enhanced")
    expected = beebworld.play_exile(path)
    monkeypatch.setenv("BEEBWORLD_GAME", path)
    assert beebworld.play_exile().hash() == expected.hash()
    assert beebworld.load("splash").fingerprint == expected.fingerprint != "built-in"
    assert beebworld.load("splash", beebworld.BUILT_IN_DATA).fingerprint == "built-in"
    assert beebworld.load({"world": "exile", "data": "built-in"}).fingerprint == "built-in"
    assert pickle.loads(pickle.dumps(beebworld.load("docking"))).fingerprint == "built-in"


def test_saved_game_requires_exile(find_game):
    saved_game = beebworld.load("new-game", find_game("enhanced")).saved_game()
    assert catch_error(beebworld.load, saved_game).code == "game_required"
