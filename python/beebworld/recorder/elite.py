"""Derives each pass's input in Elite from its key logger and its 50 Hz interrupts."""
from typing import NamedTuple

from .. import Error, Original
from .beebjit import ProbeHit, Probe
from .observer import END, PASS, VIEW, GameObserver, PassInput, Json

VIEWS_COMPARED = 32  # of each 256 passes; consecutive, so as to cover each periodic task


class KeyboardLayout(NamedTuple):
    logged_keys: tuple[str, ...]  # the key logger has a flag for each of these
    # A scan finds one more key. By key code: the engine's key, or an event that it does not model.
    scanned_keys: dict[int, str]
    unsupported_keys: dict[int, str]
    # If that scan stops at the first key that it finds, the codes of the logged keys.
    logged_key_codes: tuple[int, ...] = ()


VIEWS = ("front-view", "rear-view", "left-view", "right-view")
OTHER_SCREEN, PAUSE = "another screen", "a pause"

BBC_KEYS = KeyboardLayout(
    logged_keys=("slower", "faster", "roll-left", "roll-right", "climb", "dive", "fire"),
    logged_key_codes=(0x68, 0x62, 0x66, 0x67, 0x42, 0x51, 0x41),
    scanned_keys={
        0x60: "bomb", 0x70: "escape-pod", 0x23: "arm-missile", 0x35: "unarm-missile",
        0x65: "fire-missile", 0x22: "ecm", 0x45: "jump", 0x52: "dock", 0x37: "cancel-dock",
        0x54: "hyperspace", **dict(zip((0x20, 0x71, 0x72, 0x73), VIEWS))},
    unsupported_keys={0x69: PAUSE,
                      **dict.fromkeys((0x14, 0x74, 0x75, 0x16, 0x76, 0x77), OTHER_SCREEN)})

MASTER_KEYS = KeyboardLayout(
    logged_keys=("ecm", "arm-missile", "unarm-missile", "cancel-dock", "fire", "climb", "jump",
                 "dive", "dock", "bomb", "faster", "fire-missile", "roll-left", "roll-right",
                 "slower", "escape-pod"),
    scanned_keys={ord("H"): "hyperspace", **dict(enumerate(VIEWS, 0x80))},
    unsupported_keys={0x8b: PAUSE, **dict.fromkeys(range(0x84, 0x8a), OTHER_SCREEN)})


class SymbolAddresses(NamedTuple):
    """Addresses in the reference release. `Original.address` maps them to any other build."""

    keyboard: KeyboardLayout
    main_loop: int
    keys_logged: int
    key_found: int  # the key code is in A
    view_drawn: int
    interrupt: int
    sync_points: tuple[int, ...]
    ends: tuple[int, ...]
    title: int
    title_turn: int
    galactic: int
    mis_jump: int
    # Variables.
    logger: int
    counter: int
    random: int = 0


CASSETTE = SymbolAddresses(
    BBC_KEYS, main_loop=0x4580, keys_logged=0x4a8f, key_found=0x4583, view_drawn=0x4570,
    interrupt=0x2191, sync_points=(0x1042, 0x1071, 0x132e), ends=(0x1143, 0x467f, 0x474d),
    title=0x4756, title_turn=0x47a8, galactic=0x3392, mis_jump=0x354e, logger=0x41, counter=0x99)

DISC = SymbolAddresses(
    BBC_KEYS, main_loop=0x40f8, keys_logged=0x44c2, key_found=0x40fb, view_drawn=0x40db,
    interrupt=0x113b, sync_points=(0x1341, 0x1371, 0x164d), ends=(0x143e, 0x41c6),
    title=0x38e1, title_turn=0x395a, galactic=0x305e, mis_jump=0x321f, logger=0x300, counter=0x8a)

MASTER = SymbolAddresses(
    MASTER_KEYS, main_loop=0x65a2, keys_logged=0x6c93, key_found=0x65a5, view_drawn=0x220a,
    interrupt=0x13ec, sync_points=(0x13ae, 0x13b1, 0x13ba, 0x13c0), ends=(0x2f65, 0x66d5),
    title=0x6807, title_turn=0x6881, galactic=0x5251, mis_jump=0x5427, logger=0xc3, counter=0x84,
    random=2)


