"""Exports a run of keys as a capture, which the emulator beebjit replays to the same state.

    python3 -m beebworld.export route.json --game Exile.ssd --beebjit ./beebjit --out route.cap

From a program, use `export_run`.
"""
from ._export import Export, export_run

__all__ = ["Export", "export_run"]
