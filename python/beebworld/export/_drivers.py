"""How each game is booted, given the keys of a pass, and paused."""
import itertools
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .. import World
from ..recorder.beebjit import Probe, ProbeHit
from ..recorder.capture import CTRL, ESCAPE, F0, RETURN, SHIFT, TAB, UNMAPPED_KEY, UP
from ..recorder.input_generators import CYCLES_PER_SECOND, get_load_keys
from ..recorder.observer import END, PASS
from ._machine import CYCLES_PER_FRAME, Machine

DELETE, COPY = 129, 153
SAVE_NAME = "ROUTE"
TAP_CYCLES = CYCLES_PER_SECOND // 10
MAX_LOAD_CYCLES = MAX_PASS_CYCLES = 30 * CYCLES_PER_SECOND

KeySet = frozenset[str]
MenuStep = tuple[set[int], int]
"""The keys to hold, and the number of cycles to hold them for."""


@dataclass
class Schedule:
    """The input of the machine, by tick."""

    keys: list[KeySet]
    pause_frames: dict[int, int] = field(default_factory=dict)
    unread_ticks: set[int] = field(default_factory=set)  # passes that read no keys

    def find_next_read(self, tick: int) -> int:
        return next(index for index in itertools.count(tick) if index not in self.unread_ticks)

    def find_previous_read(self, tick: int) -> int:
        return next(index for index in itertools.count(tick, -1) if index not in self.unread_ticks)


def _tap_key(key: int, wait_seconds: float = 0.1) -> list[MenuStep]:
    return [({key}, TAP_CYCLES), (set(), int(wait_seconds * CYCLES_PER_SECOND))]


class Driver(ABC):
    key_codes: dict[str, Sequence[int]]
    probes: Sequence[Probe] = ()
    # Fields that depend on the machine's clock or keyboard, and not on the run.
    ignored_fields: tuple[str, ...]
    can_pause = False
    presses_per_pause = 1  # of COPY

    def __init__(self, schedule: Schedule, start: World) -> None:
        self.schedule, self.start = schedule, start

    @classmethod
    def adapt_keys(cls, keys: KeySet, result: World) -> KeySet:
        """Returns the keys to press for a tick in which `keys` give the state `result`."""
        return keys

    @classmethod
    def is_ignoring_keys(cls, world: World) -> bool:
        """Predicts whether the next pass from the state `world` reads no keys."""
        return False

    def get_key_codes(self, tick: int) -> set[int]:
        keys = self.schedule.keys[tick] if tick < len(self.schedule.keys) else ()
        return {code for key in keys for code in self.key_codes[key]}

    @abstractmethod
    def iterate_menu_steps(self, machine: Machine, menu_keys: Sequence[int],
                           loads_save: bool) -> Iterator[MenuStep]:
        """Yields the keys that lead from power-on into play."""

    @abstractmethod
    def begin_pass(self, machine: Machine, tick: int, world: World) -> None:
        """`world` is the machine's state before `tick`."""

    @abstractmethod
    def handle_stop(self, machine: Machine, tick: int, hit: ProbeHit) -> None:
        """Handles a stop within the pass of `tick`."""

    def run_pass(self, machine: Machine, tick: int, world: World) -> ProbeHit | None:
        """Returns the hit that ends the pass, or None after a timeout."""
        self.begin_pass(machine, tick, world)
        deadline = machine.cycle + MAX_PASS_CYCLES
        while (hit := machine.run_until(deadline)) and hit.name not in (PASS, END):
            self.handle_stop(machine, tick, hit)
        return hit


