"""beebjit's capture files, which list each change of the keys with its cycle."""
import struct
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .. import Error

MAGIC = b"beebjit-capture"
HEADER = MAGIC.ljust(16, b"\0") + b"0.9.9".ljust(16, b"\0")
RECORD_HEADER = struct.Struct("<QB")
MAX_KEYS = 16

# beebjit's host key codes. A letter, digit or punctuation key has its upper-case ASCII code.
ESCAPE, TAB, RETURN, CTRL, SHIFT, F0, UP = 128, 130, 131, 132, 133, 136, 146
UNMAPPED_KEY = 151  # the BBC Micro has no such key


class KeyChange(NamedTuple):
    """The keys that are pressed or released at one cycle, counted from power-on."""
    cycle: int
    keys: bytes
    down: bytes

    def encode(self) -> bytes:
        return RECORD_HEADER.pack(self.cycle, len(self.keys)) + self.keys + self.down


def make_change(cycle: int, before: set[int], after: set[int]) -> KeyChange:
    """beebjit rejects an empty change, so that is encoded as the release of an unmapped key."""
    keys = bytes(sorted(before ^ after) or [UNMAPPED_KEY])
    return KeyChange(cycle, keys, bytes(key in after for key in keys))


def encode_capture(changes: Iterable[KeyChange]) -> bytes:
    return HEADER + b"".join(change.encode() for change in changes)


def read_capture(path: Path) -> tuple[bytes, list[KeyChange]]:
    """Returns the header and the key changes of the capture file at `path`."""
    data = path.read_bytes()
    if not data.startswith(MAGIC):
        raise Error(f"{path}: not a capture file; expected the output of beebjit -capture",
                    code="unrecognised_file", path=str(path))
    changes: list[KeyChange] = []
    offset = len(HEADER)
    while offset < len(data):
        start = offset + RECORD_HEADER.size
        cycle, key_count = RECORD_HEADER.unpack(data[offset:start].ljust(RECORD_HEADER.size, b"\0"))
        end = start + 2 * key_count
        if end > len(data):
            raise Error(f"{path}: at byte {offset}: the file is truncated",
                        code="corrupt_file", path=str(path))
        is_ordered = not changes or cycle >= changes[-1].cycle
        if not 0 < key_count <= MAX_KEYS or cycle >> 63 or not is_ordered:
            raise Error(f"{path}: at byte {offset}: invalid key count or cycle",
                        code="corrupt_file", path=str(path))
        middle = start + key_count
        changes.append(KeyChange(cycle, data[start:middle], data[middle:end]))
        offset = end
    if not changes:
        raise Error(f"{path}: the capture has no key changes",
                    code="invalid_value", path=str(path))
    return data[:len(HEADER)], changes
