"""Records tests/recorded/machine-runs.jsonl, which needs no game to replay.

usage: record_machine_runs.py INJECT_SCENE BEEBJIT EXILE_DISC ELITE_DISC...

Each game boots in beebjit as usual, and is then given our map, art and wireframes in place of its
own. A run is kept only if every pass agrees, so our hashes stand for the machine's states.
"""
import json
import subprocess
import sys
from pathlib import Path

from beebworld import BUILT_IN_DATA, Games, load
from beebworld.recorder.beebjit import Beebjit, ProbeHit, Probe
from beebworld.recorder.observer import Json
from beebworld.recorder.games import GameConfig
from beebworld.recorder.recording import Recorder
from beebworld.recorder.session import BOOT_STATE, Part, Session

RECORDED = Path(__file__).parent.parent / "tests/recorded/machine-runs.jsonl"
PASSES, SEED = 1500, 1
END_OF_SHEET = 0xc400  # ours is taller than the game's, and runs on over the system's font


def make_combat_scene(*type_names: str) -> Json:
    return {"world": "exile", "data": "built-in", "start": "surface", "level": {"sites": "00"},
            "objects": [{"slot": slot, "type": name, "x": 0xb000 + 0xc0 * slot, "y": 0x4d00,
                         "site": slot if name == "crew-member" else 0}
                        for slot, name in enumerate(("player", *type_names))]}


# The crew's screams are what speech changes. Their run is short because, once they have strayed and
# come back, they take their gait from the game's code, which the built-in level does not have.
ROBOTS = "blue-rolling-robot", "hovering-robot", "wasp"
EXILE_RUNS = [(make_combat_scene(*ROBOTS), PASSES),
              (make_combat_scene("crew-member", "crew-member", *ROBOTS), 600)]


class SubstitutedDataSession(Session):
    """`substitute_command` is the command that changes the memory, and `scene` is Exile's state."""

    substitute_command: list[str] = []
    scene: Json = {}
    is_substituted = False

    def __init__(self, game: GameConfig, games: Games, machine: Beebjit) -> None:
        super().__init__(game, games, machine)
        self.is_exile = game.scene["world"] == "exile"
        if not self.is_exile:
            self.scene = game.scene | {"data": "built-in"}
        elif self.scene["data"] == "built-in":  # as verify does, give a stray read zero
            self.observer.probes = [*self.observer.probes, Probe("stray", 0x1cf6, 1, "y>100")]

    def substitute_built_in_data(self, memory: bytearray) -> None:
        path = self.machine.dump_path.with_name("scene.json")
        path.write_text(json.dumps(self.scene))
        memory[:] = subprocess.check_output([*self.substitute_command, path], input=memory)
        # Beyond what the probe saved, it is blank but for what has just been put there.
        self.machine.load_memory(bytes(memory[:END_OF_SHEET] if self.is_exile
                                       else memory.rstrip(b"\0")))
        self.is_substituted = True

    def handle_hit(self, hit: ProbeHit) -> None:
        if hit.name == "stray" and self.is_substituted:
            self.machine.send_command("eval pc=pc+3")
        elif hit.name == "title" and not self.is_substituted:
            self.substitute_built_in_data(hit.memory)
        super().handle_hit(hit)

    def begin_part(self, memory: bytearray) -> Part | None:
        if not self.is_exile:
            return super().begin_part(memory) and Part(
                load(self.observer.get_boot_scene(), BUILT_IN_DATA), BOOT_STATE)
        self.substitute_built_in_data(memory)
        games = BUILT_IN_DATA if self.scene["data"] == "built-in" else self.games
        return Part(load(self.scene, games), BOOT_STATE)


def compute_digest(run: Json) -> str:
    """The sum of the hashes after each step."""
    world, total = load(run, BUILT_IN_DATA), 0
    for step in world.steps:
        world.step(step)
        total += world.hash()
    return f"{total % 2 ** 64:016x}"


def record_run(substitute_command: str, beebjit: str, disc: str, scene: Json, passes: int) -> str:
    recorder = Recorder(disc, beebjit)
    recorder.session_class = SubstitutedDataSession
    SubstitutedDataSession.substitute_command = [substitute_command, disc]
    SubstitutedDataSession.scene = scene
    recorder.record_seeded_session(SEED, passes)
    recording = recorder.recording
    print(recording.version, dict(recording.tally))
    if recording.differences:
        sys.exit(recording.differences[0])
    run = recording.parts[0].world.to_run()
    return json.dumps({"name": recording.version, "digest": compute_digest(run), "scene": run},
                      separators=(",", ":")) + "\n"


def main(substitute_command: str, beebjit: str, exile_disc: str, *elite_discs: str) -> None:
    runs = [(exile_disc, *run) for run in EXILE_RUNS] + [(disc, {}, PASSES) for disc in elite_discs]
    RECORDED.write_text("".join(record_run(substitute_command, beebjit, *run) for run in runs))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
