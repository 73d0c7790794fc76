"""Each world's keys and steps. The field tables supply most; the rest is described here."""
from builder import (
    IGNORED,
    NULL,
    Json,
    SchemaBuilder,
    build_array,
    any_of,
    require_key,
    build_hex,
    add_description,
)


def get_small_world_groups(tables: Json) -> Json:
    return {group["name"]: group for group in tables["small_world"]}


def build_exile_custom_type(builder: SchemaBuilder, replaced: Json, name: Json) -> Json:
    custom_type = builder.build_object(
        "own_type",
        {
            "type": add_description("the type that it replaces", replaced),
            "name": name,
            "art": build_array({"type": "string", "pattern": "^[.rgybmcw]{1,16}$"}, 1, 32),
            "width": builder.build_integer(1, 16),
            "height": builder.build_integer(1, 32),
            "weight": builder.build_integer(0, 7),
            "intangible": builder.build_boolean(),
            "inert": add_description("it has no routine", builder.build_boolean()),
        },
        ["type"],
    )
    return {
        **custom_type,
        **any_of(require_key("art"), {"allOf": [require_key("width"), require_key("height")]}),
    }


def build_exile_keys(builder: SchemaBuilder, tables: Json) -> tuple[Json, Json]:
    """Returns the schemas of the scene's keys, and of each step's argument."""
    groups = get_small_world_groups(tables)
    slots = groups["objects"]["count"]
    byte, slot, length = (
        builder.build_integer(0, 255),
        builder.build_integer(0, slots - 1),
        builder.build_integer(1, 256),
    )
    fields = builder.build_fields(groups["objects"], excluded=["contact"])
    custom_name = {"type": "string", "pattern": "^[-_a-zA-Z0-9]{1,31}$"}
    typed = {"properties": {"type": fields["type"]}}
    builder.condition = {
        "if": require_key("types"),
        "else": {
            "properties": {
                "objects": {"items": typed},
                "vacant": {"items": typed},
                "steps": {"items": {"properties": {"add": typed}}},
            }
        },
    }
    members = {
        "slot": add_description("by default the first free one after 0", slot),
        **fields,
        "type": any_of(fields["type"], custom_name),
        "supported": add_description(
            "the ground or an object held it up in the last tick", builder.build_boolean()
        ),
        "touching": add_description("the slot that it touches", any_of(slot, NULL)),
        "last_touched": builder.build_integer(0, 127),
    }
    required = ["type", "x", "y"]
    patch = builder.build_object(
        "patch",
        {
            "x": byte,
            "y": byte,
            "rows": add_description(
                "of equal length, with a byte to a tile", build_array(build_hex(1, 256), 1, 256)
            ),
            "wind": add_description(
                "the data byte of the patch's constant-wind tiles", any_of(byte, NULL)
            ),
        },
        ["x", "y", "rows"],
    )
    keys = {
        "start": add_description(
            "the state that other keys override; new-game and as-booted need game data",
            builder.build_choice("start", ["empty", "new-game", "surface", "as-booted", "level"]),
        ),
        "map": add_description(
            "a custom level: a built-in one, a Tiled map, or external if it is supplied separately",
            any_of(
                builder.build_choice("map", ["adventure", "starter", "external"]),
                {"type": "object", "required": ["layers", "tilesets"]},
            ),
        ),
        "edition": add_description(
            "the edition whose rules the full game follows",
            builder.build_choice("edition", ["enhanced", "standard"]),
        ),
        **builder.build_fields(groups["world"], excluded=["edition"]),
        "types": add_description(
            "custom types, each replacing one of the game's",
            build_array(build_exile_custom_type(builder, fields["type"], custom_name), 0, 101),
        ),
        "tiles": add_description("patches laid over the map", build_array(patch, 0, 4096)),
        "objects": build_array(builder.build_object("object", members, required), 0, slots),
        "vacant": add_description(
            "what is left in empty slots",
            build_array(
                builder.build_object("vacant", {**members, "y": byte}, ["slot", *required]),
                0,
                slots,
            ),
        ),
    }
    steps = {
        "place": builder.build_object(
            "place", {"slot": slot, "x": fields["x"], "y": fields["y"]}, ["slot", "x", "y"]
        ),
        "add": builder.build_object(
            "added", {**members, "y": builder.build_integer(256, 65535)}, required
        ),
        "remove": slot,
        "paint": patch,
        "accelerate": builder.build_object(
            "accelerate", {"slot": slot, "ax": fields["ax"], "ay": fields["ay"]}, ["slot"]
        ),
        "read_tiles": builder.build_object(
            "region",
            {"x": byte, "y": byte, "width": length, "height": length},
            ["x", "y", "width", "height"],
        ),
        **{
            name: builder.build_object(name, dict.fromkeys(keys, schema), keys)
            for name, keys, schema in [
                ("line_of_sight", ["x", "y", "to_x", "to_y"], builder.build_integer(0, 65535)),
                ("objects_in", ["left", "top", "right", "bottom"], builder.build_integer(0, 65535)),
                ("can_see", ["slot", "other"], slot),
            ]
        },
    }
    return keys, steps


