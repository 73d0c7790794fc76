"""The games that can be recorded, and the recorder's configuration for each."""
from collections.abc import Callable
from typing import NamedTuple

from .. import Original, World
from . import elite, exile, input_generators
from .capture import F0
from .observer import GameObserver, Json


class GameConfig(NamedTuple):
    scene: Json  # any whole-game scene of this version
    emulator_options: tuple[str, ...]
    menu_keys: tuple[int, ...]  # pressed in turn, these lead from power-on into play
    create_observer: Callable[[Original, World], GameObserver]
    input_generator: type[input_generators.InputGenerator]


def _make_elite_config(version: str, symbols: elite.SymbolAddresses,
                       *emulator_options: str) -> GameConfig:
    return GameConfig(
        {"world": "elite", "version": version, "start": {}}, emulator_options, (ord(" "), F0),
        lambda original, _: elite.EliteObserver(version, symbols, original),
        input_generators.EliteInputGenerator)


def _make_exile_config(edition: str, menu_keys: tuple[int, ...],
                       *emulator_options: str) -> GameConfig:
    return GameConfig(
        {"world": "exile", "edition": edition, "start": "new-game"}, emulator_options, menu_keys,
        lambda original, world: exile.ExileObserver(edition, original.address, world.key_names),
        input_generators.ExileInputGenerator)


# Exile's menu offers the enhanced edition only on a machine that has sideways RAM.
GAMES = {
    "enhanced": _make_exile_config("enhanced", (ord(" "), F0, ord("Y")), "-swram", "4"),
    "standard": _make_exile_config("standard", (ord(" "), F0)),
    "cassette": _make_elite_config("cassette", elite.CASSETTE),
    "disc": _make_elite_config("disc", elite.DISC),
    "master": _make_elite_config("master", elite.MASTER, "-master"),
}
