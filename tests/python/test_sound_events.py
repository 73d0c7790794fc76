"""Compares with beebjit's the writes for every kind of sound, as the engine's own events start it.

See test_sound_writes.py for the environment variables.
"""
import json
import re
from pathlib import Path

import pytest

import beebworld
from beebworld.recorder import exile
from beebworld.recorder.capture import TAB
from beebworld.recorder.input_generators import (CYCLES_PER_SECOND, EliteInputGenerator,
                                                 InputGenerator, get_key_codes)
from beebworld.recorder.session import Part
from sound_machine import (FIRST_SPEECH_VOICE, SPEECH_COUNT, STANDARD_ONLY_VOICES, IMP_VOICE,
                           Machine, SoundSession, compare_recording, get_directory, is_recorded,
                           needs_machine, run_tool)

pytestmark = needs_machine

CHATTER_VOICE, IMP_PITCH_COUNT, CHATTER_PITCH_COUNT = 35, 9, 128
EXILE_MEMORY_SIZE = 0xc000


class IdleInputGenerator(InputGenerator):
    def choose_keys(self, world):
        return set(), CYCLES_PER_SECOND


class SceneSession(SoundSession):
    """Exile, whose state can be replaced between passes, and whose keys are written to memory."""

    keys = frozenset()

    def __init__(self, version, games, machine):
        super().__init__(version, games, machine)
        self.probes = [probe._replace(dump_size=1) if probe.name == "keys" else probe
                       for probe in self.probes]

    def write_key_histories(self):
        observer = self.observer
        for index, name in (observer.key_names | {exile.JUMP_INDEX: "up"}).items():
            history = (exile.DOWN * (name in self.keys)
                       | exile.DOWN_BEFORE * (name in observer.held))
            self.machine.send_command(f"writem {observer.key_histories + index:x} {history:x}")

    def handle_hit(self, hit):
        if hit.name == "keys" and self.part:
            self.write_key_histories()
        super().handle_hit(hit)

    def inject_scene(self, scene, disc, memory):
        """Replaces the state in `memory`, at which the machine is stopped, with that of `scene`."""
        self.keys = scene.get("steps", [{}])[0].get("keys", ())
        scene = {key: value for key, value in scene.items() if key != "steps"}
        path = self.machine.dump_path.with_name("scene.json")
        path.write_text(json.dumps(scene))
        memory = run_tool("inject_scene", disc, path, stdin=memory).stdout
        self.machine.load_memory(memory[:EXILE_MEMORY_SIZE])
        self.observer.held = {name for index, name in self.observer.key_names.items()
                              if memory[self.observer.key_histories + index] & exile.DOWN}
        self.switch_part(Part(beebworld.load(scene, self.games), "an injected scene"))


def record_exile_scenes(version, disc, directory, gap):
    """Runs one pass of a scene for each sound, and then `gap` passes of the opening."""
    scenes = map(json.loads, run_tool("find_sound_scenes", disc, version).stdout.splitlines())
    machine = Machine(version, disc, directory, session_class=SceneSession,
                      generator_class=IdleInputGenerator)
    with machine.emulator:
        memory = machine.play(100)  # by then the welcome has ended
        opening = machine.session.part.world.to_scene()
        for scene in scenes:
            machine.session.inject_scene(scene, disc, memory)
            memory = machine.play(1)
            machine.session.inject_scene(opening, disc, memory)
            memory = machine.play(gap)
        machine.save_recording()


@pytest.mark.parametrize("gap", [2, 25], ids=["overlapping", "separate"])
@pytest.mark.parametrize("version", ["enhanced", "standard"])
def test_every_exile_event_makes_the_same_writes(version, gap, find_game, tmp_path):
    directory = get_directory(tmp_path, f"events-{version}-{gap}")
    if not is_recorded(directory):
        record_exile_scenes(version, find_game(version), directory, gap)
    comparison = compare_recording(version, find_game(version), directory)
    print(f"{version}: {len(comparison.voices)} sounds, {comparison.write_count} writes")
    expected = set(range(FIRST_SPEECH_VOICE - 1))
    if version == "enhanced":
        expected -= set(STANDARD_ONLY_VOICES)
        expected |= set(range(FIRST_SPEECH_VOICE, FIRST_SPEECH_VOICE + SPEECH_COUNT))
    assert {voice.index for voice in comparison.voices} == expected
    for index, count in (IMP_VOICE, IMP_PITCH_COUNT), (CHATTER_VOICE, CHATTER_PITCH_COUNT):
        pitches = {voice.parameter for voice in comparison.voices if voice.index == index}
        assert len(pitches) == count


# The addresses of ECM, BOMB, and the chart's cursor (QQ9).
ELITE_VARIABLES = {"cassette": (0x328, 0x32a, 0xf31), "disc": (0x380, 0x382, 0x3c1),
                   "master": (0x125c, 0x125e, 0xe1)}
ELITE_RUN_PASSES, MAX_ELITE_RUNS = 1500, 8
ELITE_SOUNDS = re.findall(r"^ +BW_ELITE_SOUND_(\w+)", (
    Path(__file__).parents[2] / "include/beebworld/elite_game.h").read_text(), re.MULTILINE)


class EquippedInputGenerator(EliteInputGenerator):
    RARE_KEYS = [*get_key_codes("TTMMUEEHH"), TAB]


class CollidingInputGenerator(EliteInputGenerator):
    """Shoots at the station, which launches the police, and flies into it too slowly to die."""

    STATION, SAFE_SPEED = 1, 4

    def choose_keys(self, world):
        if self.rng.random() < 0.1:  # arms or fires a missile
            return {self.rng.choice(get_key_codes("TM"))}, CYCLES_PER_SECOND // 4
        keys = self.steer_towards(world, *self.get_position(world, self.STATION)) | {self.FIRE}
        speed = world["player.speed"]
        keys |= {self.SLOWER} if speed > self.SAFE_SPEED else {self.FASTER} if speed < 3 else set()
        return keys, CYCLES_PER_SECOND // 12


class EquippedSession(SoundSession):
    """Elite with an E.C.M. and an energy bomb, and with Leesti selected on the chart."""

    def begin_part(self, memory):
        ecm, bomb, cursor = ELITE_VARIABLES[self.observer.version]
        for address, value in (ecm, 0xff), (bomb, 0x7f), (cursor, 13), (cursor + 1, 186):
            memory[address] = value
            self.machine.send_command(f"writem {address:x} {value:x}")
        return super().begin_part(memory)


@pytest.mark.parametrize("version", ELITE_VARIABLES)
def test_every_elite_event_makes_the_same_writes(version, find_game, tmp_path):
    disc, directory = find_game(version), get_directory(tmp_path, f"events-{version}")
    missing = set(ELITE_SOUNDS) - (
        {"ECM_ON", "ECM_OFF"} if version == "master" else {"ECM_HUM", "BOMB"})
    assert len(missing) == 11
    for seed in range(MAX_ELITE_RUNS):
        if not is_recorded(run_directory := directory / str(seed)):
            generator_class = CollidingInputGenerator if seed == 1 else EquippedInputGenerator
            machine = Machine(version, disc, run_directory, seed, EquippedSession, generator_class)
            with machine.emulator:
                machine.play(ELITE_RUN_PASSES)
                machine.save_recording()
        comparison = compare_recording(version, disc, run_directory)
        missing -= {ELITE_SOUNDS[voice.sound] for voice in comparison.voices}
        print(f"{version}: {comparison.pass_count} passes, {len(comparison.voices)} sounds, "
              f"{comparison.write_count} writes; remaining: {sorted(missing)}")
        if not missing:
            break
    assert not missing