def build_elite_blueprint(builder: SchemaBuilder) -> Json:
    byte, word, face = (
        builder.build_integer(0, 255),
        builder.build_integer(0, 65535),
        builder.build_integer(0, 15),
    )
    triple = build_array(builder.build_integer(-255, 255), 3, 3)
    vertex = builder.build_integer(0, 41)
    visibility = add_description(
        "it shows up to this distance; 31 for always", builder.build_integer(0, 31)
    )
    return builder.build_object(
        "blueprint",
        {
            "heap_size": add_description("9, 13, ... 253", builder.build_integer(9, 253)),
            "max_speed": byte,
            "energy": byte,
            "missiles": builder.build_integer(0, 7),
            "laser": builder.build_integer(0, 31),
            "canisters": builder.build_integer(0, 15),
            "target_area": word,
            "bounty": word,
            "dot_distance": byte,
            "normal_shift": builder.build_integer(0, 15),
            "gun_vertex": vertex,
            "explosion_vertices": byte,
            "faces": build_array(
                builder.build_object(
                    "face", {"normal": triple, "visibility": visibility}, ["normal"]
                ),
                0,
                15,
            ),
            "vertices": build_array(
                builder.build_object(
                    "vertex",
                    {"at": triple, "faces": build_array(face, 1, 4), "visibility": visibility},
                    ["at"],
                ),
                0,
                42,
            ),
            "edges": build_array(
                builder.build_object(
                    "edge",
                    {
                        "vertices": build_array(vertex, 2, 2),
                        "faces": build_array(face, 1, 2),
                        "visibility": visibility,
                    },
                    ["vertices"],
                ),
                0,
                255,
            ),
        },
    )


def build_elite_system(builder: SchemaBuilder) -> Json:
    return add_description(
        "a system's name or number", any_of({"type": "string"}, builder.build_integer(0, 255))
    )


def build_elite_start(builder: SchemaBuilder) -> Json:
    system = build_elite_system(builder)
    byte = builder.build_integer(0, 255)
    return any_of(
        system,
        builder.build_object(
            "start",
            {
                "galaxy": builder.build_integer(1, 8),
                "system": system,
                "entry": builder.build_choice("entry", ["launched", "arrived", "as-booted"]),
                "title_ticks": add_description(
                    "as-booted: how often each title's ship was drawn",
                    build_array(builder.build_integer(0, 65535), 2, 2),
                ),
                "random": add_description(
                    "as-booted: what the loader left in the generator", build_array(byte, 4, 4)
                ),
                "interrupts": add_description(
                    "as-booted: how many fell after the launch's sound began", byte
                ),
            },
        ),
    )


def build_elite_keys(builder: SchemaBuilder, tables: Json) -> tuple[Json, Json]:
    """Returns the schemas of the scene's keys, and of each step's argument."""
    groups = get_small_world_groups(tables)
    slots = groups["ships"]["count"]
    names = list(dict.fromkeys(tables["ship_names"]))
    ship_type = any_of(builder.build_choice("type", names), builder.build_integer(1, 130))
    block = add_description(
        "a whole ship data block, whose size is the version's", build_hex(36, 38)
    )
    bubble = builder.build_fields(
        groups["bubble"], excluded=["version", "ship_set", "behaviour", "heaps", "station_heap"]
    )
    player = builder.build_object(
        "player",
        {
            **builder.build_fields(groups["player"]),
            "missile_lock": add_description(
                "a slot, even an empty one", any_of(builder.build_integer(0, 254), NULL)
            ),
        },
    )
    ship = builder.build_object(
        "ship",
        {
            "type": ship_type,
            **builder.build_fields(groups["ships"], excluded=["spare"]),
            "block": block,
            "heap": add_description("its line heap", build_hex(0, 253)),
            "address": IGNORED,
            "heap_address": IGNORED,
        },
    )
    typed_ship = {**ship, **require_key("type")}
    keys = {
        **bubble,
        **{
            field["name"]: add_description(
                field["meaning"], builder.build_choice(field["name"], field["names"])
            )
            for field in groups["bubble"]["fields"]
            if field["name"] in ("version", "ship_set")
        },
        "player": player,
        "ships": add_description("in slot order", build_array(typed_ship, 0, slots)),
        "vacated": add_description("what is left in the empty slots", build_array(block, 0, slots)),
        "blueprints": {
            "type": "object",
            "additionalProperties": build_elite_blueprint(builder),
            "propertyNames": ship_type,
        },
        "start": build_elite_start(builder),
        "equipment": builder.build_name_list(
            "equipment",
            [
                "ecm",
                "fuel-scoops",
                "energy-bomb",
                "energy-unit",
                "docking-computer",
                "beam-laser",
                "mining-laser",
                "military-laser",
                "large-cargo-bay",
                "escape-pod",
                "galactic-drive",
            ],
        ),
        "sun_rows": add_description("the sun as last drawn", build_hex(0, 200)),
        **dict.fromkeys(["slots", "counts", "junk", "heap_bottom"], IGNORED),
    }
    steps = {
        "add": typed_ship,
        "station": ship,
        "remove": builder.build_integer(0, slots - 1),
        "player": player,
        "draw": builder.build_object("nothing", {}),
        "start": build_elite_start(builder),
        "destination": build_elite_system(builder),
        "launch": {"const": True},
    }
    return keys, steps
