"""Recording play from a capture file or from a seeded input generator."""
import itertools
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import Error, World, load, open_games
from . import capture
from .beebjit import Beebjit
from .games import GAMES
from .input_generators import CYCLES_PER_SECOND, get_load_keys
from .session import BOOT_STATE, SAVED_GAME, Part, Session

AnyPath = str | os.PathLike[str]
MAX_DIFFERENCES = 3


@dataclass
class Recording:
    version: str
    parts: list[Part] = field(default_factory=list)
    # Counts of the passes that matched, the views compared, and each kind of timing and event.
    tally: Counter[str] = field(default_factory=Counter)
    differences: list[str] = field(default_factory=list)
    # A capture file for each session of seeded input.
    captures: list[bytes] = field(default_factory=list)


class Recorder:
    """A disc, an emulator to boot it in, and the recording so far."""

    session_class = Session

    def __init__(self, disc: AnyPath, beebjit: AnyPath, options: Sequence[str] = (),
                 edition: str | None = None, saved_game: str | None = None) -> None:
        self.disc, self.beebjit = Path(disc), Path(beebjit)
        self.games = open_games(disc, edition=edition)
        versions = [entry.version for entry in self.games if not entry.is_scene]
        supported_versions = [version for version in versions if version in GAMES
                              and (edition is None or edition.lower() == version)]
        if not supported_versions:
            raise Error(f"{disc}: the recorder supports Exile, and cassette, disc and Master "
                        f"Elite, but this has {', '.join(versions) or 'no game'}"
                        + (f", and the edition is {edition}" if edition else ""),
                        code="unsupported", path=str(disc))
        self.game = GAMES[supported_versions[0]]
        self.recording = Recording(supported_versions[0])
        self.options = [*self.game.emulator_options, *options, "-0", str(self.disc.resolve())]
        self.session_count = 0
        self.saved_world: World | None = None
        self.first_keys: list[tuple[int, int]] = []
        if saved_game is not None:
            self.insert_saved_game(saved_game)

    def insert_saved_game(self, saved_game: str) -> None:
        """Puts the disc of `saved_game`, which is DISC:NAME, in drive 1."""
        disc, _, name = saved_game.rpartition(":")
        if self.game.scene["world"] != "exile" or not Path(disc).is_file() or not (
                name.isascii() and name.isalnum()):
            raise Error(f"{saved_game}: expected a saved game of Exile as DISC.ssd:NAME, with a "
                        "name of letters and digits", code="invalid_argument")
        self.saved_world = load(saved_game, self.games)
        self.options += ["-1", str(Path(disc).resolve())]
        self.first_keys = get_load_keys(name)

    def run_session(self, header: bytes,
                    generate_changes: Callable[[Session], Iterator[capture.KeyChange]],
                    passes: int | None) -> Session:
        with Beebjit(self.beebjit, self.options, header) as machine:
            session = self.session_class(self.game, self.games, machine)
            session.saved_world = self.saved_world
            session.compare_passes(generate_changes(session), passes)
        if not session.parts:
            raise Error(f"{self.disc}: play never began. It must be a disc that Shift-Break boots, "
                        "and a capture needs the disc and machine that it was made on",
                        code="invalid_state", path=str(self.disc))
        self.session_count += 1
        self.recording.parts += session.parts
        self.recording.tally += session.counts
        if session.difference:
            self.add_difference(session.difference)
        return session

    def add_difference(self, difference: str) -> None:
        self.recording.differences.append(
            f"{self.recording.version}, case {self.session_count - 1}, {difference}")

    def record_seeded_session(self, seed: int, passes: int) -> None:
        """Records one session of seeded input, which ends with the run or after `passes`."""
        input_generator = self.game.input_generator(f"{seed} {self.session_count}")
        changes: list[capture.KeyChange] = []

        def generate_changes(session: Session) -> Iterator[capture.KeyChange]:
            menu_keys = self.game.menu_keys[1:] if self.first_keys else self.game.menu_keys
            for change in input_generator.generate_changes(menu_keys, session.get_active_world,
                                                           self.first_keys):
                changes.append(change)
                yield change

        session = self.run_session(capture.HEADER, generate_changes, passes)
        self.recording.captures.append(capture.encode_capture(changes))
        if session.parts[0].origin not in (BOOT_STATE, SAVED_GAME):
            self.add_difference(f"step 0: play began at {session.parts[0].origin}")


def replay(disc: AnyPath, beebjit: AnyPath, capture_file: AnyPath, *, passes: int | None = None,
           options: Sequence[str] = (), edition: str | None = None,
           saved_game: str | None = None) -> Recording:
    """Replays a file that `beebjit -capture` wrote, until one second after its last key change,
    or else for `passes` passes. `options` are extra beebjit options that match the machine.
    `edition` and `saved_game` are as for `play`, and must be those of the capture."""
    header, changes = capture.read_capture(Path(capture_file))
    recorder = Recorder(disc, beebjit, options, edition, saved_game)
    idle_changes = (
        capture.make_change(changes[-1].cycle + CYCLES_PER_SECOND * seconds, set(), set())
        for seconds in range(1, 2 + (passes or 0)))
    recorder.run_session(header, lambda session: itertools.chain(changes, idle_changes), passes)
    return recorder.recording


def play(disc: AnyPath, beebjit: AnyPath, passes: int, *, seed: int = 1,
         options: Sequence[str] = (), edition: str | None = None,
         saved_game: str | None = None) -> Recording:
    """Presses seeded keys for `passes` passes, and reboots the disc whenever a run ends.
    `edition` chooses among the games on `disc`. `saved_game`, as DISC.ssd:NAME, is loaded through
    Exile's menu."""
    recorder = Recorder(disc, beebjit, options, edition, saved_game)
    recording = recorder.recording
    while recording.tally["passes"] < passes and len(recording.differences) < MAX_DIFFERENCES:
        recorder.record_seeded_session(seed, passes - recording.tally["passes"])
    return recording
