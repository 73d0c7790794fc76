"""A world of either game. Ticks, copies and single fields are implemented in python/extension."""
import json
import os
import pathlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core, _fields, _level, _picture
from ._arguments import Path, is_integer, to_integer, to_names
from ._error import Error
from ._games import BUILT_IN_DATA, Games, open_cached_games, resolve_games

Json = dict[str, Any]
Keys = Iterable[str] | SupportsIndex

_FORMS = ("exile-physics", "exile-game", "elite-bubble", "elite-game")


class Stage(NamedTuple):
    """One stage of a tick, as `beebworld run --explain` describes it."""

    name: str
    slot: int | None
    sentence: str
    routine: str
    address: int
    values: dict[str, int]


def _to_json_value(value: object) -> object:
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a scene cannot hold {value!r}")


_to_json = json.JSONEncoder(default=_to_json_value, separators=(",", ":")).encode


class World(_core.World):
    """A state, the data that it runs on, and the run that led to it. `load` creates one.

    `world["objects[0].x"]` is a number. With an index left out, as in `world["objects.x"]`, it is
    a new array. Assigning to a path is the step `set`.
    """

    __slots__ = ()

    @property
    def form(self) -> str:
        """One of exile-physics, exile-game, elite-bubble and elite-game."""
        return _FORMS[self._form]

    @property
    def games(self) -> Games | None:
        games: Games = self._games
        return None if games is BUILT_IN_DATA else games

    @property
    def fields(self) -> tuple[_fields.Field, ...]:
        return _fields.list_fields(self._form)

    @property
    def key_names(self) -> list[str]:
        """The name of each bit of a mask of keys, lowest first."""
        return _core.list_key_names(self)

    def read_level(self) -> _level.Level:
        """Returns Exile's tiles, fixtures, wiring, items and waterlines in their present state."""
        return _level.read_level(self)

    def inspect(self, previous: "World | None" = None) -> Json:
        """Returns what `beebworld inspect --json` prints, with the changes since `previous`."""
        report: Json = _core.inspect_world(self, previous, True, False)
        return report

    def describe(self, previous: "World | None" = None, *, fixtures: bool = False) -> str:
        """Returns what `beebworld inspect` prints: the state, or the changes since `previous`."""
        report: str = _core.inspect_world(self, previous, False, fixtures)
        return report

    def key_mask(self, keys: Keys) -> int:
        """Returns `keys` as one integer, the form that a Batch takes."""
        if not is_integer(keys):
            return sum({_core.find_key(self, name) for name in to_names(keys, "keys")})
        mask, valid_mask = to_integer(keys, "keys"), (1 << len(self.key_names)) - 1
        if mask & ~valid_mask:
            raise Error(f"keys is {mask:#x}, which has bits outside the valid key mask "
                        f"{valid_mask:#x}", key="keys")
        return mask

    def _tick_as_step(self, ticks: int, keys: Keys, timing: Json | None) -> list[Json]:
        if isinstance(ticks, (bool, np.bool_)):
            raise TypeError(f"ticks is {ticks}; expected an integer")
        mask = self.key_mask(keys)
        step = {"tick": ticks,
                "keys": [name for bit, name in enumerate(self.key_names) if mask >> bit & 1]}
        result = self.step(step if timing is None else {**step, "timing": timing})
        return list(result.get("events", []))

    def step(self, step: Mapping[str, Any]) -> Json:
        """Runs one of a scene's steps, such as `{"add": {...}}`, and returns its result."""
        return _core.run_step(self, _to_json(step))

    @property
    def steps(self) -> list[Json]:
        """The steps of the scene that it was loaded from. A copy has none."""
        return list(json.loads(self._get_source() or "{}").get("steps", []))

    def run(self, steps: Iterable[Mapping[str, Any]] | None = None) -> list[Json]:
        """Runs `steps`, by default its scene's, and returns their results."""
        return [self.step(step) for step in (self.steps if steps is None else steps)]

    def explain(self, keys: Keys = ()) -> list[Stage]:
        """Runs one tick with `keys` held, and returns a description of each stage."""
        return [Stage(name, slot if slot >= 0 else None, sentence, routine, address, dict(values))
                for name, slot, sentence, routine, address, values
                in _core.explain_tick(self, self.key_mask(keys))]

    def _read_array(self, path: str) -> NDArray[np.int64]:
        array: NDArray[np.int64] = _fields.read_array((self,), path)[0]
        return array

    def view(self, path: str) -> NDArray[Any]:
        """Returns a read-only array over the state itself, which changes as the world does."""
        return _fields.create_view(self, path)

    def __setitem__(self, path: str, value: object) -> None:
        (number, i, row_count, j, column_count), shape = _fields.select_elements(self._form, path)
        if not shape:
            self.step({"set": {path: value}})
            return
        values = np.broadcast_to(np.asarray(value, object), shape).reshape(row_count, column_count)
        self.step({"set": {_fields.format_path(self._form, number, i + row, j + column): element
                           for (row, column), element in np.ndenumerate(values)}})

    def to_scene(self) -> Json:
        """Returns the state as a scene with no steps, which continues exactly."""
        return dict(json.loads(self._write_scene(False)))

    def _encode_run(self, is_indented: bool) -> bytes:
        if not self._is_recorded:
            raise Error("this world was loaded with record=False, so it has no run",
                        code="invalid_state")
        return self._export_run(is_indented)

    def to_run(self) -> Json:
        """Returns the scene that it was loaded from, with all later ticks and steps appended."""
        return dict(json.loads(self._encode_run(False)))

    def save(self, path: Path) -> None:
        """Writes `to_scene()` to `path`. Raises Error if that is a file of another kind."""
        _core.write_output(os.fsencode(path), _core.OUTPUT_SCENE, self._write_scene(True).encode())

    def save_game(self, path: Path) -> None:
        """Writes `saved_game()` to `path`, which may be an entry of a disc: "saves.ssd:NAME"."""
        self._save_game(os.fsencode(path))

    def save_run(self, path: Path) -> None:
        """Writes `to_run()` to `path`, which `beebworld run` and the sandbox replay."""
        _core.write_output(os.fsencode(path), _core.OUTPUT_SCENE, self._encode_run(True))

    def screen(self) -> NDArray[np.uint8]:
        """Returns what the player sees, 256 pixels wide, as rows of red, green and blue."""
        height = 256 if self.form == "exile-physics" else 0
        return _picture.Picture(*_core.draw_pixels(
            self, False, 0, -1, (256, height), _picture.AUTOMATIC_CENTRE, 0)).rgb()

    def picture(self, *, overlays: Iterable[str] = (), width: int | None = None,
                height: int | None = None) -> _picture.Picture:
        """Draws what the player sees. Exile's physics alone has no screen, and gives its map."""
        return _picture.draw_picture(self, False, overlays, None, (width, height), None, None)

    def map(self, *, overlays: Iterable[str] = ("names", "dim"), width: int | None = None,
            height: int | None = None, centre: tuple[float, float] | None = None,
            zoom: float | None = None, follow: int | None = None) -> _picture.Picture:
        """Draws Exile's caves from the side, or Elite's bubble from above.

        `centre` is in tiles, `zoom` is pixels per tile and `follow` is a slot. Omitted values
        are chosen so that the objects fit.
        """
        return _picture.draw_picture(self, True, overlays, follow, (width, height), centre, zoom)

    def _repr_png_(self) -> bytes:
        return self.picture(width=512).png()

    def __repr__(self) -> str:
        return f"<World: {self.form} on {self.fingerprint} data, at tick {self.ticks}>"

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def _get_data_games(self) -> Games:
        """Returns games that hold this world's data, which may come from an emulator's state."""
        games: Games = self._games
        return open_cached_games(None, False, self._source_file) if self._source_file else games

    def __reduce__(self) -> tuple[object, ...]:
        run = self._export_run(False) if self._is_recorded else None
        return _unpickle_world, (self._write_scene(False), self._get_data_games(), self.ticks, run)