class ExileDriver(Driver):
    """Exile scans the keyboard in the first vertical sync after it has acted on the last scan, so
    a tick's keys go down as the previous tick acts on its last key, which is the pause key."""

    key_codes = {name: [code] for name, code in zip(
        ("left right up down boost lie-down turn fire aim-up aim-down aim-centre pick-up drop "
         "throw store retrieve remember teleport whistle-1 whistle-2 shift weapon-0 weapon-1 "
         "weapon-2 weapon-3 weapon-4 weapon-5 look-up look-down look-left look-right").split(),
        [*b"QWPL`", CTRL, TAB, *b" OKI,M.SGRTYU", SHIFT, *range(F0, F0 + 6), *range(UP, UP + 4)],
        strict=True)}
    probes = [Probe("pause-key", 0x01ae, dump_size=1, condition="x==0")]
    ignored_fields = ("player.keys",)
    presses_per_pause = 2
    can_pause = True
    TELEPORTING_FLAG = 0x10

    @classmethod
    def is_ignoring_keys(cls, world: World) -> bool:
        if not world["objects[0].flags"] & cls.TELEPORTING_FLAG:
            return False
        idle = world.copy()
        idle["player.keys"] = 0
        turning = idle.copy()
        idle.tick(1)
        turning.tick(1, ["turn"])
        return bool(idle["player.faces_left"] == turning["player.faces_left"])

    def get_scan_codes(self, tick: int) -> set[int]:
        """Returns the keys for the first pass, from `tick` on, that reads any."""
        tick = self.schedule.find_next_read(tick)
        return self.get_key_codes(tick) | ({COPY} if tick in self.schedule.pause_frames else set())

    def iterate_menu_steps(self, machine: Machine, menu_keys: Sequence[int],
                           loads_save: bool) -> Iterator[MenuStep]:
        load_keys = get_load_keys(SAVE_NAME)
        if not loads_save:  # only pass the title, and wait for the menu
            load_keys = [load_keys[0], (UNMAPPED_KEY, load_keys[1][1])]
        for key, delay in load_keys:
            yield set(), delay
            yield {key} - {UNMAPPED_KEY}, TAP_CYCLES
        for key in menu_keys[1:]:
            yield from _tap_key(key, 1)
        yield self.get_scan_codes(0) & {COPY}, 30 * CYCLES_PER_SECOND

    def begin_pass(self, machine: Machine, tick: int, world: World) -> None:
        if tick in self.schedule.pause_frames:  # the previous pass may have ended a pause
            machine.set_keys(self.get_scan_codes(tick))

    def handle_stop(self, machine: Machine, tick: int, hit: ProbeHit) -> None:
        next_codes = self.get_scan_codes(tick + 1)
        if hit.operand & 0x80:
            # The pause lasts until its key has been released, pressed and released again.
            next_codes -= {COPY}
            frame_count = self.schedule.pause_frames.get(tick, 1)
            for codes, frames in ((next_codes, frame_count), (next_codes | {COPY}, 1)):
                machine.set_keys(codes)
                machine.run_for(frames * CYCLES_PER_FRAME + CYCLES_PER_FRAME // 8)
        machine.set_keys(next_codes)


class EliteDriver(Driver):
    """Elite reads the keyboard at the start of a pass."""

    key_codes = {
        **{name: [code] for name, code in zip(
            ("roll-left roll-right climb dive faster slower fire arm-missile unarm-missile "
             "fire-missile ecm jump dock cancel-dock hyperspace bomb escape-pod mis-jump "
             "front-view rear-view left-view right-view").split(),
            [*b",.XS /ATUMEJCPH", TAB, ESCAPE, CTRL, *range(F0, F0 + 4)], strict=True)},
        "galactic-hyperspace": [CTRL, ord("H")]}
    ignored_fields = ("flight.laser_wait", "flight.laser_showing", "flight.sound_priority",
                      "flight.sound_left", "flight.vertex_residue", "bubble.face_residue",
                      "bubble.station_heap[0]")

    def iterate_menu_steps(self, machine: Machine, menu_keys: Sequence[int],
                           loads_save: bool) -> Iterator[MenuStep]:
        # A key's interrupts would change the timer that the loader seeds the generator from.
        while machine.cycle < MAX_LOAD_CYCLES and all(hit.name != "title" for hit in machine.hits):
            yield set(), TAP_CYCLES
        if loads_save:  # answer the title's question, and then the disc menu's
            yield set(), CYCLES_PER_SECOND
            for key in (*b"Y1", *SAVE_NAME.encode(), RETURN, ord("1")):
                yield from _tap_key(key, 1)
            yield set(), 3 * CYCLES_PER_SECOND
        if not self.start["flight.sound"]:  # Q in a pause, once the titles have been dismissed
            for key in (*[menu_keys[0]] * 8, COPY, ord("Q"), DELETE):
                yield from _tap_key(key, 0.4)
        for key in list(menu_keys) * 40:
            yield from _tap_key(key, 0.4)

    def begin_pass(self, machine: Machine, tick: int, world: World) -> None:
        machine.set_keys(self.get_key_codes(tick))

    def handle_stop(self, machine: Machine, tick: int, hit: ProbeHit) -> None:
        pass


class TimedLaserEliteDriver(EliteDriver):
    """On cassette and disc a pulse laser recharges by the clock. So the trigger is held only in
    the ticks in which the run fires, and such a pass is paused until the laser has recharged."""

    can_pause = True
    # These keys are read directly, or are found before the trigger by the scan for one more key.
    FLIGHT_KEYS = frozenset("roll-left roll-right climb dive faster slower mis-jump".split())
    EARLY_KEYS = frozenset("front-view ecm arm-missile unarm-missile cancel-dock".split())
    pause_frames = 0

    @classmethod
    def adapt_keys(cls, keys: KeySet, result: World) -> KeySet:
        if "fire" in keys and not result["flight.laser_fired"]:
            return keys & (cls.FLIGHT_KEYS | cls.EARLY_KEYS)
        return keys

    def begin_pass(self, machine: Machine, tick: int, world: World) -> None:
        """A pause takes the place of the scanned key, so one that needs it pauses a tick early."""
        keys, next_keys = [*self.schedule.keys[tick:tick + 2], KeySet()][:2]
        is_before_shot = "fire" in next_keys and next_keys & self.EARLY_KEYS
        has_scanned_key = keys & self.EARLY_KEYS if "fire" in keys else keys - self.FLIGHT_KEYS
        self.pause_frames = self.schedule.pause_frames.get(tick, 0)
        if ("fire" in keys or is_before_shot) and not has_scanned_key:
            self.pause_frames = max(self.pause_frames, world["flight.laser_wait"])
        super().begin_pass(machine, tick, world)

    def handle_stop(self, machine: Machine, tick: int, hit: ProbeHit) -> None:
        if hit.name == "keys-logged" and self.pause_frames:
            machine.set_keys({COPY})
            machine.run_for(self.pause_frames * CYCLES_PER_FRAME)
            machine.set_keys({DELETE})


DRIVERS: dict[str, type[Driver]] = {
    "enhanced": ExileDriver, "standard": ExileDriver, "cassette": TimedLaserEliteDriver,
    "disc": TimedLaserEliteDriver, "master": EliteDriver}
