"""The user's own copies of the games."""
import functools
import os
from collections.abc import Iterator
from typing import NamedTuple

from . import _core
from ._arguments import BYTES_TYPES, Bytes, Path

File = bytes | tuple[bytes, bytes]
"""A path, or a name and the contents."""


class Found(NamedTuple):
    """A game, or a scene that `load` accepts by its title."""

    title: str
    world: str
    version: str
    variant: str
    place: str
    fingerprint: str
    is_scene: bool
    modified: bool
    verifiable: bool


class Games(_core.Games):
    """The result of `open_games`, which iterates over its entries. A pickle contains the files."""

    edition: str | None = None

    def __iter__(self) -> Iterator[Found]:
        return (Found(*row) for row in self._list_entries())

    def __len__(self) -> int:
        return len(self._list_entries())

    def __repr__(self) -> str:
        return f"<Games: {'; '.join(entry.title for entry in self) or 'none'}>"

    def __reduce__(self) -> tuple[object, ...]:
        # A directory has no contents, so it is pickled as its path.
        files = [(name, contents) if contents else name for name, contents in self._list_files()]
        return open_cached_games, (self.edition, self._allows_built_in_data(), *files)


BUILT_IN_DATA = Games(True)
"""The empty set. Pass it as `games` to use the built-in data even if BEEBWORLD_GAME is set."""


def _choose_edition(games: Games, edition: str | None) -> Games:
    if edition is not None:
        games._choose_edition(edition)
        games.edition = edition
    return games


# A worker process receives the same games with every task.
@functools.lru_cache(maxsize=4)
def open_cached_games(edition: str | None, allows_built_in_data: bool, *files: File) -> Games:
    return _choose_edition(Games(allows_built_in_data, *files), edition)


def _to_file(number: int, file: Path | Bytes) -> File:
    if isinstance(file, BYTES_TYPES):
        return b"file %d" % number, bytes(file)
    return os.fsencode(file)


def open_games(*files: Path | Bytes, edition: str | None = None) -> Games:
    """Finds the games in discs, tapes, archives or directories, given as paths or as bytes.

    With no `files` it opens those that BEEBWORLD_GAME lists, as the command does. `edition` selects
    an edition or version, as `beebworld run --edition` does. A Tiled map among `files` is the
    level that Exile runs on, as with `--level`.
    """
    if not files:
        return _choose_edition(Games(None), edition)
    encoded_files = (_to_file(number, file) for number, file in enumerate(files, 1))
    return _choose_edition(Games(False, *encoded_files), edition)


@functools.lru_cache(maxsize=1)
def _open_environment_games(cache_key: object) -> Games:
    return open_games()


def resolve_games(games: Games | Path | None) -> Games:
    """Converts a `games` argument. None means BEEBWORLD_GAME, reopened only if a file changes."""
    if isinstance(games, (str, os.PathLike)):
        return open_games(games)
    if isinstance(games, Games):
        return games
    if games is not None:
        raise TypeError(f"games is {games!r}; expected a path or the result of open_games()")
    if not (paths := os.environ.get("BEEBWORLD_GAME")):
        return BUILT_IN_DATA
    statuses = [os.stat(path) for path in paths.split(os.pathsep) if os.path.exists(path)]
    return _open_environment_games(
        (paths, *((status.st_ino, status.st_size, status.st_mtime_ns) for status in statuses)))
