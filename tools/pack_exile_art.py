#!/usr/bin/env python3
"""Builds Exile's built-in sprite sheet.

Reads the sprites in src/core/exile/art/sprites.txt, draws the walls by rule, packs all
125 into one sheet and writes src/core/exile/art/built_in_sheet.c.
"""
import re
import sys
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from generator import ROOT, write_or_check

ART_DIRECTORY = ROOT / "src" / "core" / "exile" / "art"
SPRITE_COUNT = 125
SHEET_SIZE = 128
PIXEL_CHARACTERS = ".+o#"
TRANSPARENT, FIRST, SECOND, THIRD = range(4)
# The original stores its sprite tables here, so a sheet loaded into it must leave them free.
RESERVED_ROWS = range(81, 97)

Grid = list[list[int]]
Material = Callable[[int, int, int], int]
Surface = Callable[[int], int]


class Sprite(NamedTuple):
    number: int
    rows: Grid  # as the sheet stores them: the plotter undoes any stored flip


def apply_stored_flips(rows: Grid, flips: Collection[str]) -> Grid:
    rows = rows[::-1] if "inverted" in flips else rows
    return [row[::-1] if "mirrored" in flips else row for row in rows]


def read_drawings(path: Path) -> Iterator[Sprite]:
    for header, body in re.findall(r"^(\d.*)\n((?: +\S+\n)+)", path.read_text(), re.MULTILINE):
        number, name, *flips = header.split()
        rows = body.split()
        if len({len(row) for row in rows}) != 1 or set("".join(rows)) - set(PIXEL_CHARACTERS):
            sys.exit(f"{path}: {name} must be a rectangle of the characters {PIXEL_CHARACTERS}")
        pixels = [[PIXEL_CHARACTERS.index(character) for character in row] for row in rows]
        yield Sprite(int(number), apply_stored_flips(pixels, flips))


# A material gives the colour index at a position in the sheet, `depth` rows below the wall's
# surface. Each repeats every 16 rows, so that its walls can overlap in the sheet.

COBBLES = ((2, 2), (9, 0), (13, 7), (6, 9), (1, 12), (11, 13))


def get_nearest_cobble(x: int, y: int) -> tuple[int, int]:
    def get_distance(centre: tuple[int, int]) -> int:
        dx, dy = (x - centre[0] + 8) % 16 - 8, (y - centre[1] + 8) % 16 - 8
        return 2 * dx * dx + dy * dy

    return min(COBBLES, key=get_distance)


def get_stone_colour(x: int, y: int, _depth: int) -> int:
    cobble = get_nearest_cobble(x, y)
    if cobble != get_nearest_cobble(x, y + 1) or cobble != get_nearest_cobble(x + 1, y):
        return THIRD
    return SECOND if cobble != get_nearest_cobble(x, y - 1) and (x + y) % 3 else FIRST


def get_earth_colour(x: int, y: int, depth: int) -> int:
    if depth < 2 + (x * 5 % 3 == 0):
        return SECOND
    noise = (x * x * 7 + (y % 16) ** 2 * 13 + x * (y % 16) * 5 + x * 3) % 31
    if noise == 4:
        return SECOND
    return THIRD if (x + y) % 2 or noise < 7 else FIRST


