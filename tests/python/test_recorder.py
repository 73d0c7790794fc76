"""The recorder. Tests that run the emulator need BEEBJIT, and discs in BEEBWORLD_GAME."""
import json
import os
import subprocess
import sys
import tempfile

import pytest

import beebworld
from beebworld import recorder
from beebworld.recorder import capture
from beebworld.recorder.beebjit import ProbeHit
from beebworld.recorder.exile import ExileObserver
from beebworld.recorder.input_generators import CYCLES_PER_SECOND, EliteInputGenerator
from beebworld.recorder.observer import PASS, VIEW
from beebworld.recorder.recording import Recorder
from beebworld.recorder.session import Session

VALID_CAPTURE = capture.encode_capture([capture.make_change(5, set(), {65}),
                                        capture.make_change(9, {65}, {66})])


@pytest.fixture
def find_disc(find_game):
    if not os.environ.get("BEEBJIT"):
        pytest.skip("BEEBJIT must name a built beebjit")
    return find_game


def run_recorder(*args):
    return subprocess.run([sys.executable, "-m", "beebworld.recorder", *map(str, args)],
                          text=True, capture_output=True, check=False)


def test_capture_round_trips(tmp_path):
    (tmp_path / "a.cap").write_bytes(VALID_CAPTURE)
    assert capture.read_capture(tmp_path / "a.cap")[1] == [
        (5, b"A", b"\1"), (9, b"AB", b"\0\1")]


@pytest.mark.parametrize("contents, cause", [
    (b"", "not a capture file"), (capture.HEADER, "no key change"),
    (VALID_CAPTURE[:-1], "byte 43: .* truncated"),
    (VALID_CAPTURE[:35], "byte 32: .* truncated"),
    (VALID_CAPTURE + VALID_CAPTURE[32:], "byte 56: invalid")])
def test_rejects_invalid_capture(tmp_path, contents, cause):
    (tmp_path / "a.cap").write_bytes(contents)
    with pytest.raises(beebworld.Error, match=f"a.cap: .*{cause}"):
        recorder.replay("no.ssd", "no-beebjit", tmp_path / "a.cap")


def test_command_rejects_invalid_arguments(tmp_path):
    disc = tmp_path / "disc.ssd"
    disc.write_bytes(b"no game")
    for args, cause in [([], "disc.ssd"), (["--out", disc], "overwritten"),
                        (["--out", tmp_path / "no/a.json"], "directory"),
                        (["--passes", 0], "above")]:
        result = run_recorder(disc, "--beebjit", "beebjit", *args)
        assert result.returncode and cause in result.stderr and "Traceback" not in result.stderr
    assert disc.read_bytes() == b"no game"


def test_command_keeps_existing_file_of_another_kind(tmp_path):
    path = tmp_path / "notes"
    path.write_text("not a scene")
    for option in ("--out", "--save-capture"):
        result = run_recorder("missing.ssd", "--beebjit", "beebjit", option, path)
        assert result.returncode == 2 and str(path) in result.stderr
    assert path.read_text() == "not a scene"


def test_original_requires_game():
    with pytest.raises(beebworld.Error) as exception_info:
        beebworld.Original(beebworld.load("jetpack"))
    assert exception_info.value.code == "game_required"


def test_derives_exile_timing_from_key_reads():
    observer = ExileObserver("enhanced", lambda address: address,
                             beebworld.load("jetpack").key_names)

    def observe_pass(*hits):
        for name, a, x, operand in hits:
            observer.record_hit(ProbeHit(name, a, x, operand, bytearray()))
        return observer.finish_pass(bytearray(0x10000))

    turn_press_hits = ("keys", 0, 0, 0), ("key-down", 0x80, 0x17, 0)
    assert observe_pass(*turn_press_hits) == (["turn"], {})
    assert observe_pass(*turn_press_hits) == (["turn"], {"miscounted": ["turn"]})
    assert observe_pass() == (["turn"], {"keys_unread": True})
    assert observe_pass(("keys", 0, 0, 0), ("suit-boost", 0, 0, 0x80), ("speech", 0, 2, 0xff),
                        ("speech", 0, 3, 2)) == ([], {"changed_late": ["boost"], "speech": [0, 3]})


@pytest.mark.parametrize("version", ["enhanced", "standard", "cassette", "disc", "master"])
def test_seeded_play_replays_from_scene_and_capture(version, tmp_path, run_command,
                                                    find_disc):
    disc, scene, capture_path = find_disc(version), tmp_path / "run.json", tmp_path / "run.cap"
    result = run_recorder(disc, "--beebjit", os.environ["BEEBJIT"], "--passes", 300, "--out",
                          scene, "--save-capture", capture_path, "--edition", version)
    assert result.stdout.endswith("300 passed, 0 failed\n") and result.returncode == 0
    recording = recorder.replay(disc, os.environ["BEEBJIT"], capture_path, passes=300,
                                edition=version)
    replayed = run_command("run", scene, "--save", "-", games=disc)
    assert recording.parts[0].world.to_scene() == json.loads(replayed.stdout)


@pytest.mark.parametrize("edition", ["enhanced", "standard"])
def test_plays_from_saved_game_loaded_by_menu(edition, tmp_path, run_command, find_disc):
    disc, saved_game = find_disc(edition), f"{tmp_path / 'saves.ssd'}:LATER"
    run_command("run", "new-game", "--ticks", "300", "--trace", "none", "--save-game", saved_game,
                games=disc)
    recording = recorder.play(disc, os.environ["BEEBJIT"], 200, edition=edition,
                              saved_game=saved_game)
    assert recording.differences == [] and recording.tally["passes"] == 200
    assert recording.parts[0].origin == "the saved game"


def test_temporary_directory_may_contain_a_space(find_disc, tmp_path, monkeypatch):
    (tmp_path / "my").write_text("unrelated")
    (tmp_path / "my files").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "my files"))
    assert recorder.play(find_disc("disc"), os.environ["BEEBJIT"], 5).tally["passes"] == 5
    assert (tmp_path / "my").read_text() == "unrelated"


class DepartingInputGenerator(EliteInputGenerator):
    """Flies past the planet at full speed, with the station always behind the front view."""

    def choose_keys(self, world):
        climb_keys = {self.CLIMB} if world["ships[0].z"] > 30000 else set()
        return {self.FASTER} | climb_keys, CYCLES_PER_SECOND // 12


def test_master_removes_undrawn_station(find_disc):
    game_recorder = Recorder(find_disc("master"), os.environ["BEEBJIT"])
    game_recorder.game = game_recorder.game._replace(input_generator=DepartingInputGenerator)
    game_recorder.record_seeded_session(1, 2200)
    assert game_recorder.recording.differences == []
    assert game_recorder.recording.parts[0].world.type_in(1) == "sun"


@pytest.mark.parametrize("probe, address, report", [
    (PASS, 0x0f13, "player.energy"),
    (VIEW, 0x6c10, "the pixel at 23, 96")])
def test_reports_single_bit_difference(probe, address, report, find_disc):
    class CorruptingSession(Session):
        def handle_hit(self, hit):
            if self.part and hit.name == probe:
                hit.memory[address] ^= 1
            super().handle_hit(hit)

    game_recorder = Recorder(find_disc("cassette"), os.environ["BEEBJIT"])
    game_recorder.session_class = CorruptingSession
    game_recorder.record_seeded_session(1, 300)
    message, scene = game_recorder.recording.differences[0].split("\n  scene: ")
    assert report in message
    assert len(beebworld.load(json.loads(scene), game_recorder.games).run()) == 1
