"""Exile's physics and Elite's local bubble, bit for bit the same as the originals.

    games = beebworld.open_games("Exile.ssd")
    world = beebworld.load("new-game", games=games)
    events = world.tick(30, keys=["left", "up"])
    world["objects[0].x"]
"""
from . import _core
from ._audio import Audio
from ._batch import Batch
from ._core import built_in_scenes
from ._error import Error
from ._fields import Field
from ._games import BUILT_IN_DATA, Found, Games, open_games
from ._level import Fixture, Item, Level, Link, Waterline
from ._original import Original
from ._picture import Picture
from ._search import Route, SearchProgress, find_route
from ._world import Stage, World, load, play_exile

__version__: str = _core.VERSION
__all__ = ["Audio", "BUILT_IN_DATA", "Batch", "Error", "Field", "Fixture", "Found", "Games", "Item",
           "Level", "Link", "Original", "Picture", "Stage", "Waterline", "World", "built_in_scenes",
           "load", "open_games", "play_exile"]
__all__ += ["Route", "SearchProgress", "find_route"]
