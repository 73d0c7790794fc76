"""Derives each pass's input in either edition of Exile from its keyboard reads."""
from collections.abc import Callable, Sequence

from .beebjit import ProbeHit, Probe
from .observer import PASS, GameObserver, PassInput, Json

# Each key has a byte of history, into whose top every scan of the keyboard shifts a bit.
KEY_HISTORIES, DOWN, DOWN_BEFORE = 0x1263, 0x80, 0x40
# Each key's index into those bytes, in the order of the world's keys. Jump has a separate index.
HISTORY_INDEXES = (0x21, 0x22, 0x23, 0x25, 0x15, 0x16, 0x17, 0x0d, 0x14, 0x13, 0x0e, 0x1e, 0x1d,
                   0x1c, 0x1f, 0x0c, 0x1b, 0x1a, 0x18, 0x19, 0x26, 1, 2, 3, 4, 5, 6,
                   0x0f, 0x10, 0x11, 0x12)
JUMP_INDEX = 0x24
SCREAMS = range(1, 5)

REREAD_KEYS = {"jump-boost": ("changed_early", "boost"),
               "suit-lie-down": ("changed_late", "lie-down"),
               "suit-boost": ("changed_late", "boost")}
UNSUPPORTED_EVENTS = {"save": "a save", "start": "a restart", "cheat": "the camera cheat"}

# The enhanced edition's addresses, which `map_address` maps to the standard one.
PROBE_ADDRESSES = {PASS: 0x19da, "keys": 0x01a8, "key-down": 0x01b3, "weapon-shift": 0x2d12,
                   "jump-boost": 0x3c03, "suit-lie-down": 0x3848, "suit-boost": 0x386b,
                   "reloaded": 0xa714, "save": 0x14f3, "start": 0x01d0}
ENHANCED_PROBE_ADDRESSES = {"speech": 0x99ef, "cheat": 0x319e}


class ExileObserver(GameObserver):
    def __init__(self, edition: str, map_address: Callable[[int], int | None],
                 key_names: Sequence[str]) -> None:
        self.edition = edition
        self.key_names = dict(zip(HISTORY_INDEXES, key_names))
        self.key_histories = map_address(KEY_HISTORIES) or 0
        addresses = PROBE_ADDRESSES | (ENHANCED_PROBE_ADDRESSES if edition == "enhanced" else {})
        self.probes = [Probe(name, map_address(address) or 0, 0xc000 if name == PASS else 0)
                       for name, address in addresses.items()]
        self.held: set[str] = set()  # as the last pass left them
        self.hits: list[ProbeHit] = []

    def record_hit(self, hit: ProbeHit) -> None:
        self.unsupported_event = UNSUPPORTED_EVENTS.get(hit.name, self.unsupported_event)
        self.hits.append(hit)

    def get_boot_scene(self) -> Json:
        return {"world": "exile", "edition": self.edition, "start": "as-booted"}

    def get_pass_keys(self) -> tuple[set[str], set[str]]:
        """Returns the keys that the pass read as held, and those that it read as newly pressed."""
        histories = {hit.x: hit.a for hit in self.hits if hit.name == "key-down"}
        held = {self.key_names[index] for index in histories if index in self.key_names}
        new_presses = {index for index, history in histories.items() if not history & DOWN_BEFORE}
        pressed = {self.key_names[index] for index in new_presses if index in self.key_names}
        pressed.discard("up")
        for hit in self.hits:
            if hit.name == "weapon-shift":  # shift counts only here
                held = held | {"shift"} if hit.operand & DOWN else held - {"shift"}
        return held, (pressed & held) | ({"up"} if JUMP_INDEX in new_presses else set())

    def finish_pass(self, memory: bytearray) -> PassInput:
        reached = {hit.name for hit in self.hits}
        timing: Json = {}
        held = self.held
        if "keys" in reached:
            held, pressed = self.get_pass_keys()
            timing["miscounted"] = sorted(pressed ^ (held - self.held))
        else:
            timing["keys_unread"] = True
        for hit in self.hits:
            member, key = REREAD_KEYS.get(hit.name, ("", ""))
            if member and bool(hit.operand & DOWN) != (key in held):
                timing.setdefault(member, []).append(key)
        speech = [(hit.operand + 1) % 256 for hit in self.hits
                  if hit.name == "speech" and hit.x in SCREAMS]
        timing["speech"] = speech if any(speech) else []

        # The keyboard may by now have been scanned for the next pass, but the state has this one's.
        self.held = held - {"fire"} if "reloaded" in reached else held
        for index, name in self.key_names.items():
            memory[self.key_histories + index] = DOWN if name in self.held else 0
        self.hits, self.unsupported_event = [], ""
        return PassInput([name for name in self.key_names.values() if name in held],
                         {member: value for member, value in timing.items() if value})
