#!/usr/bin/env python3
"""Adds one to a seeded sample of the engines' constants, one at a time, and lists those that the
tests miss. It works on a copy of the tree, and needs no game."""
import argparse
import hashlib
import os
import random
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Literal

ROOT = Path(__file__).resolve().parent.parent
JOBS = str(os.cpu_count())
TEST_SECONDS = "300"  # a changed constant may make a loop endless
# All but the last are matched only so that the digits in them are skipped. The size of a
# declared array and the 0 of an empty `{0}` are not constants of a game.
TOKEN = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
                   r"""|\{0\}|\b(?!return|else)\w+ \*?\w+(?:\[[^]]*\])+|[A-Za-z_]\w*"""
                   r"""|(?P<number>0[xX][0-9a-fA-F]+|\d+)""", re.DOTALL)

Result = Literal["caught", "missed", "no mutant"]


@dataclass(frozen=True)
class Constant:
    path: Path  # from the root
    start: int
    end: int

    def increment_in(self, source: str) -> str:
        literal = source[self.start:self.end]
        value = int(literal, 0) + 1
        changed = hex(value) if literal.lower().startswith("0x") else str(value)
        return source[:self.start] + changed + source[self.end:]

    def describe(self, source: str) -> str:
        line = source.count("\n", 0, self.start)
        column = self.start - source.rfind("\n", 0, self.start)
        return (f"{self.path}:{line + 1}:{column}: {source[self.start:self.end]} in "
                f"{source.splitlines()[line].strip()}")


def find_constants(tree: Path) -> Iterator[Constant]:
    for path in sorted([*tree.glob("src/core/exile/**/*.[ch]"),
                        *tree.glob("src/core/elite/**/*.[ch]")]):
        source = path.read_text()
        if source.startswith("/* Written by tools/"):  # generated art, map and ships
            continue
        for token in TOKEN.finditer(source):
            if token["number"]:
                yield Constant(path.relative_to(tree), *token.span())


class Workspace:
    """The tree and its build, in a separate directory."""

    def __init__(self, directory: Path) -> None:
        self.tree, self.build = directory / "tree", directory / "build"
        shutil.rmtree(self.tree, ignore_errors=True)
        tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
        for name in tracked.rstrip("\0").split("\0"):
            (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.tree / name)
        if not (self.run_command("cmake", "-S", self.tree, "-B", self.build) and self.compile()
                and self.run_tests()):
            sys.exit("mutants: the tests must pass before anything is changed; run `make test`")
        self.original_hash = self.hash_library()
        self.programs = [path.stem for path in self.tree.glob("tests/**/test_*.c")]

    @staticmethod
    def run_command(*command: str | Path) -> bool:
        environment = {**os.environ, "BEEBWORLD_GAME": ""}
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    def compile(self, target: str = "all") -> bool:
        return self.run_command("cmake", "--build", self.build, "--parallel", JOBS,
                                "--target", target)

    def run_tests(self, *filters: str) -> bool:
        return self.run_command("ctest", "--test-dir", self.build, "--parallel", JOBS,
                                "--stop-on-failure", "--timeout", TEST_SECONDS, *filters)

    def hash_library(self) -> bytes:
        return hashlib.sha256((self.build / "libbeebworld.so").read_bytes()).digest()

    def has_failing_test(self, world: str) -> bool:
        """Links and runs one program at a time, the last to fail first: far quicker than all."""
        for name in [name for name in self.programs if world in name]:
            if not (self.compile(name) and self.run_tests("-R", f"^{name}$")):
                self.programs.sort(key=lambda other: other != name)
                return True
        return False

    def test_mutant(self, constant: Constant) -> Result:
        path = self.tree / constant.path
        source = path.read_text()
        path.write_text(constant.increment_in(source))
        try:
            if not self.compile("beebworld_shared") or self.hash_library() == self.original_hash:
                return "no mutant"
            world = constant.path.parts[2]
            if self.has_failing_test(world):
                return "caught"
            passes = self.compile() and self.run_tests("-E", f"^test_.*{world}")
            return "missed" if passes else "caught"
        finally:
            path.write_text(source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="where to make the copy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=50, help="how many constants to change")
    options = parser.parse_args()

    workspace = Workspace(options.directory.resolve())
    sample = list(find_constants(workspace.tree))
    random.Random(options.seed).shuffle(sample)
    results: list[Result] = []
    for constant in sample:
        results.append(workspace.test_mutant(constant))
        location = constant.describe((workspace.tree / constant.path).read_text())
        print(f"{results[-1]:>9}  {location}", flush=True)
        if results.count("caught") + results.count("missed") == options.count:
            break
    caught, missed = results.count("caught"), results.count("missed")
    print(f"{caught} of {caught + missed} caught, from {len(sample)} constants. "
          f"{results.count('no mutant')} more did not compile, or gave the same machine code.")


if __name__ == "__main__":
    main()
