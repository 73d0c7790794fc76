"""beebjit at its fastest exact setting, where it compiles the game and has no breakpoints."""
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from beebworld import Error
from beebworld.recorder.beebjit import MEMORY_SIZE, Emulator

PROMPT = b"(6502db) "
JMP, IO_BASE = 0x4c, 0xfc00
POLL_CYCLES = TAP_CYCLES = 200_000
TRAMPOLINE = 0xc2f8  # in the system's font: the glyph of Delete, which is never displayed


def get_cpu_ns(pid: int) -> int:
    """Returns the CPU time of all threads of `pid`. The value lags unless the process is idle."""
    return sum(int((task / "schedstat").read_text().split()[0])
               for task in Path(f"/proc/{pid}/task").iterdir())


class Machine(Emulator):
    def __init__(self, program: Path, options: Sequence[str]) -> None:
        super().__init__(program, [*options, "-commands", "eval 4242"])
        self.held: set[int] = set()
        self.read_reply(b"(0x1092)\n" + PROMPT)

    def read_reply(self, end: bytes) -> str:
        assert self.process.stdout
        output = b""
        while not output.endswith(end):
            if not (chunk := os.read(self.process.stdout.fileno(), MEMORY_SIZE)):
                raise Error(f"{self.program} exited with the output: "
                            f"{output.decode('latin-1')[-200:]}")
            output += chunk
        return output.decode("latin-1")

    def query_debugger(self, line: str) -> str:
        self.send_command(line)
        return self.read_reply(PROMPT)

    def read_register(self, name: str) -> str:
        return str(re.findall(rf"\b{name}=(.*?)(?: \w+=|\])", self.query_debugger("r"))[0])

    def read_bytes(self, address: int, size: int) -> bytes:
        self.query_debugger(f"savemem {self.dump_path} {address:x} {size:x}")
        return self.dump_path.read_bytes()

    def read_memory(self) -> bytes:
        return self.read_bytes(0, IO_BASE).ljust(MEMORY_SIZE, b"\0")

    def write_bytes(self, address: int, values: Iterable[int]) -> None:
        self.query_debugger(f"writem {address:x} " + " ".join(f"{value:x}" for value in values))

    def hold_keys(self, keys: set[int]) -> None:
        for key in sorted(keys ^ self.held):
            self.query_debugger(f"{'keydown' if key in keys else 'keyup'} {key}")
        self.held = keys

    def tap_key(self, key: int) -> None:
        self.hold_keys({key})
        self.run_cycles(TAP_CYCLES)
        self.hold_keys(set())

    def run_cycles(self, cycles: int) -> int:
        """Runs for `cycles` cycles, and returns the CPU time in nanoseconds."""
        self.query_debugger(f"breakat {int(self.read_register('ticks')) + cycles}")
        before = get_cpu_ns(self.process.pid)
        self.query_debugger("c")
        self.query_debugger("breakat 0")
        return get_cpu_ns(self.process.pid) - before

    def read_pc(self) -> int:
        return int(self.read_register("PC"), 16)

    def write_jump(self, address: int, target: int) -> None:
        self.write_bytes(address, (JMP, target % 256, target // 256))

    def is_interrupted(self) -> bool:
        return "I" in self.read_register("F")

    def run_to_address(self, address: int) -> bool:
        """Runs until the instruction at `address` is next, by patching it with a temporary jump to
        a spin loop. Returns whether it was reached."""
        while (0 <= self.read_pc() - address < 3 or self.read_pc() == TRAMPOLINE
               or self.is_interrupted()):
            self.run_cycles(100)
        original_bytes = self.read_bytes(address, 3)
        self.write_jump(address, TRAMPOLINE)
        self.write_jump(TRAMPOLINE, TRAMPOLINE)
        for _ in range(200):
            self.run_cycles(POLL_CYCLES)
            if has_arrived := self.read_pc() == TRAMPOLINE and not self.is_interrupted():
                break
        self.write_bytes(address, original_bytes)
        self.write_jump(TRAMPOLINE, address)
        return has_arrived
