"""Usage: footprint.py IMAGE ENTRY [FLASH RAM]

Prints the flash and RAM that a Cortex-M0 image takes, and fails if it passes the limits. The stack
is a bound: the deepest chain of calls, with the compiler's size for each frame, from the .su
files beside the image. A call through a pointer may go to any function that is not called by name,
and if that makes a loop there is no bound.
"""

import collections
import math
import pathlib
import re
import subprocess
import sys


def run_command(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read_frames(directory: pathlib.Path) -> dict[str, int]:
    frames: dict[str, int] = collections.defaultdict(int)
    for path in directory.glob("*.su"):
        for line in path.read_text().splitlines():
            location, size, _ = line.split("\t")
            name = location.split(":")[-1]
            frames[name] = max(frames[name], int(size))
    return frames


def read_calls(image: str, entry: str) -> tuple[int, dict[int, str], dict[int, set[int]]]:
    """The entry's address, and by address each function's name and the functions that it calls."""
    names: dict[int, str] = {}
    calls: dict[int, set[int]] = {}
    indirect: set[int] = set()
    for line in run_command("llvm-objdump-22", "-d", "--no-show-raw-insn", image).splitlines():
        if label := re.match(r"([0-9a-f]+) <([^$].*)>:", line):
            caller = int(label[1], 16)
            names[caller], calls[caller] = label[2], set()
        elif call := re.search(r"\tbl?\t0x([0-9a-f]+) <[^+$]*>", line):
            calls[caller].add(int(call[1], 16))
        elif "\tblx\t" in line:
            indirect.add(caller)
    start = next(address for address, name in names.items() if name == entry)
    pointed_to = set(names) - set().union(*calls.values()) - {start}
    for caller in indirect:
        calls[caller] |= pointed_to
    return start, names, calls


def compute_max_stack(image: str, entry: str) -> float:
    frames = read_frames(pathlib.Path(image).parent)
    start, names, calls = read_calls(image, entry)
    depths: dict[int, float] = {}

    def compute_depth(function: int) -> float:
        if function not in depths:
            depths[function] = math.inf  # the result for a recursive call
            callee_depths = [compute_depth(callee) for callee in calls[function]]
            depths[function] = frames[names[function]] + max(callee_depths, default=0)
        return depths[function]

    return compute_depth(start)


def main(image: str, entry: str, *limits: str) -> None:
    code, data, zeroed = map(int, run_command("llvm-size-22", image).splitlines()[1].split()[:3])
    flash, ram = code + data, data + zeroed
    stack = compute_max_stack(image, entry)
    bound = "unbounded" if stack == math.inf else stack
    print(f"{entry:18} flash {flash:6}  static RAM {ram:6}  stack {bound}")
    if limits and (flash > int(limits[0]) or ram + stack > int(limits[1])):
        sys.exit(f"{entry} may take {limits[0]} bytes of flash, and {limits[1]} of RAM and stack")


main(*sys.argv[1:])
