"""Writes docs/schema and docs/scenes.md.

Usage: write.py PATH/TO/schema_tables [--check]

With --check it writes nothing, and fails if a file is out of date.
"""
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import reference
import worlds
from builder import (
    IGNORED,
    Json,
    SchemaBuilder,
    build_names_pattern,
    build_array,
    any_of,
    require_key,
    build_hex,
    build_name_pattern,
    add_description,
)

OUTPUT_DIRECTORY = Path(__file__).resolve().parents[2] / "docs"
INPUT_KEYS = ["keys", "key_sequence", "timing"]
WORLDS = {"exile": worlds.build_exile_keys, "elite": worlds.build_elite_keys}


def build_timing_member(builder: SchemaBuilder, field: Json) -> Json:
    """Returns the schema of the member `field` of a step's "timing"."""
    if field["encoding"] == "bits":
        return builder.build_name_list(
            field["name"],
            [name for bit, name in enumerate(field["names"]) if field["max"] >> bit & 1],
        )
    element = builder.build_element({}, field)
    return build_array(element, 1, field["count"]) if field["count"] else element


def build_step(builder: SchemaBuilder, tables: Json, arguments: Json) -> Json:
    for name in tables["steps"]:
        if name not in arguments:
            sys.exit(f'Describe the step "{name}" in tools/schema/worlds.py')
    members = {
        "tick": add_description("how many ticks to run", builder.build_integer(0, 1_000_000_000)),
        "keys": add_description("held throughout", builder.build_name_list("key", tables["keys"])),
        "key_sequence": add_description(
            "keys for each tick in turn: masks in hex, each with an optional *count",
            {"type": "string", "pattern": r"^ *([0-9a-fA-F]+(\*[0-9]+)?( +|$))*$"},
        ),
        "timing": add_description(
            "what a real machine added to each tick",
            builder.build_object(
                "timing",
                {
                    field["name"]: add_description(
                        field["meaning"], build_timing_member(builder, field)
                    )
                    for field in tables["timing"]
                },
            ),
        ),
        **{name: arguments[name] for name in tables["steps"]},
        "set": add_description(
            "fields by path; `beebworld types --fields` lists them",
            builder.build_paths(tables["small_world"] + tables["whole_game"]),
        ),
    }
    # A step does one thing, and only `tick` takes the keys for its input.
    inputs = {"propertyNames": {"pattern": build_names_pattern(["tick", *INPUT_KEYS])}}
    return {
        **builder.build_object("step", members),
        "if": any_of(*map(require_key, INPUT_KEYS)),
        "then": {**require_key("tick"), **inputs},
        "else": {"minProperties": 1, "maxProperties": 1},
    }


def build_schema(world: str, tables: Json) -> Json:
    builder = SchemaBuilder()
    keys, arguments = WORLDS[world](builder, tables)
    game_groups = builder.build_groups(tables["whole_game"])
    if world == "elite":
        game_groups["flight"] = add_description(
            "false for a bubble in which only ships' tactics run",
            any_of(game_groups["flight"], {"const": False}),
        )
    builder.build_object(
        "scene",
        {
            "$schema": {},
            "format": add_description(
                "2 if absent; in format 1 Elite's sound is off by default",
                builder.build_integer(1, 2),
            ),
            "world": builder.build_choice("world", [world]),
            "behaviour": add_description("false runs movement alone", builder.build_boolean()),
            "headless": add_description(
                "true keeps no colours on Exile's screen, and plays identically",
                builder.build_boolean(),
            ),
            "data": add_description(
                "what the scene ran on: built-in, or the fingerprint of a game",
                {
                    "type": "string",
                    "pattern": f"^({build_name_pattern('built-in')}|[0-9a-fA-F]{{16}})$",
                },
            ),
            **keys,
            **game_groups,
            "steps": {"type": "array", "items": build_step(builder, tables, arguments)},
            "note": add_description("printed when the scene is run", {"type": "string"}),
            "save_extras": add_description(
                "what a saved game or commander had beyond the state", build_hex(0, 76)
            ),
            "ran_on": IGNORED,
            "results": IGNORED,
        },
        ["world"],
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Written by `make schemas`: do not edit.",
        "title": f"An {world.title()} scene for beebworld",
        "description": "The manual explains the keys. beebworld also checks the range "
        "of a number in quotes, and the rules that hold between keys.",
        **builder.definitions.pop("scene"),
        **builder.condition,
        "$defs": dict(sorted(builder.definitions.items())),
    }


def format_json(value: Any, depth: int = 0, key: str = "") -> str:
    """Returns `value` as JSON with a line for each key of a scene, so that diffs are readable."""
    expanded_keys = ("$defs", "properties", "patternProperties")
    if not isinstance(value, dict) or not (
        key in expanded_keys and value or "patternProperties" in value
    ):
        return json.dumps(value)
    indent = "\n" + "  " * depth
    lines = (
        f"{indent}  {json.dumps(name)}: {format_json(member, depth + 1, name)}"
        for name, member in value.items()
    )
    return "{" + ",".join(lines) + indent + "}"


def main(program: str, *options: str) -> None:
    tables = json.loads(subprocess.check_output([program]))
    # A headless game's last field replaces the pixels, and a scene may have either.
    exile = tables["exile"]
    exile["whole_game"][-1]["fields"].append(exile["headless_game"][-1]["fields"][-1])
    outputs = {"scenes.md": reference.build_reference(tables)}
    for world in WORLDS:
        schema = build_schema(world, {**tables, **tables[world]})
        outputs[f"schema/{world}.schema.json"] = format_json(schema) + "\n"
    for name, text in outputs.items():
        path = OUTPUT_DIRECTORY / name
        if "--check" not in options:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"docs/{name} is out of date: run `make schemas`")


if __name__ == "__main__":
    main(*sys.argv[1:])
