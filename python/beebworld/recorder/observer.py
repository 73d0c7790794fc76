"""The per-game interface of the recorder: which probes to set, and each pass's input."""
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from .beebjit import ProbeHit, Probe

Json = dict[str, Any]

# Probes that mean the same in every game. All three dump memory.
PASS = "pass"  # the top of the main loop
END = "end"  # the run has ended during a pass
VIEW = "view"  # Elite's space view is drawn, and its memory can be read


class PassInput(NamedTuple):
    keys: list[str]
    timing: Json


class GameObserver(ABC):
    probes: list[Probe]
    # An event in the current pass that the engine does not model, such as "a pause"; or "".
    unsupported_event = ""
    # Fields of the boot state that may hold stale bytes of the loader, which the engine lacks.
    stale_fields: tuple[str, ...] = ()

    @abstractmethod
    def record_hit(self, hit: ProbeHit) -> None:
        """Handles a hit on one of the game-specific probes."""

    @abstractmethod
    def finish_pass(self, memory: bytearray) -> PassInput:
        """Returns the input of the pass that ended with `memory`, and starts the next pass."""

    @abstractmethod
    def get_boot_scene(self) -> Json:
        """Returns the scene that is expected at the first pass of play after power-on."""
