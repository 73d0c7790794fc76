"""Compares the spectrogram of Exile's welcome with that of beebjit's audio output.

See test_sound_writes.py for the environment variables.
"""
import numpy as np

import beebworld
from sound_machine import SAMPLE_RATE, Machine, needs_machine
from test_sound_events import IdleInputGenerator

pytestmark = needs_machine

WINDOW_SIZE, HOP_SIZE, FREQUENCY_BINS = 1024, 256, slice(2, 128)  # 94 Hz to 6 kHz
PASS_COUNT, WELCOME_SAMPLE_COUNT, WAV_HEADER_SIZE = 100, 2 * SAMPLE_RATE, 44


def compute_spectrogram(samples):
    windows = np.lib.stride_tricks.sliding_window_view(samples, WINDOW_SIZE)[::HOP_SIZE]
    windows = windows - windows.mean(axis=1, keepdims=True)
    return np.abs(np.fft.rfft(windows * np.hanning(WINDOW_SIZE)))[:, FREQUENCY_BINS]


def find_best_correlation(spectrogram, reference):
    length = len(spectrogram)
    parts = (reference[start:][:length] for start in range(len(reference) - length))
    return max(np.corrcoef(spectrogram.ravel(), part.ravel())[0, 1] for part in parts if part.any())


def test_welcome_has_the_same_spectrogram(find_game, tmp_path):
    disc, wav_path = find_game("enhanced"), tmp_path / "machine.wav"
    machine = Machine("enhanced", disc, tmp_path, generator_class=IdleInputGenerator,
                      extra_options=["-wavfile", str(wav_path)])
    with machine.emulator:
        machine.play(PASS_COUNT)
        machine.save_recording()
    expected = np.fromfile(wav_path, "<i2", offset=WAV_HEADER_SIZE)[-3 * WELCOME_SAMPLE_COUNT:]
    world = beebworld.load("as-booted", beebworld.open_games(disc))
    audio = beebworld.Audio(world, SAMPLE_RATE)
    world.tick(PASS_COUNT)
    samples = audio.read()
    actual = compute_spectrogram(samples[np.flatnonzero(samples)[0]:][:WELCOME_SAMPLE_COUNT])
    reference = compute_spectrogram(expected)
    assert find_best_correlation(actual, reference) > 0.85
    assert find_best_correlation(actual[::-1], reference) < 0.6
