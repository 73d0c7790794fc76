"""Usage: command_features.py BEEBWORLD [TEXT]

Times each feature of the command, or those whose names contain TEXT. Each file in BEEBWORLD_GAME is
opened once. The other rows use only its Exile, if any, since opening a game adds to every command.
"""

import functools
import json
import os
import pathlib
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any, NamedTuple

from feature_table import GROWTH, Cost, print_header, print_row, print_skipped

COMMAND = os.path.abspath(sys.argv[1])
SCENES = pathlib.Path(__file__).resolve().parents[2] / "scenes"
GAME_FILES = [os.path.abspath(path)
              for path in os.environ.get("BEEBWORLD_GAME", "").split(os.pathsep) if path]
MAX_ROUNDS, MAX_REPEATED_SECONDS = 3, 0.1
DIFFERENT = GOAL_NOT_MET = 1


class Feature(NamedTuple):
    """In a command line, {n} is the size, and @NAME is the file that INPUTS[NAME] writes for it."""
    name: str
    command_line: str
    baseline_name: str
    baseline_line: str
    size: int
    aim: float = 0
    status: int = 0
    program: str = ""  # that it needs


def run_command(command_line: str, size: int, status: int = 0) -> bytes:
    result = subprocess.run([COMMAND, *expand_arguments(command_line, size)], capture_output=True)
    if result.returncode != status:
        sys.exit(f"bench: `{command_line}` gave status {result.returncode}; expected {status}\n"
                 + result.stderr.decode())
    return result.stdout


def make_scene(name: str, steps: list[Any], **keys: object) -> bytes:
    scene = json.loads((SCENES / f"{name}.json").read_text())
    return json.dumps(scene | keys | {"steps": steps}).encode() + b"\n"


@functools.cache
def find_exile_file() -> str:
    """Returns the first of GAME_FILES that has Exile, or an empty string."""
    return next((path for path in GAME_FILES
                 if subprocess.run([COMMAND, "run", "new-game", "--ticks", "0", "--game", path],
                                   capture_output=True).returncode == 0), "")


