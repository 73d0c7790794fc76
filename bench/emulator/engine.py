"""Times the engine on the segments that beebjit has run, through the library and `batch`."""
import ctypes
import json
import os
import subprocess
import time
from contextlib import ExitStack
from itertools import cycle
from typing import Any, NamedTuple

from beebworld import Error, World
from machine import get_cpu_ns
from workloads import Fields

BATCH_TICKS = 2500  # at least, in a scene


class Segment(NamedTuple):
    start: World
    changed_fields: Fields
    keys: list[str]
    passes: int
    beebjit_ns: int
    end: World


class NativeSegment(ctypes.Structure):
    _fields_ = [("scene", ctypes.c_char_p), ("keys", ctypes.c_uint32), ("ticks", ctypes.c_uint32)]


class Engine(ExitStack):
    """A context manager, which ends the `batch` process on exit."""

    def __init__(self, command: str, library: str, disc: str) -> None:
        super().__init__()
        self.disc, self.library = disc, ctypes.CDLL(library)
        self.library.run_segments.restype = ctypes.c_int64
        self.batch = self.enter_context(subprocess.Popen(
            [command, "batch", "--game", disc], text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))

    def time_segments(self, segments: list[Segment]) -> dict[str, float]:
        """Returns the nanoseconds of a tick through each interface."""
        times = {"the library": self.time_library(segments, {})}
        if segments[0].start.form == "exile-game":
            times["the library, headless"] = self.time_library(segments, {"headless": True})
            times["batch"] = self.time_batch(segments, {})
            times["batch, headless"] = self.time_batch(segments, {"headless": True})
        return times

    def time_library(self, segments: list[Segment], scene_keys: dict[str, Any]) -> float:
        native_segments = (NativeSegment * len(segments))(*(
            NativeSegment(json.dumps(segment.start.to_scene() | scene_keys).encode(),
                          segment.start.key_mask(segment.keys), segment.passes)
            for segment in segments))
        cpu_ns = int(self.library.run_segments(os.fsencode(self.disc), native_segments,
                                               ctypes.c_size_t(len(segments))))
        return cpu_ns / sum(segment.passes for segment in segments)

    def time_batch(self, segments: list[Segment], scene_keys: dict[str, Any]) -> float:
        """Times one scene whose steps are `segments`. It diverges from beebjit after the first."""
        steps: list[object] = []
        tick_count, segment_source = 0, cycle(segments)
        while tick_count < BATCH_TICKS:
            segment = next(segment_source)
            steps += [{"set": segment.changed_fields}] if steps and segment.changed_fields else []
            steps += [{"tick": segment.passes, "keys": segment.keys}]
            tick_count += segment.passes
        assert self.batch.stdin and self.batch.stdout
        before = get_cpu_ns(self.batch.pid)
        scene = segments[0].start.to_scene() | scene_keys | {"steps": steps}
        print(json.dumps(scene), file=self.batch.stdin, flush=True)
        if "results" not in (result := json.loads(self.batch.stdout.readline())):
            raise Error(f"batch returned {result}")
        time.sleep(0.02)
        return (get_cpu_ns(self.batch.pid) - before) / tick_count
