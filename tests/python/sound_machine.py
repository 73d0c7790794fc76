"""Records a game's writes to the sound chip in beebjit, with the order of its interrupts."""
import json
import os
import struct
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

import beebworld
from beebworld.recorder import capture
from beebworld.recorder.beebjit import Beebjit, Probe
from beebworld.recorder.games import GAMES
from beebworld.recorder.observer import END, PASS
from beebworld.recorder.session import Part, Session

BEEBJIT, TOOLS = os.environ.get("BEEBJIT"), os.environ.get("SOUND_TOOLS")
needs_machine = pytest.mark.skipif(not (BEEBJIT and TOOLS),
                                   reason="BEEBJIT and SOUND_TOOLS must be set")

INTERRUPT, TIMER, NEXT_VOICE, END_OF_PASS = (bytes([kind, 0, 0, 0]) for kind in b"itnp")
FIRST_SPEECH_VOICE, SPEECH_COUNT = 50, 7
STANDARD_ONLY_VOICES, IMP_VOICE = (5, 6, 33, 34), 30
SAMPLE_RATE = 48000
MAX_BREAKPOINTS, UNUSED_PROBES = 16, ("view", "title", "title-turn", "save", "start", "cheat")


class Driver(NamedTuple):
    """Addresses in a game's sound driver."""
    routine: int  # starts a sound
    interrupt: int
    request: int  # reached by each audible sound
    commit: int  # reached, with interrupts disabled, by each sound that gets a channel
    launch_voice: int = 0
    other_probes: tuple[Probe, ...] = ()


DRIVERS = {
    "enhanced": Driver(0x140f, 0x1335, 0x1431, 0x1486,
                       other_probes=(Probe("reserve", 0x147a), Probe("timer", 0x12a0),
                                     Probe("speech-commit", 0x9a08))),
    "standard": Driver(0x13fa, 0x1320, 0x141c, 0x1471, other_probes=(Probe("reserve", 0x1465),)),
    "cassette": Driver(0x49cd, 0xeb47, 0xe82d, 0xe83b, launch_voice=6),
    "disc": Driver(0x43f3, 0xeb47, 0xe82d, 0xe83b, launch_voice=6),
    "master": Driver(0x139f, 0x13ec, 0x13a4, 0x13c3, launch_voice=8),
}


def make_voice(index, parameter=0, distance=0):
    return bytes([ord("v"), index, parameter, distance])


class SoundSession(Session):
    """Also records the order of interrupts and sounds, as replay_sound reads it."""

    def __init__(self, version, games, machine):
        super().__init__(GAMES[version], games, machine)
        self.driver = driver = DRIVERS[version]
        self.probes = [probe for probe in self.observer.probes if probe.name not in UNUSED_PROBES]
        self.probes += [Probe("request", driver.request), Probe("commit", driver.commit),
                        *driver.other_probes]
        self.interrupt_name = "interrupt" if version == "master" else "sound-interrupt"
        if version != "master":
            self.probes.append(Probe(self.interrupt_name, driver.interrupt))
        assert len(self.probes) <= MAX_BREAKPOINTS
        self.schedule, self.request_index, self.distances = [], None, []
        self.reservation = None  # Exile's: its index in the schedule, and its channel

    def begin_part(self, memory):
        try:
            return Part(self.original.world(memory), "the machine's state")
        except beebworld.Error:  # it is not yet in flight
            return None

    def commit_request(self):
        """Moves the pending voice after any interrupt since its request. Such an interrupt races
        with Exile's choice of a channel, so the machine's choice is recorded too."""
        index, self.request_index = self.request_index, None
        if index is None or index == len(self.schedule) - 1:  # Exile commits each envelope
            return
        record = self.schedule[index]
        if self.reservation:
            reservation_index, channel = self.reservation
            self.schedule.insert(reservation_index, bytes([ord("r"), channel, 0, 0]))
            record = bytes([ord("s"), channel, 0, 0])
        del self.schedule[index]
        self.schedule.append(record)

    def handle_hit(self, hit):
        if hit.name in (self.interrupt_name, "timer"):
            self.schedule.append(TIMER if hit.name == "timer" else INTERRUPT)
            self.observer.record_hit(hit)
        elif hit.name == "request" and not self.parts:
            self.schedule, self.request_index = [make_voice(self.driver.launch_voice)], 0
        elif hit.name in ("request", "speech-commit"):
            self.request_index = len(self.schedule)
            self.schedule.append(NEXT_VOICE)
            self.distances.append(hit.a if hit.name == "request" else None)
        elif hit.name == "reserve":
            self.reservation = len(self.schedule), hit.x
        elif hit.name == "commit":
            self.commit_request()
        else:
            if hit.name == "speech" and hit.x >= hit.operand:
                self.schedule.append(bytes([ord("b"), FIRST_SPEECH_VOICE + hit.x, 0, 0]))
            if hit.name == PASS and not self.parts and not self.driver.launch_voice:
                self.schedule = []
            super().handle_hit(hit)
            if hit.name in (PASS, END) and self.parts:
                self.schedule.append(END_OF_PASS)


