"""Usage: scaling.py BEEBWORLD

Measures the command as its input grows tenfold, and as `batch` is given a second thread. The latter
uses wall-clock time, so it needs an idle machine.
"""

import json
import pathlib
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

COMMAND = sys.argv[1]
SCENES = pathlib.Path(__file__).parent.parent / "scenes"
ROUNDS = {"cpu": 3, "clock": 9}
TWO_PROCESSES = "twice at once"


class Measurement(NamedTuple):
    clock: float
    cpu: float
    megabytes: float


def measure_command(arguments: Sequence[object]) -> Measurement:
    """Uses GNU time, because a direct child would inherit this process's peak memory."""
    argv = [COMMAND, *(str(argument) for argument in arguments if argument != TWO_PROCESSES)]
    if TWO_PROCESSES in arguments:
        argv = ["sh", "-c", '"$@" & "$@" && wait $!', "sh", *argv]
    result = subprocess.run(
        ["/usr/bin/time", "-f", "%e %U %S %M", *argv],
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    clock, user, system, kilobytes = map(float, result.stderr.split()[-4:])
    return Measurement(clock, user + system, kilobytes / 1024)


def compare_commands(title: str, fast_arguments: Sequence[object],
                     slow_arguments: Sequence[object], timer: str) -> None:
    """Runs the two commands alternately, and prints the medians and the range of the ratio."""
    pairs = [(measure_command(fast_arguments), measure_command(slow_arguments))
             for _ in range(ROUNDS[timer])]
    ratios = sorted(getattr(b, timer) / getattr(a, timer) for a, b in pairs)

    def get_medians(metric: str) -> list[float]:
        return [statistics.median(getattr(measurement, metric) for measurement in measurements)
                for measurements in zip(*pairs)]

    print(title)
    print("  {:.2f} s and {:.2f} s".format(*get_medians(timer)), f"({timer}):", end=" ")
    print(f"{statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f});", end=" ")
    print("{:.1f} MB and {:.1f} MB".format(*get_medians("megabytes")), flush=True)


def write_batch(directory: str, count: int, ticks: int) -> pathlib.Path:
    scene = json.loads((SCENES / "bench-cavern.json").read_text())
    path = pathlib.Path(directory) / f"{count}-{ticks}.jsonl"
    with path.open("w") as file:
        for index in range(count):
            scene["random"] = list(index.to_bytes(4, "little"))
            scene["steps"] = [{"tick": ticks}]
            print(json.dumps(scene), file=file)
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        for count, ticks in ((10_000, 10), (2_000, 500)):
            jobs = ("batch", write_batch(directory, count, ticks), "--jobs")
            title = f"batch, --jobs 2 and --jobs 1, {count:,} scenes of {ticks} ticks"
            compare_commands(title, (*jobs, 2), (*jobs, 1), "clock")
            half_arguments = ("batch", write_batch(directory, count // 2, ticks), TWO_PROCESSES)
            compare_commands("  upper bound: two processes instead", half_arguments,
                             (*jobs, 1), "clock")
        small, large = (("batch", write_batch(directory, n, 10)) for n in (10_000, 100_000))
        compare_commands("batch, 10,000 and 100,000 scenes of 10 ticks", small, large, "cpu")
    for name in ("bench-cavern", "full-bubble"):
        run = ("run", name, "--trace", "none", "--ticks")
        compare_commands(f"{name}, 1 and 10 million ticks", (*run, 10**6), (*run, 10**7), "cpu")


main()
