"""Seeded input generators, which press the host's keys at arbitrary cycles."""
import itertools
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence

from .. import World
from .capture import CTRL, F0, RETURN, SHIFT, TAB, UNMAPPED_KEY, UP, KeyChange, make_change

CYCLES_PER_SECOND = 2_000_000
MAX_BOOT_CYCLES = 120 * CYCLES_PER_SECOND


def get_key_codes(characters: str) -> list[int]:
    return list(characters.encode())


def get_load_keys(name: str) -> list[tuple[int, int]]:
    """Returns the keys that load the saved game `name` from drive 1 in Exile's menu, each with the
    cycles to wait before it. The last only waits for the disc, and is not a key of the BBC Micro.
    """
    pause = CYCLES_PER_SECOND // 5
    return [(ord(" "), 4 * CYCLES_PER_SECOND), (F0 + 4, 12 * CYCLES_PER_SECOND),
            *((key, 3 * pause) for key in [*get_key_codes(name.upper()), RETURN, ord("1")]),
            (UNMAPPED_KEY, 5 * CYCLES_PER_SECOND)]


class InputGenerator(ABC):
    def __init__(self, seed: str) -> None:
        self.rng = random.Random(seed)

    @abstractmethod
    def choose_keys(self, world: World) -> tuple[set[int], int]:
        """Returns the next keys to hold, and the maximum number of cycles to hold them for."""

    def generate_changes(self, menu_keys: Sequence[int],
                         get_active_world: Callable[[], World | None],
                         first_keys: Sequence[tuple[int, int]] = ()) -> Iterator[KeyChange]:
        """Boots the disc, presses each of `first_keys` after its delay, steps through the menus
        and plays. Stops if play does not begin."""
        cycle, held = 3 * CYCLES_PER_SECOND // 2, set[int]()
        yield make_change(1, held, {SHIFT})
        yield make_change(cycle, {SHIFT}, held)
        for key, delay in first_keys:
            yield make_change(cycle := cycle + delay, held, {key})
            yield make_change(cycle := cycle + CYCLES_PER_SECOND // 10, {key}, held)
        menu_cycle, has_played = itertools.cycle(menu_keys), False
        while (world := get_active_world()) or (not has_played and cycle < MAX_BOOT_CYCLES):
            has_played = world is not None
            if world:
                keys, cycles = self.choose_keys(world)
            else:
                keys, cycles = ((set(), 3 * CYCLES_PER_SECOND) if held
                                else ({next(menu_cycle)}, CYCLES_PER_SECOND // 2))
            yield make_change(cycle := cycle + self.rng.randint(cycles // 4, cycles), held, keys)
            held = keys


class ExileInputGenerator(InputGenerator):
    """Flies on a heading that changes at random, and presses every other key occasionally."""

    LEFT, RIGHT, THRUST_UP, THRUST_DOWN = get_key_codes("QWPL")
    HEADINGS = ({LEFT}, {RIGHT}, {THRUST_UP}, {THRUST_DOWN}, {LEFT, THRUST_UP}, {RIGHT, THRUST_UP},
                {LEFT, THRUST_DOWN}, {RIGHT, THRUST_DOWN}, set[int]())
    FREQUENT_KEYS = [*get_key_codes("  ,,``"), CTRL]  # fire, pick up, boost, lie down
    RARE_KEYS = [*get_key_codes("OKIM.SGRYU"), TAB, SHIFT, *range(F0, F0 + 6),
                 *range(UP, UP + 4)]
    heading: set[int] = set()

    def choose_keys(self, world: World) -> tuple[set[int], int]:
        rng = self.rng
        if rng.random() < 0.06:
            self.heading = rng.choice(self.HEADINGS)
        keys = {key for key in sorted(self.heading) if rng.random() < 0.8}
        keys |= {rng.choice(self.FREQUENT_KEYS) for _ in range(rng.randrange(3))}
        keys |= {rng.choice(self.RARE_KEYS)} if rng.random() < 0.3 else set()
        keys |= {ord("T")} if rng.random() < 0.0005 else set()
        return keys, CYCLES_PER_SECOND // rng.choice((50, 8, 2))


class EliteInputGenerator(InputGenerator):
    """Steers towards the nearest ship and fires. With no ship, it flies away from the planet."""

    ROLL_LEFT, ROLL_RIGHT, CLIMB, DIVE, FASTER, SLOWER, FIRE, JUMP = get_key_codes(",.XS /AJ")
    RARE_KEYS = [*get_key_codes("TTUMEJHC"), TAB, *range(F0, F0 + 4)]
    CENTRE, PLANET, SHIPS = 128, 0, range(2, 12)

    @staticmethod
    def get_position(world: World, slot: int) -> list[int]:
        return [world[f"ships[{slot}].{axis}"] for axis in "xyz"]

    def steer_stick(self, stick: int, deflection: float, increase_key: int,
                    decrease_key: int) -> set[int]:
        error = self.CENTRE + max(-127, min(127, deflection)) - stick
        return {increase_key} if error > 6 else {decrease_key} if error < -6 else set()

    def steer_towards(self, world: World, x: int, y: int, z: int) -> set[int]:
        """Rolls until the position x, y, z is straight above or below, and pitches towards it."""
        roll = x * 160 / (abs(y) + abs(z) / 64 + 1) * (1 if y < 0 else -1)
        pitch = y * 900 / (z + 1) if z > 0 else 127 if y >= 0 else -127
        if 4 < abs(pitch) < 34:  # any less does not turn the ship at all
            pitch = 34 if pitch > 0 else -34
        roll_stick, pitch_stick = world["flight.roll_stick"], world["flight.pitch_stick"]
        return (self.steer_stick(roll_stick, roll, self.ROLL_LEFT, self.ROLL_RIGHT)
                | self.steer_stick(pitch_stick, -pitch, self.DIVE, self.CLIMB))

    def choose_keys(self, world: World) -> tuple[set[int], int]:
        rng = self.rng
        if rng.random() < 0.02:
            keys = {rng.choice(self.RARE_KEYS), rng.choice((self.FIRE, self.FASTER))}
            return keys, CYCLES_PER_SECOND // 10
        if world["player.view"]:
            return {F0}, CYCLES_PER_SECOND // 2
        ships = [self.get_position(world, slot) for slot in self.SHIPS
                 if world.type_in(slot) not in (None, "missile")]
        if not ships:
            x, y, z = self.get_position(world, self.PLANET)
            keys = self.steer_towards(world, -x, -y, -z) if z > -abs(x) - abs(y) else {self.JUMP}
            return keys | ({self.FASTER} if rng.random() < 0.5 else set()), CYCLES_PER_SECOND // 8
        x, y, z = min(ships, key=lambda position: sum(abs(axis) for axis in position))
        keys = self.steer_towards(world, x, y, z)
        keys |= {self.FIRE} if z > 0 and abs(x) + abs(y) < 400 else set()
        is_chasing = z > 3000 and abs(x) + abs(y) < z / 2
        keys |= {self.FASTER} if is_chasing or world["player.speed"] < 6 else {self.SLOWER}
        return keys, CYCLES_PER_SECOND // 12
