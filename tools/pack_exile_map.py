#!/usr/bin/env python3
"""Converts built_in_map.txt to built_in_map.c, in src/core/exile/landscape.

The tiles around the mapped areas decide where corners are cut. They come from the command, which
must be built first, in the directory that BEEBWORLD_BUILD names (by default, build).
"""

import json
import os
import subprocess
import sys

from generator import ROOT, write_or_check

LANDSCAPE_DIRECTORY = ROOT / "src" / "core" / "exile" / "landscape"
FLIP_Y, FLIP_X = 0x40, 0x80
TILES = {
    "#": 0x2D, "%": 0x1E, ".": 0x19, ",": 0x2B, '"': 0x1A, "T": 0x1B,
    "v": 0x1A | FLIP_Y, "m": 0x0F, "w": 0x0F | FLIP_Y, "|": 0x21, "0": 0, "1": 1,
}
SLOPES = {TILES["#"]: 0x2E, TILES["%"]: 0x23}


def add_with_carry(a: int, b: int, carry: int) -> tuple[int, int]:
    return (a + b + carry) & 0xFF, (a + b + carry) >> 8


def get_map_index(x: int, y: int) -> int | None:
    """As bwi_exile_get_map_index, but None for any tile that is not mapped."""
    if 0x3E <= y < 0x48 or 0x79 <= y < 0xBF:
        return None
    row = y - 0x46 if y >= 0xBF else y + 0x0A if y < 0x3E else y
    skewed, carry = add_with_carry(((row & 0xA8) ^ 0x6F) >> 1, x, 1)
    column, carry = add_with_carry(skewed ^ 0x60, 0x28, carry)
    map_row, carry = add_with_carry((column & 0x38) ^ 0xA4, row, carry)
    map_column, _ = add_with_carry(map_row ^ 0x2C, column, carry)
    if map_row >= 32 or map_column >= 32:
        return None
    return (map_column & 3) << 8 | (map_column << 3 ^ map_row)


def read_landscape() -> list[bytearray]:
    command = ROOT / os.environ.get("BEEBWORLD_BUILD", "build") / "beebworld"
    if not command.is_file():
        sys.exit(f"{command} is missing: run make, or set BEEBWORLD_BUILD to the build directory")
    region = {"x": 0, "y": 0, "width": 256, "height": 256}
    scene = {"world": "exile", "data": "built-in", "steps": [{"read_tiles": region}]}
    line = subprocess.run(
        [command, "batch"], input=json.dumps(scene), stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    return [bytearray.fromhex(row) for row in json.loads(line)["results"][0]["rows"]]


def apply_map_file(tiles: list[bytearray]) -> None:
    path = LANDSCAPE_DIRECTORY / "built_in_map.txt"
    for line_number, line in enumerate(path.read_text().splitlines(), 1):
        if not line or line.startswith(";"):
            continue
        y, left, letters = line.split(maxsplit=2)
        for x, letter in enumerate(letters, int(left)):
            if (letter == " ") != (get_map_index(x, int(y)) is None):
                sys.exit(f"{path}:{line_number}: at column {x}, only a mapped tile takes a letter")
            if letter != " ":
                if letter not in TILES:
                    sys.exit(f"{path}:{line_number}: unknown tile '{letter}' at column {x}")
                tiles[int(y)][x] = TILES[letter]


def get_final_tile(tiles: list[bytearray], x: int, y: int) -> int:
    """Cuts an exposed corner to a slope, and varies the flips of solid tiles."""
    tile = tiles[y][x]
    if tile not in SLOPES:
        return tile
    left, right, above, below = (
        tiles[y + dy][x + dx] & 0x3F != TILES["."] for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )
    if left != right and above != below:
        return SLOPES[tile] | (FLIP_X if right else 0) | (FLIP_Y if above else 0)
    return tile | (x * 3 + y * 5) % 4 << 6


def generate_source() -> str:
    tiles = read_landscape()
    positions = {get_map_index(x, y): (x, y) for y in range(256) for x in range(256)}
    del positions[None]
    for x, y in positions.values():
        tiles[y][x] = TILES["."]
    apply_map_file(tiles)
    cells = [f"0x{get_final_tile(tiles, *positions[i]):02x}," for i in range(len(positions))]
    rows = "\n".join("    " + " ".join(cells[n:n + 16]) for n in range(0, len(cells), 16))
    return (
        '#include "core/exile/landscape/level_data.h"\n\n'
        f"const uint8_t bwi_exile_built_in_map[EXILE_MAP_SIZE] = {{\n{rows}\n}};\n"
    )


if __name__ == "__main__":
    write_or_check(LANDSCAPE_DIRECTORY / "built_in_map.c", generate_source)