def run_tool(name, *args, stdin=b""):
    result = subprocess.run([Path(TOOLS) / name, *args], input=stdin, capture_output=True,
                            check=False)
    assert result.returncode == 0, result.stderr.decode()[-500:]
    return result


class Machine:
    """A game that is running in beebjit with seeded keys, and logging its writes."""

    def __init__(self, version, disc, directory, seed=0, session_class=SoundSession,
                 generator_class=None, extra_options=()):
        self.disc, self.directory = disc, directory
        directory.mkdir(parents=True, exist_ok=True)
        config = GAMES[version]
        options = [*config.emulator_options, *extra_options, "-0", str(Path(disc).resolve()),
                   "-opt", f"sound:rate={SAMPLE_RATE},sound:snlog={directory.resolve() / 'log'}"]
        self.emulator = Beebjit(Path(BEEBJIT), options, capture.HEADER)
        self.session = session_class(version, beebworld.open_games(disc), self.emulator)
        generator = (generator_class or config.input_generator)(f"sound {seed}")
        changes = generator.generate_changes(config.menu_keys, self.session.get_active_world)
        self.hits = self.emulator.iterate_hits(self.session.probes, changes)

    def play(self, pass_count):
        """Runs until the current part has `pass_count` passes or ends. Returns the memory."""
        part = self.session.part
        for hit in self.hits:
            self.session.handle_hit(hit)
            assert not self.session.difference
            part = part or self.session.part
            if part and (part.world.ticks == pass_count or self.session.part is not part):
                return hit.memory
        raise AssertionError("the keys ended before the run")

    def save_recording(self):
        """Stops the machine, and writes the files that `compare_recording` reads."""
        self.emulator.send_command("q")
        self.emulator.process.communicate(timeout=60)
        for index, part in enumerate(self.session.parts):
            run = json.dumps(part.world.to_run())
            (self.directory / f"scene-{index:04}.json").write_text(run)
        (self.directory / "schedule").write_bytes(b"".join(self.session.schedule))


class Voice(NamedTuple):
    """A voice that the driver was given for an event of the engine."""
    sound: int
    index: int
    parameter: int


class Comparison(NamedTuple):
    pass_count: int
    write_count: int
    voices: list[Voice]


def get_directory(tmp_path, name):
    return Path(os.environ.get("SOUND_RECORDINGS", tmp_path)) / name


def is_recorded(directory):
    return (directory / "schedule").exists()


def compare_recording(version, disc, directory):
    """Replays the recording in `directory`. Our writes must be the last ones in its log."""
    log = list(struct.iter_unpack("<IB", (directory / "log").read_bytes()))
    schedule = (directory / "schedule").read_bytes()
    result = run_tool("replay_sound", disc, *sorted(directory.glob("scene-*.json")), stdin=schedule)
    writes = result.stdout[version == "master":]  # it set the noise's mode at boot
    (directory / "writes").write_bytes(writes)
    is_equal = bytes(byte for _, byte in log).endswith(writes)
    assert is_equal, f"{directory}: `writes` differs from the end of `log`"
    voices = [Voice(*map(int, line.split())) for line in result.stderr.splitlines()]
    return Comparison(schedule[::len(END_OF_PASS)].count(END_OF_PASS[0]) - 1, len(writes), voices)
