#!/usr/bin/env python3
"""Draws the manual's pictures again. The title of each is the command that makes it.

Usage: tools/draw_pictures.py BEEBWORLD [DIRECTORY]
DIRECTORY replaces docs/ as the output directory.
"""
import os
import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
PICTURE = re.compile(r'\]\((\S+\.png) "beebworld ([^"]+)"\)')


def draw_picture(command: Path, arguments: list[str], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A copy of a game would put its art in the pictures.
    environment = {**os.environ, "BEEBWORLD_GAME": ""}
    result = subprocess.run([str(command), *arguments, "--png", str(path)], cwd=DOCS,
                            env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{path.name}: {result.stderr}")


def main(command: str, output_directory: str = str(DOCS)) -> None:
    for page in sorted(DOCS.glob("*.md")):
        for name, arguments in PICTURE.findall(page.read_text(encoding="utf-8")):
            draw_picture(Path(command).resolve(), arguments.split(),
                         Path(output_directory).resolve() / name)
            print(name)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
