"""Plays a schedule of keys in beebjit. A world replays each pass and is compared with memory."""
import itertools
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from .. import Error, Original, World
from .._world import reload_state
from ..recorder import capture
from ..recorder.beebjit import ProbeHit
from ..recorder.games import GameConfig
from ..recorder.observer import END, PASS, VIEW, PassInput
from ._drivers import Driver
from ._machine import Machine, launch_machine
from ._route import read_elements

RAM_SIZE = 0xc000
BOOT_KEY_CYCLES = 3_000_000  # as in beebjit's -autoboot, which has no effect during a replay


class Setup(NamedTuple):
    beebjit: Path
    disc: Path
    options: Sequence[str]  # of beebjit, which choose the machine and its discs
    game: GameConfig
    loads_save: bool
    is_commander: bool  # the start is a launch, which the machine makes with other random numbers
    temporary_directory: Path


class Checkpoint(NamedTuple):
    """The start of a pass."""
    cycle: int
    change_count: int


class Playback(ExitStack):
    """`world` is the machine's state, after `len(inputs)` passes."""

    machine: Machine

    def __init__(self, setup: Setup, driver: Driver) -> None:
        super().__init__()
        self.setup, self.driver, self.start = setup, driver, driver.start
        self.original = Original(self.start)
        self.inputs: list[PassInput] = []
        self.checkpoints: list[Checkpoint] = []
        self.has_other_start = False

    def start_machine(self, changes: Sequence[capture.KeyChange], *options: str) -> None:
        self.close()
        self.machine = self.enter_context(launch_machine(
            self.setup.beebjit, [*options, *self.setup.options],
            self.setup.temporary_directory / "prefix.cap", changes))

    def start_debugger(self, changes: Sequence[capture.KeyChange], cycle: int) -> None:
        """Replays `changes`, and observes the machine from `cycle`."""
        self.start_machine(changes, "-debug", "-mode", "interp")
        self.machine.run_until(cycle)
        self.observer = self.setup.game.create_observer(self.original, self.start)
        self.machine.add_probes([*(probe for probe in self.observer.probes if probe.name != VIEW),
                                 *self.driver.probes])

    def finish_pass(self, hit: ProbeHit) -> PassInput:
        for earlier_hit in self.machine.hits[:-1]:
            self.observer.record_hit(earlier_hit)
        self.machine.hits.clear()
        return self.observer.finish_pass(hit.memory)

    def add_checkpoint(self) -> None:
        self.checkpoints.append(Checkpoint(self.machine.cycle, len(self.machine.changes)))

    def run_menus(self) -> tuple[World, bytearray]:
        """Returns the state at the first pass of play, and the memory that holds it."""
        steps = self.driver.iterate_menu_steps(self.machine, self.setup.game.menu_keys,
                                               self.setup.loads_save)
        for keys, cycle_count in itertools.chain([({capture.SHIFT}, BOOT_KEY_CYCLES)], steps):
            self.machine.set_keys(keys)
            end_cycle = self.machine.cycle + cycle_count
            while hit := self.machine.run_until(end_cycle):
                if hit.name == PASS:
                    self.finish_pass(hit)
                    try:
                        return self.original.world(hit.memory), hit.memory
                    except Error:
                        pass  # a loader or a docked screen uses the same address
        raise Error(f"{self.setup.disc}: play never began; expected a disc that Shift-Break boots",
                    code="invalid_state", path=str(self.setup.disc))

    def boot(self) -> None:
        self.inputs, self.checkpoints = [], []
        self.start_debugger([], 0)
        machine_world, memory = self.run_menus()
        self.world = self.start.copy()
        elements = read_elements(machine_world, self.driver.ignored_fields)
        changes = {path: value for path, value in elements.items() if self.world[path] != value}
        if changes:
            self.world.step({"set": changes})
        difference = self.original.difference(memory, self.world)
        if difference and not self.setup.is_commander:
            raise Error(f"the run's start is not one that a player can reach: {difference}. "
                        'Expected "as-booted", a saved game or a commander', code="unsupported")
        self.has_other_start = bool(difference)
        if difference:
            self.world = reload_state(machine_world)
        self.boot_world = self.world.copy()
        self.add_checkpoint()

    def rewind(self, tick: int) -> None:
        """Restarts the machine, and stops before the pass that presses the keys of `tick`.

        beebjit's saved states are not exact to the cycle, so this replays from power-on."""
        tick = self.driver.schedule.find_previous_read(tick - 1)
        observed_tick = self.driver.schedule.find_previous_read(tick - 1)
        if observed_tick < 0:
            self.boot()
            return
        del self.inputs[tick:], self.checkpoints[tick + 1:]
        cycle, change_count = self.checkpoints[tick]
        self.start_debugger(self.machine.changes[:change_count],
                            self.checkpoints[observed_tick].cycle + 1)
        while hit := self.machine.run_until(cycle + 1):
            if hit.name == PASS:
                self.finish_pass(hit)
                if self.machine.cycle == cycle:
                    break
        else:
            raise Error(f"beebjit's replay did not reach tick {tick} at cycle {cycle}",
                        code="mismatch")
        self.world = self.boot_world.copy()
        for keys, timing in self.inputs:
            self.world.tick(1, keys, timing=timing or None)

    def run_pass(self) -> PassInput:
        tick = len(self.inputs)
        if not (hit := self.driver.run_pass(self.machine, tick, self.world)):
            raise Error(f"tick {tick}: the original's pass never ended", code="mismatch")
        pass_input = self.finish_pass(hit)
        self.previous_world = self.world.copy()
        self.world.tick(1, pass_input.keys, timing=pass_input.timing or None)
        if self.world.over != (hit.name == END):
            raise Error(f"tick {tick}: the run is over in only one of the engine and the original",
                        code="mismatch")
        if difference := self.original.difference(hit.memory, self.world):
            raise Error(f"tick {tick}: the original and the engine differ: {difference}",
                        code="mismatch")
        self.inputs.append(pass_input)
        self.add_checkpoint()
        return pass_input

    def finish_capture(self) -> bytes:
        """Releases the keys, replays the capture with no debugger, and compares the last state."""
        end_cycle = self.machine.cycle
        self.machine.set_keys(set())
        self.machine.log_change(set(), set())  # the replay lasts until the run's end
        self.start_machine(self.machine.changes)
        self.machine.run_until(end_cycle)
        memory = self.machine.read_memory(RAM_SIZE)
        self.observer.finish_pass(memory)
        if difference := self.original.difference(memory, self.world):
            raise Error(f"beebjit's replay of the capture ended in another state: {difference}",
                        code="mismatch")
        return capture.encode_capture(self.machine.changes)
