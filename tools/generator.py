"""What the generators of built-in data share.

With no argument, a generator writes its C file. With --check it writes nothing, and fails if the
file is out of date.
"""
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def strip_whitespace(source: str) -> str:
    """clang-format may change only white space."""
    return "".join(source.split())


def write_or_check(target: Path, source_text: Callable[[], str]) -> None:
    tool, arguments = f"tools/{Path(sys.argv[0]).name}", sys.argv[1:]
    if arguments not in ([], ["--check"]):
        print(f"usage: {tool} [--check]", file=sys.stderr)
        sys.exit(2)
    text = f"/* Written by {tool}: do not edit. */\n{source_text()}"
    if not arguments:
        target.write_text(text)
    elif not target.is_file() or strip_whitespace(target.read_text()) != strip_whitespace(text):
        sys.exit(f"{target.relative_to(ROOT)} is out of date: run {tool}")
