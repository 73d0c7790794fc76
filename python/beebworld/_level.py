"""Exile's level as data. The manual's page on inspecting defines each attribute."""
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core


class Fixture(NamedTuple):
    """A door, switch or other tile with state. An attribute that `kind` lacks is None."""

    kind: str
    x: int
    y: int
    site: int
    type: str | None
    slot: int | None
    removed: bool
    description: str
    open: bool | None = None
    broken: bool | None = None
    locked: bool | None = None
    key: str | None = None
    on: bool | None = None
    destination: tuple[int, int] | None = None
    action: str | None = None
    switch_bits: int | None = None
    trigger_type: str | None = None
    spawn_type: str | None = None
    spawn_count: int | None = None
    wind: tuple[int, int] | None = None


class Link(NamedTuple):
    """A switch or tripwire, and a fixture that it controls."""

    source: Fixture
    target: Fixture
    effect: str


class Item(NamedTuple):
    type: str
    x: int
    y: int
    location: str
    slot: int | None
    equipment: bool
    portable: bool


class Waterline(NamedTuple):
    first_x: int
    last_x: int
    y: int
    target_y: int


class Level(NamedTuple):
    """A copy of a level in one state. Positions are in tiles, and `tiles` is indexed by y, x."""

    tiles: NDArray[np.uint8]
    fixtures: list[Fixture]
    links: list[Link]
    items: list[Item]
    waterlines: list[Waterline]

    def __repr__(self) -> str:
        return (f"<Level: {len(self.fixtures)} fixtures, {len(self.links)} links, "
                f"{len(self.items)} items>")


def read_level(world: _core.World) -> Level:
    level = _core.read_level(world)
    for members in level["fixtures"]:
        for key in members.keys() & {"destination", "wind"}:
            members[key] = tuple(members[key])
    fixtures = [Fixture(**members) for members in level["fixtures"]]
    return Level(
        np.frombuffer(bytearray.fromhex("".join(level["tiles"])), np.uint8).reshape(256, 256),
        fixtures,
        [Link(fixtures[link["source"]], fixtures[link["target"]], link["effect"])
         for link in level["links"]],
        [Item(**members) for members in level["items"]],
        [Waterline(**members) for members in level["waterlines"]])
