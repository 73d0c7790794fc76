"""Builds JSON Schema for what the scene reader accepts, with a method for each of json.h's readers.

The reader ignores letter case and treats a space, a hyphen and an underscore alike. So each list of
keys or names, which an editor offers, is paired with a pattern for their other spellings.
"""
from collections.abc import Iterable
from typing import Any

Json = dict[str, Any]

QUOTED_NUMBER = (
    r"^[ \t]*[-+]?((&|\$|0[xX])[0-9a-fA-F]+|[0-9]+(\.[0-9]*)?([eE][-+]?[0-9]+)?)" r"[ \t]*$"
)
NULL: Json = {"type": "null"}
IGNORED: Json = {"description": "Written on output, and ignored on input"}


def build_name_pattern(name: str) -> str:
    special = {"-": "[-_ ]", "_": "[-_ ]", "$": r"\$"}
    return "".join(f"[{c.lower()}{c.upper()}]" if c.isalpha() else special.get(c, c) for c in name)


def build_names_pattern(names: Iterable[str]) -> str:
    return f"^({'|'.join(map(build_name_pattern, names))})$"


def require_key(key: str) -> Json:
    in_any_spelling = {"not": {"propertyNames": {"not": {"pattern": build_names_pattern([key])}}}}
    return {"anyOf": [{"required": [key]}, in_any_spelling]}


def any_of(*schemas: Json) -> Json:
    return {"anyOf": list(schemas)}


def add_description(description: str, schema: Json) -> Json:
    return {"description": description[0].upper() + description[1:], **schema}


def build_array(items: Json, minimum: int, maximum: int) -> Json:
    return {"type": "array", "items": items, "minItems": minimum, "maxItems": maximum}


def build_hex(minimum: int, maximum: int) -> Json:
    return {"type": "string", "pattern": f"^ *(([0-9a-fA-F] *){{2}}){{{minimum},{maximum}}}$"}


def build_index_pattern(count: int) -> str:
    """Returns a pattern for [n], where n is less than `count`; or for no index, if that is 0."""
    if not count:
        return ""
    limit = str(count)
    alternatives = [
        f"{limit[:position]}[0-{int(digit) - 1}]" + "[0-9]" * (len(limit) - position - 1)
        for position, digit in enumerate(limit)
        if digit != "0"
    ]
    if len(limit) > 1:
        alternatives.append(f"[0-9]{{1,{len(limit) - 1}}}")
    return rf"\[0*({'|'.join(alternatives)})\]"


class SchemaBuilder:
    """Builds the parts of one schema, and collects their shared definitions."""

    def __init__(self) -> None:
        self.definitions: Json = {}
        self.condition: Json = {}  # on the whole scene

    def add_definition(self, name: str, schema: Json) -> Json:
        if self.definitions.setdefault(name, schema) != schema:
            raise ValueError(f"two different definitions are called {name}")
        return {"$ref": f"#/$defs/{name}"}

    def build_integer(self, minimum: int, maximum: int) -> Json:
        quoted = self.add_definition("quoted_number", {"pattern": QUOTED_NUMBER})
        return self.add_definition(
            f"from_{minimum}_to_{maximum}",
            {"type": ["integer", "string"], "minimum": minimum, "maximum": maximum, **quoted},
        )

    def build_boolean(self) -> Json:
        literals = {"type": "string", "pattern": build_names_pattern(["true", "false"])}
        return self.add_definition(
            "boolean", any_of({"type": "boolean"}, literals, self.build_integer(0, 1))
        )

    def build_choice(self, noun: str, names: list[str]) -> Json:
        any_spelling = {"type": "string", "pattern": build_names_pattern(names)}
        return self.add_definition(f"{noun}_name", any_of({"enum": names}, any_spelling))

    def build_name_list(self, noun: str, names: list[str]) -> Json:
        return build_array(self.build_choice(noun, names), 0, 64)

    def build_object(self, name: str, members: Json, required: Iterable[str] = ()) -> Json:
        other_spellings = {
            f"^(?!{key.replace('$', '[$]')}$){build_name_pattern(key)}$": {
                keyword: value for keyword, value in schema.items() if keyword != "description"
            }
            for key, schema in members.items()
        }
        schema = {
            "type": "object",
            "properties": members,
            "patternProperties": other_spellings,
            "additionalProperties": False,
        }
        if required:
            schema["allOf"] = [require_key(key) for key in required]
        return self.add_definition(name, schema)

    def build_element(self, group: Json, field: Json) -> Json:
        """Returns the schema of one element of `field`."""
        if field["encoding"] == "boolean":
            return self.build_boolean()
        number = self.build_integer(field["min"], field["max"])
        by_name = {"choice": self.build_choice, "bits": self.build_name_list}.get(field["encoding"])
        if by_name:
            return any_of(by_name(f"{group['name']}_{field['name']}", field["names"]), number)
        return number

    def build_field(self, group: Json, field: Json) -> Json:
        if field["encoding"] == "hex":
            return build_hex(0, field["size"] * max(field["count"], 1))
        element = self.build_element(group, field)
        return build_array(element, field["count"], field["count"]) if field["count"] else element

    def build_fields(self, group: Json, excluded: Iterable[str] = ()) -> Json:
        """Returns the stored fields of `group` as the members of an object."""
        return {
            field["name"]: add_description(field["meaning"], self.build_field(group, field))
            for field in group["fields"]
            if not field["view"] and field["name"] not in excluded
        }

    def build_groups(self, groups: list[Json]) -> Json:
        """Returns `groups` as the members that read_layout_groups accepts."""
        members = {}
        for group in groups:
            element = self.build_object(group["name"], self.build_fields(group))
            members[group["name"]] = (
                build_array(element, 0, group["count"]) if group["count"] else element
            )
        return members

    def build_paths(self, groups: list[Json]) -> Json:
        """Returns the schema of the argument of the step `set`."""
        members = {
            rf"^{build_name_pattern(group['name'])}{build_index_pattern(group['count'])}"
            rf"\.{build_name_pattern(field['name'])}"
            rf"{build_index_pattern(field['count'])}$": self.build_element(
                group, field
            )
            for group in groups
            for field in group["fields"]
        }
        return self.add_definition(
            "paths", {"type": "object", "patternProperties": members, "additionalProperties": False}
        )
