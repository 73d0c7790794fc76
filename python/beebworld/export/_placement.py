"""Adjusts a schedule until the machine's timing leaves the route's states unchanged."""
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

from .. import Error, World
from ._drivers import KeySet, Schedule
from ._playback import Playback
from ._replanning import Replanner
from ._route import Route, TickInput

SHORT_PAUSE_FRAMES, LONG_PAUSE_FRAMES = 1, 150  # the longer outlasts any speech or sound
PAUSE_CANDIDATE_COUNT = 4


def find_miscounted_keys(schedule: Schedule, tick: int, world: World) -> KeySet:
    """After passes that read no keys, the game tests for new presses against older keys than the
    engine does. Returns the keys for which that changes `tick`, whose initial state is `world`."""
    read_tick, keys = schedule.find_previous_read(tick - 1), schedule.keys
    if read_tick < 0:
        return KeySet()

    def compute_hash(*miscounted_keys: str) -> int:
        trial = world.copy()
        trial.tick(1, list(keys[tick]), timing={"miscounted": miscounted_keys})
        return trial.quick_hash()

    return KeySet(key for key in keys[tick] & (keys[tick - 1] ^ keys[read_tick])
                  if compute_hash(key) != compute_hash())


def iterate_key_moves(schedule: Schedule, tick: int,
                      miscounted_keys: KeySet) -> Iterator[tuple[int, Schedule]]:
    """A key that should not be a new press at `tick` is left up until its release. Failing that,
    or if it should be one, its state is inverted in the last pass that read keys."""
    read_tick, keys = schedule.find_previous_read(tick - 1), schedule.keys
    stale_keys = miscounted_keys & keys[tick - 1]
    for dropped_keys in dict.fromkeys((stale_keys, stale_keys - {"up"}, KeySet())):
        moved = list(keys)
        moved[read_tick] ^= miscounted_keys - dropped_keys
        for key in dropped_keys:
            for index in itertools.takewhile(lambda i: key in keys[i], range(tick, len(keys))):
                moved[index] -= {key}
        yield read_tick, replace(schedule, keys=moved)


def iterate_pauses(schedule: Schedule, tick: int,
                   is_long_first: bool) -> Iterator[tuple[int, Schedule]]:
    """A pause changes no state, but changes where the following interrupts fall."""
    ticks = [schedule.find_previous_read(tick)]
    while len(ticks) < PAUSE_CANDIDATE_COUNT:
        ticks.append(schedule.find_previous_read(ticks[-1] - 1))
    short_pauses = [(index, SHORT_PAUSE_FRAMES) for index in ticks]
    long_pauses = [(index, LONG_PAUSE_FRAMES) for index in ticks[1:]]
    pauses = long_pauses + short_pauses if is_long_first else short_pauses + long_pauses
    for index, frames in pauses:
        if index >= 0 and schedule.pause_frames.get(index, 0) < frames:
            yield index, replace(schedule, pause_frames=schedule.pause_frames | {index: frames})


class Placer:
    def __init__(self, playback: Playback, route: Route, replanner: Replanner | None,
                 report_progress: Callable[[int, int], None]) -> None:
        self.playback, self.driver, self.route = playback, playback.driver, route
        self.replanner, self.report_progress = replanner, report_progress
        self.replanned_ticks: list[int] = []
        self.rewind_count = 0

    def apply_schedule(self, tick: int, schedule: Schedule) -> None:
        """`schedule` must match the machine's history before `tick`."""
        self.driver.schedule = schedule
        self.rewind_count += 1
        self.playback.rewind(tick)

    def run_until_deviation(self, end_tick: int) -> int | None:
        """Returns the first tick before `end_tick` that leaves the route, or None."""
        playback, mispredicted_ticks = self.playback, set[int]()
        while (tick := len(playback.inputs)) < min(end_tick, len(self.route.keys)):
            unread_ticks = self.driver.schedule.unread_ticks
            if ("keys_unread" in playback.run_pass().timing) != (tick in unread_ticks):
                unread_ticks ^= {tick}
                mispredicted_ticks.add(tick)
            if self.route.is_convergent(playback.world, tick + 1):
                self.report_progress(tick + 1, len(self.route.keys))
            elif mispredicted_ticks & {tick, tick - 1, tick - 2}:  # the scan had the wrong keys
                self.apply_schedule(tick - 1, self.driver.schedule)
                mispredicted_ticks.clear()
            else:
                return tick
        return None

    def correct_deviation(self, tick: int) -> bool:
        """Tries each correction. If all fail, the machine is left after the deviating pass."""
        schedule, timing = self.driver.schedule, self.playback.inputs[tick].timing
        corrections: list[tuple[int, Schedule]] = []
        if miscounted_keys := find_miscounted_keys(schedule, tick, self.playback.previous_world):
            corrections += iterate_key_moves(schedule, tick, miscounted_keys)
        elif self.driver.can_pause and tick > 0:
            corrections += iterate_pauses(schedule, tick, "speech" in timing)
        first_changed_tick = tick
        for changed_tick, candidate in corrections:
            self.apply_schedule(min(changed_tick, first_changed_tick), candidate)
            first_changed_tick = changed_tick
            if self.run_until_deviation(tick + 2) is None:
                return True
        if corrections:
            self.apply_schedule(first_changed_tick, schedule)
            while len(self.playback.inputs) <= tick:
                self.playback.run_pass()
        return False

    def replan_route(self, tick: int) -> None:
        """Continues from the machine's state after `tick`, whose next keys may be down already."""
        pass_input = self.playback.inputs[tick]
        if not self.replanner and tick == 0 and self.route.keys[0] and not pass_input.keys:
            raise Error("tick 0 has keys, but the original scans the keyboard only after its first "
                        "pass; expected a first tick with no keys", code="timing")
        if not self.replanner:
            raise Error(f"tick {tick}: the machine's timing changes the run, and no pause or move "
                        f"of a key prevents that. The pass had the keys {pass_input.keys} and the "
                        f"timing {pass_input.timing}", code="timing")
        schedule, world = self.driver.schedule, self.playback.world
        keys = self.route.requested_keys[tick + 1:]
        committed_count = schedule.find_next_read(tick + 1) - tick
        self.replanner.record_progress(self.route.suffix_start,
                                       self.route.requested_keys[self.route.suffix_tick:tick])
        self.replace_keys(tick + 1, self.replanner.plan_keys(world, keys, committed_count))
        self.replanned_ticks.append(tick)

    def replan_start(self) -> None:
        if not self.replanner:
            raise Error("the original launches a commander with random numbers that depend on its "
                        "title screens, so it begins this run in another state", code="timing")
        self.replace_keys(
            0, self.replanner.plan_keys(self.playback.world, self.route.requested_keys, 0))
        self.replanned_ticks.append(0)

    def replace_keys(self, tick: int, keys: list[KeySet]) -> None:
        """Plays `keys` from the machine's state, which is that before `tick`."""
        schedule = self.driver.schedule
        self.route.replace_suffix(tick, self.playback.world, map(TickInput, keys))
        schedule.keys[tick:] = self.route.keys[tick:]
        schedule.unread_ticks = ({index for index in schedule.unread_ticks if index < tick}
                                 | self.route.unread_ticks)

    def place_keys(self) -> None:
        self.playback.boot()
        if self.playback.has_other_start:
            self.replan_start()
        while (tick := self.run_until_deviation(len(self.route.keys))) is not None:
            if not self.correct_deviation(tick):
                self.replan_route(tick)
