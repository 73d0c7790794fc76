"""Benchmark workloads: the keys held in each segment, and the state set up before it."""
import random
from abc import ABC, abstractmethod

from beebworld import Original, World
from machine import Machine

Fields = dict[str, int]


class Workload(ABC):
    title: str
    version: str
    target_ratio: int
    rng_field: str
    host_keys: dict[str, str]
    main_loop: int
    counter: int  # its address; each pass adds `counter_step` to it
    counter_step: int
    segment_cycles: int  # fewer than 256 passes
    warm_up_segments = 16

    def __init__(self, machine: Machine, original: Original) -> None:
        self.machine, self.original = machine, original
        self.rng = random.Random(1)

    def set_up(self) -> None:
        """Called once, when play has begun."""

    def prepare_segment(self, world: World) -> Fields:
        """Modifies the machine, whose state is `world`. Returns the fields that batch must set."""
        return {}

    @abstractmethod
    def choose_keys(self) -> list[str]: ...

    @abstractmethod
    def count_objects(self, world: World) -> int: ...


class LightExile(Workload):
    """The booted game, with the player flying about."""

    title, version, target_ratio = "Exile, light play", "enhanced", 10
    rng_field = "world.random"
    host_keys = {"left": "Q", "right": "W", "up": "P", "down": "L", "fire": " "}
    main_loop, counter, counter_step, segment_cycles = 0x19da, 0xc0, 1, 18_000_000

    def choose_keys(self) -> list[str]:
        return [self.rng.choice(("left", "right")), self.rng.choice(("up", "down"))]

    def count_objects(self, world: World) -> int:
        return sum(world.type_in(slot) is not None for slot in range(16))


class ExileSave(LightExile):
    """A saved game, with the player flying about and sometimes firing."""

    title = "Exile, saved games"
    warm_up_segments, segment_cycles = 4, 9_000_000

    def choose_keys(self) -> list[str]:
        return super().choose_keys() + ["fire"] * self.rng.randrange(2)


class ExileFight(LightExile):
    """Before each segment the player is moved back to a cavern, healed and armed. Enemies fill the
    empty slots, except a few that are left for projectiles."""

    title = "Exile, a crowded fight"
    CAVERN, MAX_OBJECTS = (0x8500, 0x5c00), 13
    ENEMY_TYPES = ("hovering-robot", "red-rolling-robot", "red-magenta-imp", "cyan-yellow-imp",
                   "wasp", "white-bird", "hovering-ball", "green-slime")
    # The original has an array for each byte of a field, here with the low byte first.
    OBJECTS = {"type": [0x860], "sprite": [0x870], "x": [0x880, 0x891], "y": [0x8a3, 0x8b4],
               "flags": [0x8c6], "palette": [0x8d6], "vx": [0x8e6], "vy": [0x8f6],
               "target": [0x906], "energy": [0x926], "contact": [0x946], "timer": [0x956],
               "site": [0x966], "state": [0x976]}
    KIT = {"kit.collected[9]": (0xff, [0x80f]), "kit.weapon": (1, [0x84d]),
           "kit.energy[0]": (0x3000, [0x84e, 0x854]), "kit.energy[1]": (0x3000, [0x84f, 0x855])}

    def choose_keys(self) -> list[str]:
        return [*self.rng.sample(("left", "right", "down"), 1), "fire"]

    def write_value(self, value: int, addresses: list[int]) -> int:
        for byte_index, address in enumerate(addresses):
            self.machine.write_bytes(address, [value >> 8 * byte_index & 0xff])
        return value

    def write_object(self, slot: int, fields: Fields) -> Fields:
        return {f"objects[{slot}].{name}":
                self.write_value(value, [base + slot for base in self.OBJECTS[name]])
                for name, value in fields.items()}

    def prepare_segment(self, world: World) -> Fields:
        x, y = self.CAVERN
        changed = {path: self.write_value(*entry) for path, entry in self.KIT.items()}
        changed |= self.write_object(0, {"x": x, "y": y, "energy": 255})
        empty = [slot for slot in range(1, 16) if world.type_in(slot) is None]
        for slot in empty[:max(0, self.MAX_OBJECTS - self.count_objects(world))]:
            world.step({"add": {"slot": slot, "type": self.rng.choice(self.ENEMY_TYPES),
                                "x": x + self.rng.randint(-384, 384),
                                "y": y + self.rng.randint(-128, 128)}})
            changed |= self.write_object(
                slot, {name: world[f"objects[{slot}].{name}"] for name in self.OBJECTS})
        return changed


class EliteFight(Workload):
    """In deep space, where the game's spawn timer is forced until there are enough pirates."""

    title, version, target_ratio = "Cassette Elite, fights", "cassette", 30
    rng_field = "bubble.random"
    host_keys = {"roll-left": ",", "roll-right": ".", "climb": "X", "dive": "S", "fire": "A"}
    main_loop, counter, counter_step, segment_cycles = 0x4580, 0x99, -1, 8_000_000
    COUNTDOWN, GOVERNMENT, SPAWN_DELAY, SHIELDS, LASER_HEAT = 0x2e, 0xf1c, 0xd63, 0xf11, 0xd61
    FRONT_LASER, BEAM, MIN_SHIPS = 0x310, 0x8f, 3

    def write_value(self, address: int, *values: int) -> None:
        self.machine.write_bytes(self.original.address(address, False) or address, values)

    def set_up(self) -> None:
        self.write_value(self.FRONT_LASER, self.BEAM)  # a pulse laser depends on interrupt timing
        self.write_value(self.COUNTDOWN, 1, 1)  # of a jump away from the station
        self.machine.run_cycles(2 * self.segment_cycles)

    def prepare_segment(self, world: World) -> Fields:
        self.write_value(self.SHIELDS, 255, 255, 255)
        self.write_value(self.LASER_HEAT, 0)
        if world["flight.mis_jumped"]:  # no pirates come to witchspace
            self.set_up()
        elif self.count_objects(world) < self.MIN_SHIPS:
            self.write_value(self.GOVERNMENT, 0)
            for _ in range(4):
                self.write_value(self.SPAWN_DELAY, 0)
                self.write_value(self.counter, 1)
                self.machine.run_cycles(400_000)
        return {}

    def choose_keys(self) -> list[str]:
        turns = "roll-left", "roll-right", "climb", "dive", "roll-left climb", ""
        return [*self.rng.choice(turns).split(), "fire"]

    def count_objects(self, world: World) -> int:
        return sum(world.type_in(slot) is not None for slot in range(2, 12))