class EliteObserver(GameObserver):
    def __init__(self, version: str, symbols: SymbolAddresses, original: Original) -> None:
        def resolve_address(address: int, is_code: bool = True) -> int:
            if not (resolved := original.address(address, is_code)):
                raise Error(f"this build of Elite has no match for address &{address:04X}",
                            code="unsupported")
            return resolved

        self.version, self.symbols = version, symbols
        self.logger = resolve_address(symbols.logger, False)
        # The scratch values if the titles were interrupted, and the Master's first heap byte.
        self.stale_fields = ("flight.vertex_residue", "bubble.face_residue",
                             *(["bubble.station_heap[0]"] if version == "master" else []))
        sample_condition = f"mem[{resolve_address(symbols.counter, False)}]<{VIEWS_COMPARED}"
        self.probes = [
            Probe(PASS, resolve_address(symbols.main_loop), dump_size=0xc000),
            *(Probe(END, resolve_address(address), dump_size=0xc000) for address in symbols.ends),
            Probe(VIEW, resolve_address(symbols.view_drawn), dump_size=0x8000,
                  condition=sample_condition),
            Probe("keys-logged", resolve_address(symbols.keys_logged), dump_size=0x400),
            Probe("key-found", resolve_address(symbols.key_found)),
            Probe("galactic-hyperspace", resolve_address(symbols.galactic)),
            Probe("mis-jump", resolve_address(symbols.mis_jump)),
            Probe("interrupt", resolve_address(symbols.interrupt)),
            *(Probe("sync-point", resolve_address(address)) for address in symbols.sync_points),
            Probe("title", resolve_address(symbols.title), dump_size=0xc000),
            Probe("title-turn", resolve_address(symbols.title_turn))]
        self.random: list[int] = []  # as the loader left it
        self.title_ticks: list[int] = []
        self.last_span = 0
        self.reset_pass()

    def reset_pass(self) -> None:
        self.keys: list[str] = []
        self.released: list[str] = []
        self.interrupts, self.unsupported_event = [0], ""

    def record_scanned_key(self, key_code: int) -> None:
        keyboard = self.symbols.keyboard
        self.unsupported_event = keyboard.unsupported_keys.get(key_code, "")
        if key_code in keyboard.scanned_keys:
            # A key that the scan would have found first must have been released by then.
            logged = zip(keyboard.logged_keys, keyboard.logged_key_codes)
            self.released = [key for key, logged_code in logged
                             if key in self.keys and logged_code < key_code]
            self.keys.append(keyboard.scanned_keys[key_code])

    def record_hit(self, hit: ProbeHit) -> None:
        if hit.name == "interrupt":
            self.interrupts[-1] = min(self.interrupts[-1] + 1, 255)  # nothing waits for longer
        elif hit.name == "sync-point":
            self.interrupts.append(0)
        elif hit.name == "keys-logged":
            flags = enumerate(self.symbols.keyboard.logged_keys, self.logger + 1)
            self.keys = [key for address, key in flags if hit.memory[address]]
        elif hit.name == "key-found":
            self.record_scanned_key(hit.a)
        elif hit.name == "title":
            self.random = self.random or list(hit.memory[self.symbols.random:][:4])
            self.title_ticks.append(0)
        elif hit.name == "title-turn":
            self.title_ticks[-1:] = [ticks + 1 for ticks in self.title_ticks[-1:]]
        elif hit.name in ("galactic-hyperspace", "mis-jump"):
            self.keys.append(hit.name)

    def get_boot_scene(self) -> Json:
        ticks = [ticks % 0x10000 for ticks in (0, 0, *self.title_ticks)[-2:]]
        start: Json = {"entry": "as-booted", "title_ticks": ticks, "random": self.random or [0] * 4}
        if self.version == "master":
            start["interrupts"] = self.last_span
        return {"world": "elite", "version": self.version, "start": start}

    def finish_pass(self, memory: bytearray) -> PassInput:
        self.last_span = self.interrupts[-1]
        while len(self.interrupts) > 1 and not self.interrupts[-1]:
            self.interrupts.pop()
        timing: Json = {"interrupts": self.interrupts}
        if self.released:
            timing["changed_late"] = self.released
        pass_input = PassInput(self.keys, timing)
        self.reset_pass()
        return pass_input
