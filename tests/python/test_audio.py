"""The samples of a world."""
import numpy as np
import pytest

import beebworld

FLIGHT = {"world": "elite", "version": "cassette", "start": {}}


def test_samples_equal_those_of_the_command(run_command, tmp_path):
    world = beebworld.load(FLIGHT)
    audio = beebworld.Audio(world)
    world.tick(10, ["fire"])
    samples = np.concatenate([audio.read(1000), audio.read()])
    assert len(samples) == 10 * 60 * 48 and samples.max() > 1000 and len(audio.read()) == 0
    world.save_run(tmp_path / "run.json")
    run_command("run", tmp_path / "run.json", "--wav", tmp_path / "run.wav")
    assert (tmp_path / "run.wav").read_bytes()[44:] == samples.astype("<i2").tobytes()


def test_invalid_sample_rate_is_an_error():
    with pytest.raises(beebworld.Error, match="sample_rate is 100;"):
        beebworld.Audio(beebworld.load(FLIGHT), 100)


@pytest.mark.parametrize("version", ["cassette", "disc", "master", "6502sp", "electron"])
def test_sounds_are_read_from_each_version(version, find_game):
    world = beebworld.load(FLIGHT | {"version": version}, beebworld.open_games(find_game(version)))
    assert beebworld.Audio(world).is_original
    assert not beebworld.Audio(beebworld.load(FLIGHT | {"version": version})).is_original
