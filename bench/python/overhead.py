"""Python's rate relative to C's, on the same worlds and keys. The argument is baseline.c, built."""
import ctypes
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import beebworld

ROUNDS, TICKS_PER_KEY_CHANGE, BATCH_SIZE = 21, 8, 256
Keys = NDArray[np.uint32]
Workload = Callable[[], object]


class NativeBaseline:
    def __init__(self, scene: str, keys: Keys) -> None:
        self.library = ctypes.CDLL(sys.argv[1])
        self.library.baseline_open.restype = ctypes.c_void_p
        self.library.baseline_get_hash.restype = ctypes.c_uint64
        self.handle = ctypes.c_void_p(
            self.library.baseline_open(scene.encode(), ctypes.c_size_t(keys.shape[1])))
        self.keys = keys
        self.values = np.zeros(keys.shape, np.int64)

    def reset_worlds(self) -> None:
        self.library.baseline_reset(self.handle)

    def run_ticks(self) -> None:
        self.library.baseline_run(self.handle, self.keys.ctypes, ctypes.c_size_t(len(self.keys)),
                                  self.values.ctypes)

    def get_hash(self, index: int) -> int:
        return int(self.library.baseline_get_hash(self.handle, ctypes.c_size_t(index)))


def make_single_workload(batch: beebworld.Batch, keys: Keys, path: str) -> Workload:
    world = batch[0]
    key_lists = [[name for bit, name in enumerate(world.key_names) if mask >> bit & 1]
                 for mask in keys[:, 0].tolist()]

    def run_workload() -> object:
        values = []
        for names in key_lists:
            world.tick(1, keys=names)
            values.append(world[path])
        return values
    return run_workload


def make_batch_workload(batch: beebworld.Batch, keys: Keys, path: str) -> Workload:
    def run_workload() -> object:
        values = []
        for masks in keys:
            batch.tick(1, masks)
            values.append(batch[path])
        return values
    return run_workload


def time_workload(run_workload: Workload) -> tuple[int, object]:
    start = time.thread_time_ns()
    result = run_workload()
    return time.thread_time_ns() - start, result


def run_benchmark(scene: str, path: str, count: int, ticks: int, target_percent: int) -> None:
    start = beebworld.load(scene, games=GAMES)
    rng = np.random.default_rng(1)
    keys = rng.integers(0, 16, (ticks // TICKS_PER_KEY_CHANGE, count), np.uint32)
    keys = keys.repeat(TICKS_PER_KEY_CHANGE, 0)
    baseline, batch = NativeBaseline(scene, keys), beebworld.Batch(start, count, threads=1)
    run_workload = (make_single_workload if count == 1 else make_batch_workload)(batch, keys, path)
    times = []
    for _ in range(ROUNDS):
        baseline.reset_worlds()
        c_ns = time_workload(baseline.run_ticks)[0]
        for world in batch:
            world.restore(start)
        python_ns, values = time_workload(run_workload)
        times.append((c_ns, python_ns))
        if (batch.over.any()
                or not np.array_equal(np.ravel(np.array(values)), baseline.values.ravel())
                or any(world.hash() != baseline.get_hash(i) for i, world in enumerate(batch))):
            sys.exit(f"bench: {scene} ended early or differs from C, so timing is invalid")
    low, median, high = statistics.quantiles(100 * c / python for c, python in times)
    c_ns, python_ns = np.median(times, axis=0) / keys.size
    label = f"{scene}, " + ("one world" if count == 1 else f"a batch of {count}")
    print(f"  {label:32} C {c_ns:6.0f} ns, Python {python_ns:6.0f} ns: "
          f"{median:3.0f}% ({low:.0f} to {high:.0f}), aim {target_percent}%", flush=True)


if __name__ == "__main__":
    GAMES = beebworld.open_games()
    exile = "new-game" if any(entry.world == "exile" for entry in GAMES) else "jetpack"
    print("\nPython's share of C's rate, for each tick and one field read")
    for name, field in ((exile, "objects[0].x"), ("pirate-ambush", "player.energy")):
        run_benchmark(name, field, 1, 2000 if name == exile else 200, 50)
        run_benchmark(name, field, BATCH_SIZE, 48, 90)
