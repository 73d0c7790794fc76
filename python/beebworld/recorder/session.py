"""One emulator session from power-on. A world replays each pass and is compared with it."""
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import Error, Games, Original, World, load
from .._world import reload_state
from .beebjit import Beebjit, ProbeHit
from .capture import KeyChange
from .observer import END, PASS, VIEW, PassInput
from .games import GameConfig

MAX_PART_PASSES = 50_000  # keeps each part's scene within the size limit
BOOT_STATE, SAVED_GAME = "the opening", "the saved game"


@dataclass
class Part:
    """A segment of play that the engine fully models. `world.save_run` writes it as a scene."""

    world: World
    origin: str
    ending: str = "the end of the recording"


class Session:
    def __init__(self, game: GameConfig, games: Games, machine: Beebjit) -> None:
        self.games, self.machine = games, machine
        self.saved_world: World | None = None  # of the saved game that the machine will load
        world = load(game.scene, games)
        self.original = Original(world)
        self.observer = game.create_observer(self.original, world)
        self.part: Part | None = None  # in progress
        self.parts: list[Part] = []
        self.view: bytearray | None = None
        self.counts = Counter[str]()
        self.difference = ""

    def get_active_world(self) -> World | None:
        return self.part.world if self.part else None

    def begin_part(self, memory: bytearray) -> Part | None:
        """Starts at the boot state if `memory` matches it, or else at the state in `memory`."""
        try:
            machine_world = self.original.world(memory)
        except Error:
            return None
        if self.parts:
            return Part(machine_world, "the machine's state")
        boot_world = (reload_state(self.saved_world) if self.saved_world
                      else load(self.observer.get_boot_scene(), self.games))
        origin = SAVED_GAME if self.saved_world else BOOT_STATE
        for path in self.observer.stale_fields:
            if not np.array_equal(boot_world[path], machine_world[path]):
                boot_world[path] = machine_world[path]
        if difference := self.original.difference(memory, boot_world):
            return Part(machine_world,
                        f"the machine's state, which is not {origin} ({difference})")
        return Part(boot_world, origin)

    def switch_part(self, part: Part | None, ending: str = "") -> None:
        if self.part:
            self.part.ending = ending
        self.part = part
        self.parts += [part] if part else []

    def find_difference(self, world: World, hit: ProbeHit) -> str | None:
        if world.over != (hit.name == END):
            return f"the run is over in {'the engine' if world.over else 'the original'} alone"
        difference = self.original.difference(hit.memory, world)
        if difference or world.over or not self.view:
            return difference
        self.counts["space views compared"] += 1
        return self.original.view_difference(self.view, world)

    def replay_pass(self, world: World, pass_input: PassInput, hit: ProbeHit) -> None:
        before = world.copy()
        events = world.tick(1, pass_input.keys, timing=pass_input.timing or None)
        if difference := self.find_difference(world, hit):
            scene = before.to_scene() | {"steps": [{"tick": 1} | pass_input._asdict()]}
            self.difference = f"step {world.ticks}: {difference}\n  scene: {json.dumps(scene)}"
            self.switch_part(None, "a difference")
            return
        self.counts.update(["passes", *(f"passes with {member}" for member in pass_input.timing),
                           *(f"events: {event['event']}" for event in events)])
        if world.over:
            self.switch_part(None, "the end of the run")
        elif world.ticks == MAX_PART_PASSES:
            self.switch_part(Part(reload_state(world), "the previous part's end"),
                             "the maximum length of a part")

    def end_pass(self, hit: ProbeHit) -> None:
        if self.observer.unsupported_event:
            self.switch_part(None, self.observer.unsupported_event)
        pass_input = self.observer.finish_pass(hit.memory)
        if self.part:
            self.replay_pass(self.part.world, pass_input, hit)
        elif hit.name == PASS:
            self.switch_part(self.begin_part(hit.memory))
        self.view = None

    def handle_hit(self, hit: ProbeHit) -> None:
        if hit.name in (PASS, END):
            self.end_pass(hit)
        elif hit.name == VIEW:
            self.view = hit.memory
        else:
            self.observer.record_hit(hit)

    def compare_passes(self, changes: Iterator[KeyChange], passes: int | None) -> None:
        """Runs until `changes` is exhausted, a difference is found, or `passes` have matched."""
        for hit in self.machine.iterate_hits(self.observer.probes, changes):
            self.handle_hit(hit)
            if self.difference or self.counts["passes"] == passes:
                return
