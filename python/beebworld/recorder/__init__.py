"""Records real play from the emulator beebjit as scenes, and checks every pass of it.

    python3 -m beebworld.recorder Exile.ssd --beebjit ./beebjit --capture run.cap --out run.json

From a program, use `replay` or `play`.
"""
from .recording import Recording, play, replay
from .session import Part

__all__ = ["Part", "Recording", "play", "replay"]
