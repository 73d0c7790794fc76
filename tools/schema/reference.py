"""Generates docs/scenes.md from reference.md and the field tables."""
from pathlib import Path

from builder import Json

TEMPLATE = Path(__file__).with_suffix(".md")
MAX_LISTED_NAMES = 12


def describe_values(field: Json) -> str:
    names = [f"`{name}`" for name in field["names"] if name]
    listed = ", ".join(names) if len(names) <= MAX_LISTED_NAMES else "the names in the schema"
    if field["encoding"] == "hex":
        return f"{field['count'] or 1} bytes, in hex"
    values = {
        "boolean": "true or false",
        "choice": f"one of {listed}",
        "bits": f"any of {listed}",
    }.get(field["encoding"], f"{field['min']} to {field['max']}")
    return f"{field['count']} × {values}" if field["count"] else values


def format_group(group: Json) -> str:
    suffix = f"[{group['count']}]" if group["count"] else ""
    rows = [f"| `{group['name']}{suffix}` | Values | Meaning |", "| --- | --- | --- |"]
    for field in group["fields"]:
        meaning = field["meaning"] + (" (an alias, for paths and traces)" if field["view"] else "")
        rows.append(f"| `{field['name']}` | {describe_values(field)} | {meaning} |")
    return "\n".join(rows)


def build_reference(tables: Json) -> str:
    """Returns the template with each {{WORLD.PART}} replaced by a table for each group."""
    page = TEMPLATE.read_text(encoding="utf-8")
    for world in "exile", "elite":
        for part in "small_world", "whole_game":
            groups = "\n\n".join(map(format_group, tables[world][part]))
            page = page.replace("{{" + f"{world}.{part}" + "}}", groups)
    return "<!-- Written by `make schemas`: edit tools/schema/reference.md. -->\n" + page