def _unpickle_world(scene: str, games: Games, ticks: int, run: bytes | None) -> World:
    world = World(b"pickle", scene.encode(), games, run is not None)
    world._restore_history(ticks, run)
    return world


def load(scene: Path | Mapping[str, Any] | bytes, games: Games | Path | None = None, *,
         record: bool = True, headless: bool | None = None) -> World:
    """Returns the world before a scene's steps.

    `scene` is a built-in scene's name, a path, a dict, or the bytes of a file. `games` must hold
    the scene's game. By default it is BEEBWORLD_GAME, or the built-in data if that lacks the game.
    `record` keeps the run for `to_run`, at 8 bytes per change of keys. `headless` overrides
    the scene's.
    """
    world = _open_world(scene, games, record)
    if headless is not None:
        world.headless = headless
    return world


def _open_world(scene: Path | Mapping[str, Any] | bytes, games: Games | Path | None,
                record: bool) -> World:
    game_set = resolve_games(games)
    name, contents = b"scene", None
    if isinstance(scene, (str, os.PathLike)):
        name = os.fsencode(scene)
    elif isinstance(scene, Mapping):
        contents = _to_json(scene).encode()
    else:
        contents = bytes(memoryview(scene))
    try:
        world = World(name, contents, game_set, record)
    except Error as error:
        if games is not None or error.code != "built_in_data_required":
            raise
        # The scene names the built-in data, and the caller has asked for no game.
        return World(name, contents, BUILT_IN_DATA, record)
    if world.fingerprint in ("built-in", *(entry.fingerprint for entry in game_set)):
        return world
    if contents is None:
        path = name if os.path.exists(name) else name.rpartition(b":")[0]
        if not os.path.isfile(path):  # a built-in scene with its own level
            return world
        contents = pathlib.Path(os.fsdecode(path)).read_bytes()
    world._source_file = name, contents
    return world


def reload_state(world: World) -> World:
    """Returns a world with the state of `world`, whose run and tick count start from there."""
    return World(b"scene", world._write_scene(False).encode(), world._get_data_games(), True)


def play_exile(games: Games | Path | None = None) -> World:
    """Loads the most faithful start that `games` allows: "as-booted", "new-game" or "jetpack"."""
    games = resolve_games(games)
    if not any(entry.world == "exile" and not entry.is_scene for entry in games):
        return load("jetpack", games)
    try:
        return load("as-booted", games)
    except Error as error:
        if error.code != "game_incomplete":  # only a disc has the loader
            raise
        return load("new-game", games)