def get_plating_colour(x: int, y: int, depth: int) -> int:
    if depth < 1:
        return THIRD
    plate_x = (x + y // 8 % 2 * 4) % 8
    if y % 8 == 7 or plate_x == 7:
        return FIRST
    return THIRD if y % 8 == 2 and plate_x in (1, 5) else SECOND


def get_hull_colour(_x: int, _y: int, depth: int) -> int:
    return (THIRD, THIRD, FIRST, SECOND, SECOND, SECOND, SECOND, FIRST)[depth % 8]


def get_pipework_colour(x: int, y: int, depth: int) -> int:
    if depth < 1 or (y + x // 4 % 2 * 8) % 16 in (3, 4):
        return THIRD
    return (SECOND, SECOND, FIRST, FIRST)[x % 4]


def get_girder_colour(x: int, y: int, _depth: int) -> int:
    if y % 8 in (0, 7):
        return THIRD
    return (SECOND, SECOND, FIRST, FIRST)[(x + y // 2) % 4]


def get_hazard_colour(x: int, y: int, _depth: int) -> int:
    return (FIRST, SECOND, SECOND, THIRD, THIRD, THIRD, THIRD, FIRST)[(2 * x + y) % 8]


def get_strut_colour(x: int, y: int, _depth: int) -> int:
    return SECOND if y % 16 < 2 else (TRANSPARENT, THIRD, FIRST, TRANSPARENT)[x]


def get_fluting_colour(x: int, y: int, _depth: int) -> int:
    if y % 32 in (0, 1, 30, 31):
        return SECOND
    return (TRANSPARENT, SECOND, FIRST, TRANSPARENT, FIRST, SECOND, FIRST, TRANSPARENT)[x]


# A surface gives the first solid row of each column, following the tile's obstruction profile.


def get_buried_top(_x: int) -> int:
    return -8


def get_flat_top(_x: int) -> int:
    return 0


def make_slope(rise: float) -> Surface:
    return lambda x: int(x * rise)


def get_dome_top(x: int) -> int:
    return (0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 9, 11, 14, 17, 22)[x]


def get_shoulder_top(x: int) -> int:
    return (0, 0, 0, 0, 0, 0, 0, 0, 1, 4, 8, 10, 12, 14, 15, 16)[x]


WALLS: tuple[tuple[int, int, int, Material, Surface, str], ...] = (
    # number, width, height, material, surface, stored flips
    (35, 16, 32, get_plating_colour, get_dome_top, "mirrored"),
    (36, 16, 32, get_pipework_colour, get_dome_top, "mirrored"),
    (37, 8, 14, get_plating_colour, make_slope(1.9), "mirrored"),
    (38, 4, 32, get_pipework_colour, get_buried_top, "inverted"),
    (39, 16, 32, get_hull_colour, make_slope(0.5), "inverted"),
    (40, 16, 24, get_hull_colour, make_slope(0.5), "inverted"),
    (41, 16, 16, get_hull_colour, make_slope(0.5), "inverted"),
    (42, 16, 8, get_hull_colour, make_slope(0.5), "inverted"),
    (43, 16, 32, get_plating_colour, get_shoulder_top, "mirrored"),
    (44, 16, 16, get_plating_colour, get_buried_top, ""),
    (47, 4, 8, get_girder_colour, get_flat_top, ""),
    (48, 4, 32, get_girder_colour, get_flat_top, ""),
    (49, 16, 8, get_girder_colour, get_flat_top, ""),
    (50, 16, 16, get_pipework_colour, get_buried_top, ""),
    (51, 16, 32, get_pipework_colour, get_dome_top, "mirrored"),
    (52, 16, 32, get_stone_colour, make_slope(1), ""),
    (53, 16, 16, get_stone_colour, make_slope(1), ""),
    (54, 16, 32, get_earth_colour, make_slope(1), ""),
    (55, 16, 16, get_earth_colour, make_slope(1), ""),
    (56, 16, 32, get_earth_colour, make_slope(2), "mirrored"),
    (57, 16, 32, get_stone_colour, get_buried_top, ""),
    (58, 16, 26, get_stone_colour, get_buried_top, "inverted"),
    (59, 16, 16, get_stone_colour, get_buried_top, ""),
    (60, 16, 8, get_stone_colour, get_buried_top, ""),
    (61, 16, 32, get_earth_colour, get_buried_top, ""),
    (62, 16, 18, get_earth_colour, get_flat_top, "inverted"),
    (63, 16, 2, get_earth_colour, get_flat_top, "inverted"),
    (64, 16, 10, get_earth_colour, get_flat_top, "inverted"),
    (65, 4, 32, get_stone_colour, get_buried_top, ""),
    (66, 7, 32, get_stone_colour, lambda x: max(0, x - 3) * 9, ""),
    (67, 16, 32, get_stone_colour, make_slope(2), "inverted"),
    (68, 16, 32, get_stone_colour, get_shoulder_top, "inverted"),
    (71, 16, 32, get_pipework_colour, get_buried_top, ""),
    (72, 16, 16, get_plating_colour, get_buried_top, ""),
    (73, 16, 8, get_plating_colour, get_buried_top, ""),
    (74, 16, 8, get_hazard_colour, get_flat_top, "inverted"),
    (75, 4, 32, get_hazard_colour, get_flat_top, "inverted"),
    (76, 4, 32, get_strut_colour, get_flat_top, "mirrored inverted"),
    (85, 8, 32, get_fluting_colour, get_flat_top, ""),
)


def draw_wall(number: int, width: int, height: int, material: Material, surface: Surface,
              flips: str) -> Sprite:
    depths = [[y - surface(x) for x in range(width)] for y in range(height)]
    depths = apply_stored_flips(depths, flips.split())
    return Sprite(number, [
        [material(x, y, depth) if depth >= 0 else TRANSPARENT for x, depth in enumerate(row)]
        for y, row in enumerate(depths)
    ])


class Sheet:
    """Rows are integers of two bits a pixel. Sprites overlap wherever their pixels agree."""

    def __init__(self) -> None:
        self.pixels = [0] * SHEET_SIZE
        self.used = [0] * SHEET_SIZE

    def count_new_pixels(self, rows: list[int], mask: int, left: int, top: int) -> int | None:
        """Returns how many unused pixels `rows` would fill at (left, top); None on a conflict."""
        new_pixel_count = 0
        for y, row in enumerate(rows, top):
            used = self.used[y] >> 2 * left & mask
            if y in RESERVED_ROWS or (self.pixels[y] >> 2 * left ^ row) & used:
                return None
            new_pixel_count += bin(mask ^ used).count("1") // 2
        return new_pixel_count

    def add_sprite(self, sprite: Sprite) -> tuple[int, int]:
        width, height = len(sprite.rows[0]), len(sprite.rows)
        rows = [sum(colour << 2 * x for x, colour in enumerate(row)) for row in sprite.rows]
        mask = 4**width - 1
        positions = [
            (new_pixel_count, left, top)
            for top in range(SHEET_SIZE - height + 1)
            for left in range(SHEET_SIZE - width + 1)
            if (new_pixel_count := self.count_new_pixels(rows, mask, left, top)) is not None
        ]
        if not positions:
            sys.exit(f"the sheet has no free space for sprite {sprite.number}")
        # A small accidental overlap saves fewer pixels than it wastes in gaps.
        _, left, top = min(positions, key=lambda p: (p[0] > width * height * 3 // 4, p[1], p[2]))
        for y, row in enumerate(rows, top):
            self.pixels[y] |= row << 2 * left
            self.used[y] |= mask << 2 * left
        return left, top

    def format_plane(self, x: int, bit: int) -> str:
        column = sum((self.pixels[y] >> 2 * x + bit & 1) << y for y in range(SHEET_SIZE))
        words = (column >> shift & 0xffffffff for shift in range(0, SHEET_SIZE, 32))
        return ", ".join(f"0x{word:08x}" for word in words)


def format_byte_rows(values: list[int]) -> str:
    return "".join(
        "        " + " ".join(f"0x{value:02x}," for value in values[start:start + 15]) + "\n"
        for start in range(0, len(values), 15))


def generate_source() -> str:
    sprites = [*read_drawings(ART_DIRECTORY / "sprites.txt"), *(draw_wall(*wall) for wall in WALLS)]
    if sorted(sprite.number for sprite in sprites) != list(range(SPRITE_COUNT)):
        sys.exit(f"each of the sprites 0 to {SPRITE_COUNT - 1} must be drawn exactly once")
    sheet = Sheet()
    sprites.sort(key=lambda sprite: (-len(sprite.rows), -len(sprite.rows[0]), sprite.number))
    positions = {sprite.number: sheet.add_sprite(sprite) for sprite in sprites}
    lefts = [x % 16 << 4 | x // 16 for _, (x, _) in sorted(positions.items())]
    tops = [y % 32 << 3 | y // 32 for _, (_, y) in sorted(positions.items())]
    columns = "".join(
        f"        {{{{{sheet.format_plane(x, 0)}}},\n         {{{sheet.format_plane(x, 1)}}}}},\n"
        for x in range(SHEET_SIZE))
    return (
        '#include "core/exile/art/sheet.h"\n\n/* clang-format off */\n'
        "const exile_sheet bwi_exile_built_in_sheet = {\n"
        f"    .columns = {{\n{columns}    }},\n"
        f"    .left = {{\n{format_byte_rows(lefts)}    }},\n"
        f"    .top = {{\n{format_byte_rows(tops)}    }},\n"
        "};\n/* clang-format on */\n")


if __name__ == "__main__":
    write_or_check(ART_DIRECTORY / "built_in_sheet.c", generate_source)
