"""Checks `beebworld inspect` against saved games that are decoded here, without the library.

The offsets and the cipher are those that the exile-cpp project documents.
Usage: check_saves.py COMMAND GAME DIRECTORY
"""
import json
import pathlib
import subprocess
import sys
from typing import Any

FIRST_EQUIPMENT_TYPE = 0x51
PLACEHOLDER_TYPE = 0x49
KEYLESS_INDICES = (4, 7)
WEAPONS = ("jetpack", "pistol", "icer", "blaster", "plasma-gun", "suit")


def add_decimal(a: int, b: int, carry: int) -> tuple[int, int]:
    """The 6502's ADC in decimal mode, which is also defined for digits above 9."""
    low = (a & 15) + (b & 15) + carry
    low = ((low + 6) & 15) + 16 if low > 9 else low
    total = (a & 0xf0) + (b & 0xf0) + low
    total += 0x60 if total >= 0xa0 else 0
    return total & 255, int(total > 255)


def decrypt_save(stored: bytes) -> bytes:
    plaintext = bytearray()
    key, accumulator, carry = 0x6e, 0x92, 1
    for byte in stored[:0x37e]:
        accumulator, carry = add_decimal(accumulator, key, carry)
        key, carry = add_decimal(accumulator, 0x15, carry)
        plaintext.append(key ^ byte)
        accumulator = byte
    return bytes(plaintext)


def decode_report(save: bytes, names: list[str]) -> dict[str, Any]:
    """Returns the members of `inspect --json` that need no level data."""
    owned = [i for i in range(19) if save[0x0e + i] & 0x80 and i not in KEYLESS_INDICES]
    ring = [(save[0x29] - age) % 4 for age in range(1, save[0x2a] + 1)]
    return {
        "player": {"x": save[0x99], "y": save[0xbc], "energy": save[0x12e]},
        "held": names[save[0x68 + save[4]]] if save[4] < 0x80 else None,
        "pockets": [names[number] for number in save[0x50:0x50 + save[0x4f]]],
        "collected": [names[FIRST_EQUIPMENT_TYPE + i] for i in owned],
        "weapon": WEAPONS[save[0x55]],
        "energy": {name: save[0x56 + i] + 256 * save[0x5c + i] for i, name in enumerate(WEAPONS)
                   if i == 0 or 8 + i in owned},
        "teleports": [{"x": save[0x2b + i], "y": save[0x30 + i]} for i in ring],
    }


def decode_story(save: bytes) -> dict[str, Any]:
    return {"won": not save[0x18e + 0x28] & 1, "flood": save[0x26] >= 0x80,
            "earthquake": save[0x27] >= 0x80,
            "rescues": int.from_bytes(save[0x0b:0x0e], "little"),
            "seconds_played": int.from_bytes(save[0x07:0x0b], "little") // 50}


def decode_loose_objects(save: bytes, names: list[str]) -> dict[str, dict[str, int]]:
    """Returns a position for each type that is in a slot or among the secondary objects."""
    positions = {names[save[0x33a + i]]: {"x": save[0x2fa + i], "y": save[0x31a + i]}
                 for i in range(32) if save[0x31a + i]}
    for slot in range(1, 16):
        number = save[0x68 + slot]
        if number == PLACEHOLDER_TYPE:
            number = save[0x18e + save[0x16e + slot]] & 0x7f
        if save[0xbc + slot]:
            positions[names[number]] = {"x": save[0x99 + slot], "y": save[0xbc + slot]}
    return positions


def main(command: str, game: str, directory: str) -> None:
    def run_json(*arguments: str) -> Any:
        return json.loads(subprocess.check_output([command, *arguments, "--json", "--game", game]))

    names = [row["name"] for row in run_json("types", "exile")["exile"]["objects"]]
    new_game = run_json("inspect", "new-game", "--ticks", "0")
    start_positions = {item.pop("type"): item for item in new_game["uncollected"]}
    paths = sorted(pathlib.Path(directory).rglob("*.sav"))
    assert paths and len(start_positions) == 17
    for path in paths:
        save, report = decrypt_save(path.read_bytes()), run_json("inspect", str(path))
        expected = decode_report(save, names)
        positions = start_positions | decode_loose_objects(save, names)
        expected["uncollected"] = [{"type": name, **positions[name]} for name in start_positions
                                   if name not in expected["collected"]]
        actual = report | report["story"]
        for key, value in (expected | decode_story(save)).items():
            assert actual[key] == value, f"{path}: {key} is {actual[key]}; expected {value}"
    print(f"{len(paths)} saved games agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