def make_exile_game(ticks: int, **keys: object) -> bytes:
    rng = random.Random(1)
    steps = [{"tick": 10, "keys": rng.sample(["left", "right", "up", "down"], 1)}
             for _ in range(ticks // 10)]
    return make_scene("new-game" if find_exile_file() else "adventure", steps, **keys)


def make_paint_scene(count: int) -> bytes:
    steps = [{"paint": {"x": 100 + i % 64, "y": 60 + i // 64, "rows": ["2a"]}}
             for i in range(count)]
    return make_scene("boulder-shaft", [*steps, {"tick": 50}])


def make_wrong_answers(count: int) -> bytes:
    """Changes the output of every seventh case."""
    rows = run_command("vectors exile-random --format csv --cases {n}", count).splitlines()
    return b"".join(row + (b"1\n" if i % 7 == 1 else b"\n") for i, row in enumerate(rows))


def make_tiled_map(tile_count: int) -> bytes:
    run_command(f"level export --replace --out exported.tmj --region "
                f"0,64,{tile_count // 128},128", 0)
    return pathlib.Path("exported.tmj").read_bytes()


def make_saved_scene(ticks: int) -> bytes:
    return run_command("run @exile.json --save -", ticks)


def capture_output(command_line: str) -> Callable[[int], bytes]:
    return functools.partial(run_command, command_line)


INPUTS: dict[str, Callable[[int], bytes]] = {
    "exile.json": make_exile_game,
    "headless.json": lambda n: make_exile_game(n, headless=True),
    "cavern.json": lambda n: make_scene("bench-cavern", [{"tick": n}]),
    "calm.json": lambda n: make_scene("bench-cavern", [{"tick": n}], forces_off=["inertia"]),
    "bubble.json": lambda n: make_scene("full-bubble", [{"tick": n}]),
    "flight.json": lambda n: make_scene("hyperspace", [{"tick": n, "keys": ["slower"]}]),
    "paint.json": make_paint_scene,
    "cavern.csv": capture_output("run @cavern.json --trace csv"),
    "cavern.jsonl": capture_output("run @cavern.json --trace jsonl"),
    "calm.csv": capture_output("run @calm.json --trace csv"),
    "bubble.csv": capture_output("run @bubble.json --trace csv"),
    "creatures.jsonl": capture_output("vectors exile-creatures --cases {n}"),
    "creatures.csv": capture_output("vectors exile-creatures --format csv --cases {n}"),
    "flights.jsonl": capture_output("vectors elite-flight --cases {n}"),
    "random.csv": capture_output("vectors exile-random --format csv --cases {n}"),
    "wrong.csv": make_wrong_answers,
    "exile.jsonl": lambda n: make_exile_game(500) * (n // 500),
    "cavern-scenes.jsonl": lambda n: make_scene("bench-cavern", [{"tick": 10}]) * (n // 10),
    "saved.json": make_saved_scene,
    "level.tmj": make_tiled_map,
}


def run_scene(scene: str, options: str = "--trace none") -> str:
    return f"run @{scene}.json {options}"


def compare_with_ticks(name: str, scene: str, options: str, size: int,
                       program: str = "") -> Feature:
    return Feature(name, run_scene(scene, options), "run, with no trace", run_scene(scene), size,
                   program=program)


def compare_with_opening(name: str, command_line: str, size: int) -> Feature:
    return Feature(name, command_line, "opening a scene", "run adventure --ticks 0", size)


def compare_with_vectors(name: str, answers: str, vectors: str, options: str, size: int,
                         aim: float = 0, status: int = 0) -> Feature:
    return Feature(name, f"diff @{answers} @{vectors}", "vectors",
                   f"vectors {options} --cases {{n}}", size, aim, status)


CAVERN_CSV, BUBBLE_CSV = run_scene("cavern", "--trace csv"), run_scene("bubble", "--trace csv")
NO_TRACE = "--trace none "
FEATURES = [
    Feature("run, headless", run_scene("headless"), "run, with no trace", run_scene("exile"), 3000),
    compare_with_ticks("run --trace csv, Exile", "cavern", "--trace csv", 1000),
    compare_with_ticks("run --trace csv, Elite", "bubble", "--trace csv", 1000),
    compare_with_ticks("run --trace jsonl", "cavern", "--trace jsonl", 1000),
    Feature("run, the table, Exile", run_scene("cavern", ""), "CSV", CAVERN_CSV, 1000, 2),
    Feature("run, the table, Elite", run_scene("bubble", ""), "CSV", BUBBLE_CSV, 1000, 2),
    compare_with_ticks("run --fields all", "exile", "--trace csv --fields all", 10),
    compare_with_ticks("run --explain", "exile", NO_TRACE + "--explain", 200),
    compare_with_ticks("run --save", "exile", NO_TRACE + "--save out.json", 3000),
    compare_with_ticks("run --png, Exile", "exile", NO_TRACE + "--png out.png", 3000),
    compare_with_ticks("run --png --plot, Elite", "flight", NO_TRACE + "--plot z --png out.png",
                       3000),
    Feature("run --png, after paint steps", run_scene("paint", NO_TRACE + "--png out.png"),
            "run, with no trace", run_scene("paint"), 300),
    compare_with_ticks("run --gif, Exile's map", "exile", NO_TRACE + "--gif out.gif", 10),
    compare_with_ticks("run --gif, Elite's screen", "flight", NO_TRACE + "--screen --gif out.gif",
                       10),
    compare_with_ticks("run --wav, Exile", "exile", NO_TRACE + "--wav out.wav", 300),
    compare_with_ticks("run --wav, Elite", "flight", NO_TRACE + "--wav out.wav", 300),
    compare_with_ticks("run --video", "exile", NO_TRACE + "--screen --video out.mp4", 10, "ffmpeg"),
    Feature("batch, 500 ticks a scene", "batch @exile.jsonl", "run, with no trace",
            run_scene("exile"), 3000),
    Feature("batch, 10 ticks a scene", "batch @cavern-scenes.jsonl", "run, with no trace",
            run_scene("cavern"), 1000),
    Feature("diff, Exile's whole game with itself", "diff @exile.json @exile.json",
            "run, with no trace", run_scene("exile"), 3000, 10),
    Feature("diff, Elite's whole game with itself", "diff @flight.json @flight.json",
            "run, with no trace", run_scene("flight"), 3000, 10),
    Feature("diff, CSV with a scene, Exile", "diff @cavern.csv @cavern.json", "writing it",
            CAVERN_CSV, 1000, 3),
    Feature("diff, CSV with a scene, Elite", "diff @bubble.csv @bubble.json", "writing it",
            BUBBLE_CSV, 1000, 3),
    Feature("diff, JSON Lines with a scene", "diff @cavern.jsonl @cavern.json", "writing it",
            run_scene("cavern", "--trace jsonl"), 1000, 3),
    Feature("diff, two traces", "diff @cavern.csv @cavern.csv", "writing one", CAVERN_CSV, 1000),
    Feature("diff --tolerance --png", "diff @calm.csv @cavern.json --tolerance 8 --png out.png",
            "writing it", CAVERN_CSV, 1000, status=DIFFERENT),
    Feature("diff --each-tick", "diff @calm.csv @cavern.json --each-tick", "writing it",
            CAVERN_CSV, 100, status=DIFFERENT),
    compare_with_vectors("diff, exile-creatures answers", "creatures.jsonl", "creatures.jsonl",
                         "exile-creatures", 40, 2),
    compare_with_vectors("diff, the same as CSV", "creatures.csv", "creatures.csv",
                         "exile-creatures --format csv", 40),
    compare_with_vectors("diff, elite-flight answers", "flights.jsonl", "flights.jsonl",
                         "elite-flight", 20),
    compare_with_vectors("diff, a routine's answers", "random.csv", "random.csv",
                         "exile-random --format csv", 5000),
    compare_with_vectors("diff, a routine's wrong answers", "wrong.csv", "random.csv",
                         "exile-random --format csv", 5000, status=DIFFERENT),
    Feature("vectors exile-tick", "vectors exile-tick --cases {n}", "vectors, as CSV",
            "vectors exile-tick --format csv --cases {n}", 200),
    Feature("search, Exile", "search adventure --goal won --jobs 1 --out - --max-ticks {n}",
            "run, headless", run_scene("headless"), 10000, status=GOAL_NOT_MET),
    Feature("search, Elite",
            "search hyperspace --goal destroy=thargoid --jobs 1 --out - --max-ticks {n}",
            "run, with no trace", run_scene("flight"), 3000, status=GOAL_NOT_MET),
    compare_with_opening("map", "map --png out.png --zoom 8 --region 0,0,{n},256", 25),
    compare_with_opening("map, with every layer",
                         "map adventure --png out.png --zoom 8 --region 0,0,{n},256", 25),
    compare_with_opening("level export",
                         "level export --out out.tmj --region 0,0,{n},256", 25),
    compare_with_opening("run --level", "run jetpack --ticks 0 --level @level.tmj", 3200),
    compare_with_opening("run, from a saved scene", "run @saved.json --ticks 0", 10),
    compare_with_opening("inspect", "inspect @saved.json", 10),
    compare_with_opening("prepare", "prepare @paint.json", 300),
    compare_with_opening("types --fields", "types exile --fields", 1),
    *(Feature(f"info {os.path.basename(path)}"[:39], f"info @game{i}", "starting",
              "--version", 1) for i, path in enumerate(GAME_FILES) if os.path.isfile(path)),
]
INPUTS |= {f"game{i}": functools.partial(lambda path, _: pathlib.Path(path).read_bytes(), path)
           for i, path in enumerate(GAME_FILES)}


@functools.cache
def write_input(name: str, size: int) -> str:
    path = pathlib.Path(f"{size}-{name}")
    path.write_bytes(INPUTS[name](size))
    return str(path)


def expand_arguments(command_line: str, size: int) -> list[str]:
    return [write_input(word[1:], size) if word.startswith("@") else word.format(n=size)
            for word in command_line.split()]


def time_process(arguments: list[str], status: int) -> tuple[float, float]:
    """Returns its CPU time and its peak memory in MB. GNU time measures the latter, because a
    direct child would inherit this process's peak."""
    for output in pathlib.Path().glob("out*"):
        output.unlink()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(["/usr/bin/time", "-f", "%M", COMMAND, *arguments],
                                   stdout=subprocess.DEVNULL, stderr=errors)
        _, wait_status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        errors.seek(0)
        messages = errors.read().decode()
    if process.returncode != status or "the run ended" in messages:
        sys.exit(f"bench: `{' '.join(arguments)}` did not do its work; its status is "
                 f"{process.returncode}, and {status} is expected\n{messages}")
    return usage.ru_utime + usage.ru_stime, int(messages.split()[-1]) / 1024


def measure_feature(feature: Feature, size: int) -> tuple[Cost, float]:
    """Runs the feature and its baseline in turn. Returns their cost and the former's peak."""
    arguments = expand_arguments(feature.command_line, size)
    baseline_arguments = expand_arguments(feature.baseline_line, size)
    samples: list[tuple[float, float]] = []
    baseline_samples = []
    while len(samples) < MAX_ROUNDS and sum(time for time, _ in samples) < MAX_REPEATED_SECONDS:
        samples.append(time_process(arguments, feature.status))
        baseline_samples.append(time_process(baseline_arguments, 0)[0])
    seconds, megabytes = min(samples)
    return Cost(seconds, min(baseline_samples)), megabytes


def report_feature(feature: Feature) -> None:
    (small, small_peak), (large, large_peak) = (
        measure_feature(feature, size) for size in (feature.size, feature.size * GROWTH))
    print_row(feature.name, feature.baseline_name, small, large,
              f"{small_peak:.0f} to {large_peak:.0f}", feature.aim)


def main() -> None:
    os.environ.pop("BEEBWORLD_GAME", None)
    if find_exile_file():
        os.environ["BEEBWORLD_GAME"] = find_exile_file()
    print_header("The command", "peak MB")
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        for feature in FEATURES:
            if sys.argv[2:] and sys.argv[2] not in feature.name:
                continue
            if feature.program and not shutil.which(feature.program):
                print_skipped(feature.name, feature.program)
            else:
                report_feature(feature)


main()
