"""beebjit under its debugger, with keys that are pressed at breakpoints and logged as a capture."""
import contextlib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from .. import Error
from ..recorder import capture
from ..recorder.beebjit import (MEMORY_DUMPED, MEMORY_SIZE, STATUS_PATTERN, Emulator, Probe,
                                ProbeHit)

CYCLES_PER_FRAME = 40_000
CYCLE_PATTERN = re.compile(rb"\[ticks=(\d+)\]")
END_OF_REPLY = "eval 4242"
# The end of a replay also ends beebjit's fast mode, so a change that is never reached follows it.
UNREACHED_CHANGE = capture.make_change(1 << 60, set(), set())
MAX_START_ATTEMPTS = 5


class Machine(Emulator):
    """Replays `changes` from power-on. Later calls of `set_keys` append to them."""

    def __init__(self, program: Path, options: Sequence[str], capture_path: Path,
                 changes: Iterable[capture.KeyChange]) -> None:
        self.changes = list(changes)
        capture_path.write_bytes(capture.encode_capture([*self.changes, UNREACHED_CHANGE]))
        super().__init__(program, [*options, "-replay", str(capture_path),
                                   "-opt", "debug:print-ticks", "-commands", END_OF_REPLY])
        self.cycle = 0
        self.held_keys: set[int] = set()
        for change in self.changes:
            self.held_keys ^= set(change.keys) - {capture.UNMAPPED_KEY}
        self.probes: dict[bytes, Probe] = {}
        self.hits: list[ProbeHit] = []  # since the caller last cleared it
        try:
            self.read_reply()
        except BaseException:
            self.close()
            raise

    def read_reply(self) -> list[bytes]:
        """Returns the lines that precede the next result of END_OF_REPLY, and updates `cycle`."""
        assert self.process.stdout
        lines: list[bytes] = []
        for line in self.process.stdout:
            if MEMORY_DUMPED in line:
                return lines
            if cycle := CYCLE_PATTERN.search(line):
                self.cycle = int(cycle[1])
            lines.append(line)
        output = b"".join(lines[-3:]).decode(errors="replace").strip()
        raise Error(f"{self.program} exited with the output: {output}", code="io")

    def add_probes(self, probes: Iterable[Probe]) -> None:
        """The machine stops at those of `probes` that dump memory. This needs -debug."""
        for probe in probes:
            self.probes[b"%04X" % probe.address] = probe
            condition = f" expr '{probe.condition}'" if probe.condition else ""
            self.send_command(f"b {probe.address:x}{condition}"
                              + ("" if probe.dump_size else " nostop"))

    def read_memory(self, size: int) -> bytearray:
        self.send_command(f"savemem '{self.dump_path}' 0 {size:x};{END_OF_REPLY}")
        self.read_reply()
        return bytearray(self.dump_path.read_bytes().ljust(MEMORY_SIZE, b"\0"))

    def run_until(self, cycle: int) -> ProbeHit | None:
        """Returns the next hit of a probe with a dump, or None on reaching `cycle`."""
        while self.cycle < cycle:
            self.send_command(f"breakat {cycle};c;{END_OF_REPLY}")
            is_at_breakpoint = False
            for line in self.read_reply():
                is_at_breakpoint |= b"breakpoint " in line
                status = STATUS_PATTERN.search(line)
                # An interrupt at a probe is reported there too, before the instruction.
                if not status or status[2] == b"IRQ" or status[1] not in self.probes:
                    continue
                probe = self.probes[status[1]]
                if probe.dump_size and not is_at_breakpoint:
                    continue  # `cycle` was reached at a probe whose condition is false
                memory = self.read_memory(probe.dump_size) if probe.dump_size else bytearray()
                a, x, operand = (int(value or b"0", 16) for value in status.groups()[2:])
                self.hits.append(ProbeHit(probe.name, a, x, operand, memory))
                if probe.dump_size:
                    return self.hits[-1]
        return None

    def run_for(self, cycle_count: int) -> None:
        end_cycle = self.cycle + cycle_count
        while self.run_until(end_cycle):
            pass

    def set_keys(self, keys: set[int]) -> None:
        """Holds exactly `keys` from the current cycle."""
        changed_keys = sorted(keys ^ self.held_keys)
        for index in range(0, len(changed_keys), capture.MAX_KEYS):
            group = set(changed_keys[index:index + capture.MAX_KEYS])
            self.log_change(self.held_keys & group, keys & group)
            self.send_command(";".join(f"key{'down' if key in keys else 'up'} {key}"
                                       for key in sorted(group)))
        self.held_keys = set(keys)

    def log_change(self, before: set[int], after: set[int]) -> None:
        """A capture's cycles must increase, so a second change in one cycle is a cycle late."""
        cycle = max(self.cycle, self.changes[-1].cycle + 1 if self.changes else 1)
        self.changes.append(capture.make_change(cycle, before, after))


def launch_machine(program: Path, options: Sequence[str], capture_path: Path,
                   changes: Sequence[capture.KeyChange]) -> Machine:
    """beebjit exits at once if its randomly placed heap overlaps the fixed address of its JIT,
    which happens in about one start in sixty. So a failed start is repeated."""
    for _ in range(MAX_START_ATTEMPTS - 1):
        with contextlib.suppress(Error):
            return Machine(program, options, capture_path, changes)
    return Machine(program, options, capture_path, changes)
