"""Checks the schemas against the scene reader. Usage: test_schemas.py PATH/TO/beebworld

Complete scenes must be valid. Minimal scenes are then mutated one value at a time, and the reader's
errors give further mutations: the limits of a range, the valid names, and the other valid keys.
"""
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator  # type: ignore

ROOT = Path(__file__).resolve().parents[2]
FAILURE_HINT = "Describe the key in tools/schema/worlds.py, then run `make schemas`."
JsonPath = tuple[Any, ...]

# Errors in a single value, which a schema can detect. The rest depend on other keys.
SINGLE_VALUE_ERROR = re.compile(
    r"outside the range|expected |unknown (?!system)|but needs|is missing|hex digit|"
    r"an index|no index|a step needs"
)
# These limits are tighter in some scenes than in others. A headless scene has no pixels.
VARIABLE_LIMIT_ERROR = re.compile(
    r": (vacated|ships\[0\]\.(block|heap)|\S*explosion_vertices)|unknown field \"pixels\""
)


def load_validator(world: str) -> Any:
    schema = json.loads((ROOT / "docs" / "schema" / f"{world}.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


VALIDATORS = {world: load_validator(world) for world in ("exile", "elite")}


def run_command(*arguments: str, stdin: str = "") -> str:
    return subprocess.run(
        [sys.argv[1], *arguments],
        input=stdin,
        capture_output=True,
        text=True,
        env={**os.environ, "BEEBWORLD_GAME": ""},
    ).stdout


def run_batch(scenes: list[Any]) -> list[Any]:
    lines = run_command("batch", stdin="".join(json.dumps(scene) + "\n" for scene in scenes))
    outcomes = [json.loads(line) for line in lines.splitlines()]
    assert len(outcomes) == len(scenes)
    return outcomes


def iter_documented_scenes() -> Iterator[tuple[str, Any]]:
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        text = page.read_text()
        for start in re.finditer(r'^ *(?=\{\s*("(format|\$schema)": [^{}]*)?"world")', text, re.M):
            yield page.name, json.JSONDecoder().raw_decode(text, start.end())[0]


def iter_complete_scenes() -> Iterator[tuple[str, Any]]:
    for path in [*ROOT.glob("scenes/*.json"), *ROOT.glob("tests/recorded/*/*.json")]:
        scene = json.loads(path.read_text())
        yield str(path), scene
        # The level of NAME-external.json is NAME.tmj.
        level = str(path).removesuffix("-external.json") + ".tmj"
        level_options = ["--level", level] if scene.get("map") == "external" else []
        saved = run_command("run", str(path), *level_options, "--ticks", "30", "--save", "-")
        if not re.search("new-game|as-booted", path.read_text()):
            yield f"{path}, saved", json.loads(saved)
    documented = list(iter_documented_scenes())
    assert len(documented) >= 4
    yield from documented


def iter_minimal_scenes() -> Iterator[Any]:
    """Yields the samples, and a scene for each key of a saved game."""
    yield from map(json.loads, (ROOT / "tests/schema/samples.jsonl").read_text().splitlines())
    games = [
        {"world": "exile", "objects": [{"type": "boulder", "x": 1, "y": 300}]},
        {"world": "elite", "version": "master", "ships": [{"type": "viper"}]},
    ]
    for game, saved in zip(games, run_batch(games)):
        base = {key: game[key] for key in ("world", "version") if key in game}
        for key, value in saved.items():
            if isinstance(value, dict):
                yield from ({**base, key: {name: member}} for name, member in value.items())
            else:
                has_objects = isinstance(value, list) and value and isinstance(value[0], dict)
                yield {**base, key: value[:1] if has_objects else value}


def iter_paths(value: Any, json_path: JsonPath = ()) -> Iterator[tuple[JsonPath, Any]]:
    yield json_path, value
    if isinstance(value, dict):
        for key, member in value.items():
            yield from iter_paths(member, (*json_path, key))
    elif isinstance(value, list) and value:
        yield from iter_paths(value[0], (*json_path, 0))


def replace_at_path(scene: Any, json_path: JsonPath, value: Any) -> Any:
    if not json_path:
        return value
    copy = scene.copy()
    copy[json_path[0]] = replace_at_path(scene[json_path[0]], json_path[1:], value)
    return copy


def generate_mutations(value: Any) -> list[Any]:
    mutations = [None, True, 1, 0.5, 2**40, "~~~~", "&1", []]
    if isinstance(value, dict):
        mutations.append({**value, "~~~~": 1})
        mutations.append({key.upper().replace("_", " "): member for key, member in value.items()})
        mutations += [{key: value[key] for key in value if key != omitted} for omitted in value]
        mutations += [{key.replace("]", "0]"): value[key]} for key in value if "]" in key]
    elif isinstance(value, list):
        mutations += [value[1:], value + value[:1]]
    elif isinstance(value, str):
        mutations += [value.upper(), value + " 00"]
    return mutations


def derive_mutations(value: Any, error_message: str) -> list[Any]:
    if limits := re.search(r"outside the range (-?\d+) to (-?\d+)", error_message):
        minimum, maximum = map(int, limits.groups())
        too_slow = ".tick:" in error_message
        return [minimum - 1, minimum, maximum + 1] + ([] if too_slow else [maximum])
    if names := re.search(r"choose from (.*)", error_message):
        return [name for name in names[1].split(", ") if not name.endswith("...")]
    if isinstance(value, dict) and (keys := re.search(r"allowed here are (.*)", error_message)):
        return [{**value, key: 1} for key in keys[1].split(", ")]
    return []


def describe_mismatch(world: str, scene: Any, error_message: str) -> str:
    """Returns how the schema and the reader disagree on `scene`, or ""."""
    if error_message and (
        not SINGLE_VALUE_ERROR.search(error_message) or VARIABLE_LIMIT_ERROR.search(error_message)
    ):
        return ""
    schema_error = next(VALIDATORS[world].iter_errors(scene), None)
    if schema_error and not error_message:
        return f"The reader takes {json.dumps(scene):.300}, but {schema_error.message:.200}"
    if error_message and not schema_error and not re.search(r'"&1"', json.dumps(scene)):
        return f"The schema allows {json.dumps(scene):.300}, but {error_message}"
    return ""


def check_mutations(mutations: list[tuple[Any, JsonPath, Any, Any]]) -> Iterator[str]:
    """Each mutation is a scene, a path in it, the old value and the new value."""
    scenes = [replace_at_path(scene, json_path, new) for scene, json_path, _, new in mutations]
    derived = []
    for (scene, json_path, old, new), mutated, outcome in zip(mutations, scenes, run_batch(scenes)):
        error_message = outcome.get("error", "")
        yield describe_mismatch(scene["world"], mutated, error_message)
        if new in (2**40, "~~~~") or isinstance(new, dict) and "~~~~" in new:
            derived += [
                (scene, json_path, old, value) for value in derive_mutations(old, error_message)
            ]
    if derived:
        yield from check_mutations(derived)


def main() -> None:
    failures = [
        f"{name}: {schema_error.json_path}: {schema_error.message:.200}"
        for name, scene in iter_complete_scenes()
        for schema_error in VALIDATORS[scene["world"]].iter_errors(scene)
    ]
    samples = list(iter_minimal_scenes())
    failures += [outcome["error"] for outcome in run_batch(samples) if "error" in outcome]
    mutations = {
        (scene["world"], json_path, json.dumps(new)): (scene, json_path, old, new)
        for scene in samples
        for json_path, old in iter_paths(scene)
        if json_path != ("world",)
        for new in [old, *generate_mutations(old)]
    }
    results = list(check_mutations(list(mutations.values())))
    failures += filter(None, results)
    print(*failures[:40], f"{len(results)} scenes tried, {len(failures)} failures.", sep="\n")
    if failures:
        sys.exit(FAILURE_HINT)


if __name__ == "__main__":
    main()
