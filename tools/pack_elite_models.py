#!/usr/bin/env python3
"""Designs for the built-in ships, and the code that turns them into src/core/elite/models/models.c.

A design is a set of points, whose convex hull is the ship, with markings on its faces and fins
outside it. The nose is towards +z and the roof towards +y. `max_lines` is the capacity of the
type's smallest heap; a design with more visible lines from any side, laser included, is rejected.
"""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from generator import ROOT, write_or_check

ANY_FACE = 15
PLANE_TOLERANCE = 1.6  # points within this distance of a plane belong to its face
MAX_FACES, MAX_VERTICES = 15, 42
MAX_VISIBILITY = 31  # visible at any distance

Point = tuple[int, int, int]
Point2D = tuple[int, int]  # a position in the orthographic view of one side
Vector = Sequence[float]
AnyPoint = TypeVar("AnyPoint", Point, Point2D)


class Face(NamedTuple):
    normal: Vector  # of unit length
    distance: float  # from the ship's centre
    vertices: frozenset[int]


class Edge(NamedTuple):
    vertices: tuple[int, int]
    faces: tuple[int, int]
    visibility: int


def compute_dot_product(a: Vector, b: Vector) -> float:
    return sum(p * q for p, q in zip(a, b))


def subtract_vectors(a: Vector, b: Vector) -> Vector:
    return tuple(p - q for p, q in zip(a, b))


