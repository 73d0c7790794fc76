"""The package's exception."""

# The library's messages do not mention any client, so the advice for Python is added here.
_HINTS = {
    "game_required": "Pass your copy of the game as games=beebworld.open_games(FILE).",
    "game_incomplete": "Pass all of the game's files to beebworld.open_games().",
    "game_mismatch": "Pass the copy that the state was made on as games=.",
    "game_as_scene": "Pass a game as games=, with a scene: load(\"new-game\", games=FILE).",
    "built_in_data_required": "Pass games=beebworld.BUILT_IN_DATA.",
    "edition_required": "Choose one with games=beebworld.open_games(..., edition=NAME).",
    "level_required": "Pass the map among the files of games=beebworld.open_games(...).",
    "unknown_type": "`beebworld types` lists the types.",
    "unknown_field": "world.fields lists the fields.",
}


class Error(Exception):
    """Invalid input, or a failure to read or write a file.

    Act on `code`, such as "game_required", never on the message. `path`, `line`, `column` and `key`
    locate the cause, and are None where they do not apply. Lines and columns count from 1.
    """

    __module__ = "beebworld"

    def __init__(self, message: str, *, code: str = "invalid_argument", path: str | None = None,
                 line: int | None = None, column: int | None = None,
                 key: str | None = None) -> None:
        super().__init__(message)
        self.code, self.path, self.line, self.column, self.key = code, path, line, column, key


def create_error(message: str, code: str, path: str, line: int, column: int, key: str) -> Error:
    """Converts the members of a bw_error. The extension calls this."""
    error = Error(message, code=code, path=path or None, line=line or None, column=column or None,
                  key=key or None)
    if code in _HINTS:
        error.add_note(_HINTS[code])
    return error
