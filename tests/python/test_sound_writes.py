"""Compares the writes to the sound chip with beebjit's log of them, given the same interrupts.

These need BEEBJIT, the games, and SOUND_TOOLS, the directory of the programs that the CMake target
sound_tools builds. SOUND_PASSES sets the length of play. If SOUND_RECORDINGS names a directory,
beebjit's side of each test is stored there and reused.
"""
import os
import re

import pytest

from beebworld.recorder.observer import PASS
from sound_machine import (DRIVERS, FIRST_SPEECH_VOICE, IMP_VOICE, NEXT_VOICE, SPEECH_COUNT,
                           STANDARD_ONLY_VOICES, Machine, compare_recording, get_directory,
                           is_recorded, make_voice, needs_machine)

PASS_COUNT = int(os.environ.get("SOUND_PASSES", "1000"))
pytestmark = needs_machine

SPEECH_ROUTINE = 0x99ec
JSR, JMP, RTS, LDA, LDX, LDY = 0x20, 0x4c, 0x60, 0xa9, 0xa2, 0xa0
STUB_ADDRESS = 0x7000


@pytest.mark.parametrize("version", DRIVERS)
def test_play_makes_the_same_writes(version, find_game, tmp_path):
    disc, directory = find_game(version), get_directory(tmp_path, f"play-{version}")
    pass_count = voice_count = write_count = 0
    while pass_count < PASS_COUNT:
        run_directory = directory / f"{pass_count}-{PASS_COUNT}"
        if not is_recorded(run_directory):
            machine = Machine(version, disc, run_directory, seed=pass_count)
            with machine.emulator:
                machine.play(PASS_COUNT - pass_count)
                machine.save_recording()
        comparison = compare_recording(version, disc, run_directory)
        pass_count += comparison.pass_count
        voice_count += len(comparison.voices)
        write_count += comparison.write_count
    print(f"{version}: {pass_count} passes, {voice_count} sounds, {write_count} writes")
    assert voice_count > PASS_COUNT / 100 and write_count > voice_count


def encode_call(address, opcode=JSR):
    return [opcode, *address.to_bytes(2, "little")]


def list_exile_calls(version, memory):
    """Finds each call of the sound routine. Returns instructions that run it alone."""
    routine = DRIVERS[version].routine
    pattern = b"|".join(re.escape(bytes(encode_call(entry))) for entry in (routine, routine - 2))
    screen_address = 0x4000 if version == "enhanced" else 0x6000
    code = memory[:screen_address].ljust(0x8000, b"\0")
    code += memory[0x8000:] if version == "enhanced" else b""
    addresses = [match.start() for match in re.finditer(pattern, code)]
    indexes = [index for index in range(FIRST_SPEECH_VOICE - 1)
               if version == "standard" or index not in STANDARD_ONLY_VOICES]
    calls = []
    for index, address in zip(indexes, addresses, strict=True):
        # Each is followed by a return in turn, since some calls are consecutive.
        end = address + 7
        store = encode_call(end, 0x8d)
        instructions = [LDA, RTS, *store, *encode_call(address), LDA, memory[end], *store]
        calls.append((instructions, index, memory[address + 6] if index == IMP_VOICE else 0))
    if version == "enhanced":
        calls += [([LDX, sample, *encode_call(SPEECH_ROUTINE)], FIRST_SPEECH_VOICE + sample, 0)
                  for sample in range(SPEECH_COUNT)]
    return calls


def list_calls(version, memory):
    """Returns the instructions that start each kind of sound, with its voice and parameter."""
    call = encode_call(DRIVERS[version].routine)
    if version == "master":
        return [([LDY, index, *call], index, 0) for index in range(12)]
    if DRIVERS[version].launch_voice:
        return [([LDA, 8 * index, *call], index, 0) for index in range(10)]
    return list_exile_calls(version, memory)


def run_calls(machine, calls, delay):
    """Makes the machine run `calls`, each followed by `delay` sixths of a second."""
    pass_address = next(probe.address for probe in machine.session.probes if probe.name == PASS)
    # SEC, then a count down of A over Y over X.
    delay_routine = [0x38, 0xca, 0xd0, 0xfd, 0x88, 0xd0, 0xfa, 0xe9, 1, 0xd0, 0xf6, RTS]
    stub = [*delay_routine, LDA, 0, 0x85, 0xaa]  # Exile's sounds come from slot 0
    for instructions, *_ in calls:
        stub += [*instructions, LDA, delay, LDY, 0, *encode_call(STUB_ADDRESS)]
    stub += encode_call(pass_address, JMP)
    (machine.directory / "stub").write_bytes(bytes(stub))
    machine.emulator.send_command(f"loadmem {machine.directory / 'stub'} {STUB_ADDRESS:x}")
    second_instruction = pass_address + (3 if machine.session.driver.launch_voice else 2)
    jump = bytes(encode_call(STUB_ADDRESS + len(delay_routine), JMP))
    machine.emulator.send_command(f"writem {second_instruction:x} {jump.hex(' ')}")
    for hit in machine.hits:
        if hit.name == PASS:
            return
        if hit.name != "reserve":  # each record of these calls must be NEXT_VOICE
            machine.session.handle_hit(hit)


def record_calls(machine, version, delay):
    with machine.emulator:
        session = machine.session
        calls = list_calls(version, machine.play(100))  # by then Exile's welcome has ended
        if delay == 1:  # speech interrupts only speech with a higher number
            calls.reverse()
        played, session.schedule, session.distances = session.schedule[:-1], [], []
        session.reservation = None
        run_calls(machine, calls, delay)
        assert len(session.distances) == len(calls)
        distance = next(value for value in session.distances if value is not None)
        voices = (make_voice(index, parameter, distance) for _, index, parameter in calls)
        session.schedule = played + [next(voices) if record == NEXT_VOICE else record
                                     for record in session.schedule]
        machine.save_recording()


@pytest.mark.parametrize("delay", [1, 14], ids=["overlapping", "separate"])
@pytest.mark.parametrize("version", DRIVERS)
def test_every_driver_call_makes_the_same_writes(version, delay, find_game, tmp_path):
    directory = get_directory(tmp_path, f"calls-{version}-{delay}")
    if not is_recorded(directory):
        record_calls(Machine(version, find_game(version), directory), version, delay)
    write_count = compare_recording(version, find_game(version), directory).write_count
    print(f"{version}: {write_count} writes")
    assert write_count > 100