def compute_cross_product(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def mirror_points(*points: Point) -> list[Point]:
    """Returns `points` and their reflections in the plane x = 0."""
    return list(dict.fromkeys(p for x, y, z in points for p in ((x, y, z), (-x, y, z))))


def make_polygon(
    side_count: int, radius: int, z: int, phase: float = 0, y_scale: float = 1
) -> list[Point]:
    angles = (2 * math.pi * (i + phase) / side_count for i in range(side_count))
    return [(round(radius * math.sin(a)), round(radius * y_scale * math.cos(a)), z) for a in angles]


def swap_y_and_z(points: list[Point]) -> list[Point]:
    """Turns a polygon around the z axis into one around the y axis."""
    return [(x, z, y) for x, y, z in points]


def close_path(*points: AnyPoint) -> list[AnyPoint]:
    return list(points + points[:1])


def make_rectangle(x: int, y: int, width: int, height: int) -> list[Point2D]:
    return close_path(
        (x - width, y - height),
        (x + width, y - height),
        (x + width, y + height),
        (x - width, y + height),
    )


class Ship:
    def __init__(
        self, name: str, max_lines: int, dot_distance: int, points: list[Point], armed: bool = True
    ) -> None:
        self.name, self.max_lines = name, max_lines
        self.dot_distance, self.armed = dot_distance, armed
        self.points = list(points)
        self.faces = self.find_faces()
        self.edges: list[Edge] = []
        for (i, face_a), (j, face_b) in itertools.combinations(enumerate(self.faces), 2):
            shared = sorted(face_a.vertices & face_b.vertices)
            if len(shared) == 2:
                self.edges.append(Edge((shared[0], shared[1]), (i, j), MAX_VISIBILITY))
        self.hull_vertex_count = len(self.points)
        DESIGNS.append(self)

    def find_faces(self) -> list[Face]:
        """Returns the hull's faces. The largest triangle in each face defines its plane."""
        planes: dict[frozenset[int], list[tuple[float, Vector, float]]] = {}
        for a, b, c in itertools.permutations(self.points, 3):
            normal = compute_cross_product(subtract_vectors(b, a), subtract_vectors(c, a))
            area = math.hypot(*normal)
            if area < 1:
                continue
            normal = tuple(n / area for n in normal)
            heights = [compute_dot_product(normal, subtract_vectors(p, a)) for p in self.points]
            if max(heights) < PLANE_TOLERANCE:
                members = frozenset(i for i, h in enumerate(heights) if h > -PLANE_TOLERANCE)
                planes.setdefault(members, []).append(
                    (area, normal, compute_dot_product(normal, a))
                )
        return [
            Face(*max(planes[members])[1:], members)
            for members in sorted(planes, key=sorted)
            if not any(members < other for other in planes)
        ]

    def add_vertex(self, position: Vector) -> int:
        point = round(position[0]), round(position[1]), round(position[2])
        if point not in self.points:
            self.points.append(point)
        return self.points.index(point)

    def project_onto_hull(self, side: str, point_2d: Vector) -> tuple[Vector, int]:
        """Returns the hull point at `point_2d` in the view of `side`, and its face index."""
        axis, sign = {"top": (1, 1), "belly": (1, -1), "front": (2, 1), "rear": (2, -1)}[side]
        point = [*point_2d[:axis], 0, *point_2d[axis:]]
        depth, face = min(
            ((distance - compute_dot_product(normal, point)) / (sign * normal[axis]), index)
            for index, (normal, distance, _) in enumerate(self.faces)
            if sign * normal[axis] > 0.01
        )
        point[axis] = sign * depth
        return point, face

    def add_marking(
        self, side: str, path: list[Point2D], visibility: int = 16, mirror: bool = False
    ) -> Ship:
        """Adds `path` as lines on the hull. Each line must lie within one face."""
        for a, b in zip(path, path[1:]):
            face = self.project_onto_hull(side, [(p + q) / 2 for p, q in zip(a, b)])[1]
            start, end = (
                self.add_vertex(self.project_onto_hull(side, point_2d)[0]) for point_2d in (a, b)
            )
            self.edges.append(Edge((start, end), (face, face), visibility))
        return self.add_marking(side, [(-u, v) for u, v in path], visibility) if mirror else self

    def add_fin(
        self, path: Sequence[Vector], visibility: int = MAX_VISIBILITY, mirror: bool = False
    ) -> Ship:
        """Adds `path` as lines outside the hull, which are never hidden."""
        for a, b in zip(path, path[1:]):
            ends = self.add_vertex(a), self.add_vertex(b)
            self.edges.append(Edge(ends, (ANY_FACE, ANY_FACE), visibility))
        return self.add_fin([(-x, y, z) for x, y, z in path], visibility) if mirror else self

    def count_max_visible_lines(self) -> int:
        max_count = 0
        for i in range(2000):  # a spiral of directions over the sphere
            y = 1 - (2 * i + 1) / 2000
            radius = math.sqrt(1 - y * y)
            direction = (radius * math.cos(2.39996 * i), y, radius * math.sin(2.39996 * i))
            visible_faces = {
                n
                for n, face in enumerate(self.faces)
                if compute_dot_product(face.normal, direction) > 0
            }
            visible_faces.add(ANY_FACE)
            max_count = max(
                max_count, sum(not visible_faces.isdisjoint(edge.faces) for edge in self.edges)
            )
        return max_count + self.armed

    def generate_vertex_rows(self) -> Iterator[tuple[Point, list[int], int]]:
        for index, point in enumerate(self.points):
            edges = [edge for edge in self.edges if index in edge.vertices]
            faces = sorted({face for edge in edges for face in edge.faces})
            if len(faces) > 4 or ANY_FACE in faces:
                faces = [ANY_FACE]
            yield point, (faces + faces[-1:] * 3)[:4], max(edge.visibility for edge in edges)

    def find_gun_vertex(self) -> int:
        """Returns the index of the hull vertex with the greatest z, then the smallest |x|."""
        return max(
            range(self.hull_vertex_count),
            default=0,
            key=lambda n: (self.points[n][2], -abs(self.points[n][0])),
        )

    def compute_normals(self) -> tuple[int, list[list[int]]]:
        """Returns the shift and the normals. A normal is also used as a point on its face,
        and is scaled up because a short one would be imprecise."""
        max_distance = max((face.distance for face in self.faces), default=255)
        shift = max(0, min(3, int(math.log2(160 / max_distance))))
        return shift, [
            [round(n * min(160, max(48, distance * 2**shift))) for n in normal]
            for normal, distance, _ in self.faces
        ]


DESIGNS: list[Ship] = []

# Ordnance, cargo and rocks.

ship = Ship(
    "missile",
    20,
    16,
    [(0, 0, 72), *make_polygon(3, 14, 36), *make_polygon(3, 14, -40)],
    armed=False,
)
for root, tip, tail in zip(
    make_polygon(3, 14, -10), make_polygon(3, 36, -58), make_polygon(3, 14, -40)
):
    ship.add_fin([root, tip, tail])

Ship("escape-pod", 6, 16, [(0, -6, 26), (0, 18, -12), *mirror_points((17, -9, -14))], armed=False)
Ship("plate", 4, 16, [], armed=False).add_fin(
    close_path((0, 0, 30), (18, 0, 8), (0, 0, -22), (-18, 0, 8))
)
Ship(
    "canister", 12, 16, [*make_polygon(4, 19, 24, 0.5), *make_polygon(4, 19, -24, 0.5)], armed=False
).add_marking("top", [(-13, -24), (13, 24)], 10).add_marking("belly", [(13, -24), (-13, 24)], 10)
Ship("splinter", 6, 16, [(3, 2, 38), (-12, 8, -6), (11, 5, -24), (2, -11, -4)], armed=False)
Ship(
    "boulder",
    11,
    20,
    [(4, 34, -6), (36, -4, 14), (-14, -8, 38), (-34, 2, -20), (14, -30, -26)],
    armed=False,
)
Ship(
    "asteroid",
    16,
    50,
    [
        (10, 78, -8),
        (76, 14, 26),
        (-8, 20, 80),
        (-80, 6, 10),
        (-22, 12, -76),
        (58, -30, -52),
        (-6, -72, 22),
    ],
    armed=False,
)
Ship(
    "rock-hermit", 16, 50, [*make_polygon(3, 58, 56), *make_polygon(3, 86, -40, 0.5)], armed=False
).add_marking("front", close_path((0, 20), (17, -10), (-17, -10)), MAX_VISIBILITY).add_fin(
    [(0, 58, 56), (0, 112, 70)]
)

# Stations. The slot lies along the roof vector, as the docking check expects.

ship = Ship(
    "station", 21, 120, [*make_polygon(6, 176, 110), *make_polygon(6, 176, -110)], armed=False
)
ship.add_marking("front", make_rectangle(0, 0, 18, 52), MAX_VISIBILITY)
ship.add_marking("front", [(18, 52), (152, 88)], MAX_VISIBILITY, True)
ship.add_marking("front", [(18, -52), (152, -88)], MAX_VISIBILITY, True)
ship.add_marking("rear", close_path((0, 176), (152, -88), (-152, -88)), MAX_VISIBILITY)

Ship(
    "dodo",
    24,
    125,
    [*make_polygon(6, 110, 150), *make_polygon(6, 200, 30), (0, 0, -230)],
    armed=False,
).add_marking("front", make_rectangle(0, 0, 18, 52), MAX_VISIBILITY)

# Small craft.

Ship(
    "shuttle",
    27,
    22,
    mirror_points((12, -10, 50), (20, 24, 14), (28, -20, 14), (20, 24, -40), (28, -20, -40)),
    armed=False,
).add_marking("top", close_path((-8, 42), (8, 42), (13, 22), (-13, 22))).add_marking(
    "rear", close_path((0, 14), (14, -10), (-14, -10))
).add_fin([(28, -20, 14), (54, -30, -44), (28, -20, -40)], mirror=True)

ship = Ship(
    "transporter",
    36,
    22,
    mirror_points(
        (16, -4, 66), (16, -16, 66), (22, 18, 36), (34, -16, 36), (22, 18, -60), (34, -16, -60)
    ),
    armed=False,
)
ship.add_marking("top", make_rectangle(0, 49, 12, 7)).add_marking(
    "top", make_rectangle(0, -12, 14, 36)
)
ship.add_marking("rear", make_rectangle(0, 0, 18, 7))
ship.add_fin([(34, -16, 36), (42, -30, 28), (42, -30, -52), (34, -16, -60)], 24, True)

Ship("worm", 18, 19, [(0, 0, 50), *make_polygon(5, 30, 20), (0, 0, -56)]).add_fin(
    close_path((0, 0, -56), (0, 24, -80), (0, -24, -80))
)

Ship(
    "adder",
    24,
    23,
    mirror_points((22, 0, 56), (40, 0, 16), (16, 16, 16), (16, -16, 16), (0, 0, -64)),
).add_marking("top", close_path((-12, 40), (12, 40), (0, 24))).add_fin(
    [(22, 0, 56), (26, -10, 76)], 20, True
).add_fin(close_path((0, 0, -64), (20, 0, -82), (-20, 0, -82)))

Ship(
    "gecko", 16, 20, [(0, -4, 60), *mirror_points((30, -4, 10)), (0, 24, 4), (0, -4, -54)]
).add_fin([(30, -4, 10), (74, -26, -46), (15, -4, -22)], mirror=True)

# Fighters.

Ship(
    "sidewinder", 15, 20, [(0, 0, 46), *mirror_points((62, 0, -10)), (0, 24, -26), (0, -18, -26)]
).add_fin(close_path((62, 0, -10), (72, 30, -40), (72, -24, -40)), mirror=True)

Ship("viper", 19, 23, [(0, -6, 84), *mirror_points((38, -16, -44)), (0, 30, -44)]).add_fin(
    [(19, -11, 20), (80, -34, -62), (38, -16, -44)], mirror=True
).add_fin([(0, 21, -12), (0, 66, -66), (0, 30, -44)]).add_marking(
    "rear", close_path((0, 14), (17, -8), (-17, -8))
)

Ship(
    "mamba",
    23,
    25,
    [(0, 0, 78), *mirror_points((28, 0, -10)), (0, 24, -20), (0, -18, -20), (0, 0, -56)],
).add_fin([(28, 0, -10), (80, 8, 34), (64, 6, -38), (0, 0, -56)], mirror=True).add_fin(
    [(80, 8, 34), (80, 8, 60)], 20, True
)

Ship("krait", 21, 25, [(0, 0, 60), *make_polygon(4, 30, -30)]).add_fin(
    [(30, 0, -30), (72, 32, -44), (64, 28, 34), (15, 0, 15)], mirror=True
).add_fin([(0, -30, -30), (0, -58, -46), (0, -15, 15)]).add_marking(
    "rear", make_rectangle(0, 0, 9, 9)
)

Ship(
    "moray",
    17,
    40,
    [(0, 0, 66), (0, 38, 10), (0, -32, 10), *mirror_points((28, 0, 16)), (0, 0, -44)],
).add_fin([(0, 0, -44), (0, 40, -80), (0, 0, -64), (0, -34, -80), (0, 0, -44)])

Ship(
    "asp-mk2",
    25,
    40,
    [*mirror_points((14, 0, 72), (56, 0, -6), (28, 0, -52)), (0, 24, -14), (0, -18, -14)],
).add_fin([(56, 0, -6), (78, 0, -66), (28, 0, -52)], mirror=True).add_marking(
    "top", close_path((-5, 46), (5, 46), (0, 22))
)

Ship(
    "fer-de-lance",
    26,
    40,
    [(0, 0, 116), *make_polygon(6, 32, -30, 0.5, 0.7), *make_polygon(6, 20, -66, 0.5, 0.7)],
).add_fin([(32, 0, -30), (56, 0, -88), (20, 0, -66)], mirror=True)

Ship(
    "constrictor", 19, 45, [(0, -6, 70), *mirror_points((44, -6, -8)), (0, 24, -20), (0, -6, -56)]
).add_fin([(44, -6, -8), (70, -16, 30), (38, -22, 92), (52, -14, 30), (44, -6, -8)], mirror=True)

Ship(
    "cougar",
    26,
    34,
    [(0, 0, 70), *mirror_points((26, 0, 10)), (0, 24, 0), (0, -18, 0), (0, 0, -30)],
).add_fin(
    [(26, 0, 10), (84, 0, -22), (46, 0, -28), (46, 18, -84), (0, 0, -30)], mirror=True
).add_fin([(-46, 18, -84), (46, 18, -84)])

# Traders, and the pirates and hunters who fly the same hulls.

Ship("cobra-mk1", 17, 22, [(0, 0, 62), *mirror_points((40, 0, -34), (18, 20, -34))]).add_fin(
    [(20, 0, 14), (72, -12, -8), (40, 0, -34)], mirror=True
).add_marking("rear", make_rectangle(0, 9, 12, 4))


def make_cobra(name: str) -> Ship:
    hull = mirror_points(
        (12, 0, 88),
        (52, 0, 4),
        (18, 30, 4),
        (18, -20, 4),
        (36, 0, -56),
        (12, 21, -56),
        (12, -14, -56),
    )
    return (
        Ship(name, 38, 50, hull)
        .add_marking("top", close_path((-7, 56), (7, 56), (11, 24), (-11, 24)), 24)
        .add_marking("rear", close_path((0, 11), (20, 1), (0, -7), (-20, 1)), 24)
    )


make_cobra("cobra-mk3-trader").add_fin(
    [(52, 0, 4), (116, -8, -34), (112, -8, -62), (36, 0, -56)], mirror=True
)
make_cobra("cobra-mk3-pirate").add_fin(
    [(52, 0, 4), (118, -14, 42), (96, -10, -40), (36, 0, -56)], mirror=True
)
make_cobra("cobra-mk3-hunter").add_fin(
    [(52, 0, 4), (108, 0, -44), (116, 36, -76), (36, 0, -56)], mirror=True
)


def make_python(name: str) -> Ship:
    return Ship(
        name,
        21,
        40,
        [(0, 0, 170), *make_polygon(4, 52, 70, 0, 0.7), *make_polygon(4, 36, -120, 0, 0.7)],
    )


make_python("python").add_fin([(0, 25, -120), (0, 78, -146), (0, 30, -36)])
make_python("python-pirate").add_fin([(52, 0, 70), (92, 0, 132), (47, 0, 11)], mirror=True)

Ship(
    "boa", 22, 40, [(0, 0, 120), *make_polygon(5, 66, 40), *make_polygon(5, 30, -110)]
).add_marking("rear", close_path((0, 14), (12, -7), (-12, -7)))

Ship(
    "anaconda",
    22,
    50,
    mirror_points((16, -12, 176), (34, 44, 60), (62, -34, 60), (34, 44, -140), (62, -34, -140)),
).add_marking("rear", close_path((0, 26), (30, -18), (-30, -18)), 24).add_fin(
    [(0, 44, -30), (0, 96, -150), (0, 44, -124)]
)

# The aliens, and the second processor's title piece: a ringed world.

ship = Ship("thargoid", 25, 55, [*swap_y_and_z(make_polygon(5, 110, 0)), (0, 56, 0), (0, -40, 0)])
for corner, claw, side in zip(
    swap_y_and_z(make_polygon(5, 110, 0)),
    swap_y_and_z(make_polygon(5, 186, -18, 0.3)),
    swap_y_and_z(make_polygon(5, 100, 0, 0.5)),
):
    ship.add_fin([corner, claw, [c * 0.9 for c in side]])

ship = Ship("thargon", 16, 20, [*swap_y_and_z(make_polygon(3, 30, 0)), (0, 20, 0), (0, -14, 0)])
for corner, claw, side in zip(
    swap_y_and_z(make_polygon(3, 30, 0)),
    swap_y_and_z(make_polygon(3, 54, -6, 0.2)),
    swap_y_and_z(make_polygon(3, 15, 0, 0.5)),
):
    ship.add_fin([corner, claw, side])

Ship("logo", 38, 99, [], armed=False).add_fin(close_path(*make_polygon(14, 110, 0))).add_fin(
    close_path(*[(x, y // 3 + x // 4, y) for x, y, _ in make_polygon(18, 220, 0)])
)


def format_initialiser(row: object) -> str:
    if isinstance(row, (list, tuple)):
        return "{" + ", ".join(format_initialiser(item) for item in row) + "}"
    return str(row)


def format_table(kind: str, name: str, rows: Iterable[object]) -> str:
    lines = ["   "]
    for row in map(format_initialiser, rows):
        if len(lines[-1]) + len(row) > 98:
            lines.append("   ")
        lines[-1] += f" {row},"
    return "\n".join([f"static const bw_elite_{kind} {name}[] = {{", *lines, "};\n"])


def format_design(design: Ship) -> tuple[str, str]:
    """Returns the C arrays of `design`, and its row in the table of models."""
    line_count = design.count_max_visible_lines()
    face_count, vertex_count = len(design.faces), len(design.points)
    if line_count > design.max_lines or face_count > MAX_FACES or vertex_count > MAX_VERTICES:
        sys.exit(
            f"{design.name} exceeds a limit: {line_count} lines of {design.max_lines}, "
            f"{face_count} faces of {MAX_FACES}, {vertex_count} vertices of {MAX_VERTICES}"
        )
    name = design.name.replace("-", "_")
    shift, normals = design.compute_normals()
    tables = format_table("vertex", f"{name}_vertices", design.generate_vertex_rows())
    tables += format_table("edge", f"{name}_edges", design.edges)
    if normals:
        tables += format_table(
            "face", f"{name}_faces", [(normal, MAX_VISIBILITY) for normal in normals]
        )
    cloud_count = min(vertex_count, design.max_lines - 2, 3 + design.dot_distance // 8, 12)
    return tables, (
        f"    [BW_ELITE_{name.upper()}] = {{{name}_vertices, {name}_edges,\n"
        f"        {name + '_faces' if normals else 'NULL'}, {vertex_count}, "
        f"{len(design.edges)}, {face_count}, {design.dot_distance}, {shift}, "
        f"{design.find_gun_vertex()}, {cloud_count}}},"
    )


def generate_source() -> str:
    tables, entries = zip(*map(format_design, DESIGNS))
    return "\n".join(
        [
            '#include "core/elite/models/models.h"\n\n/* clang-format off */',
            *tables,
            "const bw_elite_model bwi_elite_built_in_models[BW_ELITE_SHIP_TYPES] = {",
            *entries,
            "};",
            "/* clang-format on */\n",
        ]
    )


if __name__ == "__main__":
    write_or_check(ROOT / "src" / "core" / "elite" / "models" / "models.c", generate_source)
