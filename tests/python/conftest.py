"""These tests use whichever beebworld is installed, and the command that BEEBWORLD names."""
import json
import os
import subprocess

import pytest

import beebworld

GAME_PATHS = os.environ.get("BEEBWORLD_GAME", "")


@pytest.fixture(autouse=True)
def unset_game_variable(monkeypatch):
    """A test uses the built-in data unless it asks for a game."""
    monkeypatch.delenv("BEEBWORLD_GAME", raising=False)


@pytest.fixture(scope="session")
def run_command():
    def run_process(*args, stdin="", games=""):
        return subprocess.run([os.environ.get("BEEBWORLD", "beebworld"), *map(str, args)],
                              input=stdin, text=True, capture_output=True, check=False,
                              env={**os.environ, "BEEBWORLD_GAME": games})
    return run_process


@pytest.fixture(scope="session")
def run_batch_line(run_command):
    """Returns a function that gives the result of `beebworld batch` for a scene."""
    def run_scene(scene, games=""):
        return json.loads(run_command("batch", stdin=json.dumps(scene), games=games).stdout)
    return run_scene


@pytest.fixture(scope="session")
def find_game():
    """Returns a function that gives the file of BEEBWORLD_GAME with a version, or skips."""
    def find_path(version):
        for path in filter(None, GAME_PATHS.split(os.pathsep)):
            if version in {entry.version for entry in beebworld.open_games(path)}:
                return path
        return pytest.skip(f"BEEBWORLD_GAME must name a game of the {version} version")
    return find_path


@pytest.fixture(scope="session")
def real_games(find_game):
    return beebworld.open_games(find_game("enhanced"), find_game("cassette"))
