"""Lay out a city of the KayKit and Kenney city kits, and write it as one instanced GLB.

Camera 0 drives through the streets, and camera 1 looks down from the air.
"""

import argparse
import json
import math
import random
import struct
import sys
from array import array
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Tile = tuple[int, int]

MAX_COUNT = 1 << 26  # the most instances that Culet holds
INSTANCING = "EXT_mesh_gpu_instancing"

# The plan is drawn in KayKit's units. Kenney's tiles are half as wide.
METRES = 5
TILE = 2
ROAD_TOP, PAVEMENT_TOP, AXLE = 0.07, 0.1, 0.061
BLOCK = 5  # tiles from street to street

# Where a model's +Z points after each quarter turn to the left.
HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))

# Which of the headings each road leaves open.
ROADS = {
    "kaykit/road_straight": {0, 2},
    "kaykit/road_corner": {0, 1},
    "kaykit/road_tsplit": {0, 1, 2},
    "kaykit/road_junction": {0, 1, 2, 3},
}
TOWN_HOUSES = [f"kaykit/building_{letter}" for letter in "ABCCDDEEFFGGHH"]
SUBURB = [f"kenney/building-small-{letter}" for letter in "aabbccd"] + ["kenney/building-garage"]
GREENS = ["kenney/grass", "kenney/grass-trees", "kenney/grass-trees", "kenney/grass-trees-tall"]
CARS = ["kaykit/car_sedan", "kaykit/car_sedan", "kaykit/car_taxi"]
STREET_PROPS = [f"kaykit/{name}" for name in ("bench", "bush", "bush", "firehydrant", "trash_A")]
YARD_PROPS = [f"kaykit/{name}" for name in ("dumpster", "box_A", "box_A", "trash_A", "bush")]


def turned(x: float, z: float, turns: int) -> tuple[float, float]:
    sine, cosine = HEADINGS[turns % 4]
    return x * cosine + z * sine, z * cosine - x * sine


def rotation(yaw: float, pitch: float = 0) -> list[float]:
    sy, cy, sp, cp = math.sin(yaw / 2), math.cos(yaw / 2), math.sin(pitch / 2), math.cos(pitch / 2)
    return [cy * sp, sy * cp, -sy * sp, cy * cp]


# ---- The plan ----------------------------------------------------------------------------------


class Plan:
    """A square of blocks within a ring road. `places` holds each model's x, y, z and turns."""

    def __init__(self, blocks: int) -> None:
        self.low = -(blocks // 2) * BLOCK
        self.high = self.low + blocks * BLOCK
        self.tour = min(2, blocks // 2) * BLOCK  # the camera's streets lie this far from the middle
        self.random = random.Random(1)
        self.places: dict[str, array[float]] = defaultdict(lambda: array("f"))
        span = range(self.low, self.high + 1)
        self.roads = {(i, j) for i in span for j in span if self.is_road(i, j)}
        for j in span:
            for i in span:
                (self.pave if (i, j) in self.roads else self.build)((i, j))

    def is_road(self, i: int, j: int) -> bool:
        """One stretch in seven is built over, and never two at one crossing."""
        if i % BLOCK and j % BLOCK:
            return False
        if i in (self.low, self.high) or j in (self.low, self.high):
            return True
        if max(abs(i), abs(j)) == self.tour:
            return True
        phase = (i // BLOCK + 3 * (j // BLOCK)) % 7
        return not ((i % BLOCK and phase == 0) or (j % BLOCK and phase == 2))

    def roads_beside(self, tile: Tile) -> set[int]:
        i, j = tile
        return {turns for turns, (x, z) in enumerate(HEADINGS) if (i + x, j + z) in self.roads}

    def put(
        self, model: str, tile: Tile, turns: int, at: tuple[float, float, float] = (0, 0, 0)
    ) -> None:
        """`at` turns with the model."""
        x, z = turned(at[0], at[2], turns)
        self.places[model].extend((tile[0] * TILE + x, at[1], tile[1] * TILE + z, turns % 4))

    def pave(self, tile: Tile) -> None:
        arms = self.roads_beside(tile)
        model, turns = next(
            (model, turns)
            for model, openings in ROADS.items()
            for turns in range(4)
            if {(opening + turns) % 4 for opening in openings} == arms
        )
        if model != "kaykit/road_straight":
            self.put(model, tile, turns)
            for arm in arms if len(arms) > 2 else ():
                self.put("kaykit/trafficlight_A", tile, arm, (0.95, PAVEMENT_TOP, 0.95))
            return
        step = sum(tile) % BLOCK
        zebra = step == 1 and self.random.random() < 0.5
        self.put("kaykit/road_straight_crossing" if zebra else model, tile, turns)
        for side in (turns, turns + 2):
            if (step + side // 2) % 2:
                self.put("kaykit/streetlight", tile, side, (0.96, PAVEMENT_TOP, 0))
            if not zebra and self.random.random() < 0.3:
                along = self.random.uniform(-0.45, 0.45)
                self.put(self.random.choice(CARS), tile, side, (-0.33, ROAD_TOP + AXLE, along))

    def build(self, tile: Tile) -> None:
        column, row = tile[0] // BLOCK, tile[1] // BLOCK
        fronts = sorted(self.roads_beside(tile))
        turns = self.random.choice(fronts or range(4))
        if (3 * column + 7 * row) % 23 == 3:
            fountain = tile[0] % BLOCK == tile[1] % BLOCK == 2
            model = "kenney/pavement-fountain" if fountain else self.random.choice(GREENS)
            self.put(model, tile, turns)
        elif not fronts:
            self.build_yard(tile, turns)
        elif math.cos(0.55 * column) + math.cos(0.45 * row) < -0.3:
            self.put(self.random.choice(SUBURB), tile, turns)
        else:
            self.put(self.random.choice(TOWN_HOUSES), tile, turns)
            for x in (-0.75, 0.3):
                if self.random.random() < 0.5:
                    prop = self.random.choice(STREET_PROPS)
                    self.put(prop, tile, turns, (x, PAVEMENT_TOP, 0.94))

    def build_yard(self, tile: Tile, turns: int) -> None:
        if self.random.random() < 0.65:
            self.put(self.random.choice(GREENS), tile, turns)
            return
        self.put("kaykit/base", tile, turns)
        for side in range(4):
            at = (self.random.uniform(-0.2, 0.2), PAVEMENT_TOP, -0.7)
            self.put(self.random.choice(YARD_PROPS), tile, side, at)


# ---- Reading the kit ---------------------------------------------------------------------------


class Model:
    """One file of the kit. Its nodes may be shifted, but not turned or scaled."""

    def __init__(self, kit: Path, name: str) -> None:
        self.name = name
        is_kenney = name.startswith("kenney/")
        self.unit = 2 if is_kenney else 1
        self.path = kit / f"{name}.{'glb' if is_kenney else 'gltf'}"
        data = self.path.read_bytes()
        if data.startswith(b"glTF"):
            end = 20 + int.from_bytes(data[12:16], "little")
            self.json: Json = json.loads(data[20:end])
            self.buffer = data[end + 8 :]
        else:
            self.json = json.loads(data)
            self.buffer = self.read_beside(self.json["buffers"][0])
        scene = self.json["scenes"][self.json.get("scene", 0)]
        self.parts = self.find_parts(scene["nodes"], [0, 0, 0])

    def read_beside(self, owner: Json) -> bytes:
        uri: str = owner["uri"]
        return (self.path.parent / uri).read_bytes()

    def find_parts(self, nodes: list[int], origin: list[float]) -> list[tuple[int, list[float]]]:
        """Each mesh and where it stands."""
        parts = []
        for node in (self.json["nodes"][index] for index in nodes):
            if node.keys() & {"rotation", "scale", "matrix"}:
                raise ValueError(f"{self.path}: a node is turned or scaled")
            at = [a + b for a, b in zip(origin, node.get("translation", (0, 0, 0)), strict=True)]
            if "mesh" in node:
                parts.append((node["mesh"], at))
            parts += self.find_parts(node.get("children", []), at)
        return parts


class Kit(dict[str, Model]):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __missing__(self, name: str) -> Model:
        self[name] = Model(self.folder, name)
        return self[name]

    def count_objects(self, plan: Plan) -> int:
        return sum(len(self[name].parts) * len(at) // 4 for name, at in plan.places.items())


# ---- Writing -----------------------------------------------------------------------------------


class Glb:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.data = bytearray()
        self.images: dict[bytes, int] = {}

    def add(self, kind: str, item: Any) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def share(self, kind: str, item: Any) -> int:
        return self.lists[kind].index(item) if item in self.lists[kind] else self.add(kind, item)

    def add_bytes(self, data: bytes, view: Json | None = None) -> int:
        place = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return self.add("bufferViews", (view or {}) | place)

    def add_floats(self, values: list[float], width: int, **more: Any) -> int:
        accessor = {
            "bufferView": self.add_bytes(array("f", values).tobytes()),
            "componentType": 5126,
            "count": len(values) // width,
            "type": f"VEC{width}" if width > 1 else "SCALAR",
        }
        return self.add("accessors", accessor | more)

    def copy_accessor(self, model: Model, index: int) -> int:
        accessor = model.json["accessors"][index]
        view = model.json["bufferViews"][accessor["bufferView"]]
        data = model.buffer[view.get("byteOffset", 0) :][: view["byteLength"]]
        return self.add("accessors", accessor | {"bufferView": self.add_bytes(data, view)})

    def copy_texture(self, model: Model, index: int) -> int:
        texture = model.json["textures"][index]
        png = model.read_beside(model.json["images"][texture["source"]])
        if png not in self.images:
            image = {"bufferView": self.add_bytes(png), "mimeType": "image/png"}
            self.images[png] = self.add("images", image)
        sampler = self.share("samplers", model.json["samplers"][texture["sampler"]])
        return self.share("textures", {"source": self.images[png], "sampler": sampler})

    def with_own_textures(self, model: Model, settings: Json) -> Json:
        copy = {}
        for key, value in settings.items():
            if key.endswith("Texture"):
                copy[key] = value | {"index": self.copy_texture(model, value["index"])}
            else:
                copy[key] = self.with_own_textures(model, value) if type(value) is dict else value
        return copy

    def copy_primitive(self, model: Model, primitive: Json) -> Json:
        material = self.with_own_textures(model, model.json["materials"][primitive["material"]])
        attributes = primitive["attributes"].items()
        return primitive | {
            "attributes": {name: self.copy_accessor(model, index) for name, index in attributes},
            "indices": self.copy_accessor(model, primitive["indices"]),
            "material": self.share("materials", material),
        }

    def add_instances(self, model: Model, places: "array[float]") -> None:
        """Adds a node for each of the model's meshes. The node's scale applies to the places."""
        for extension in (INSTANCING, *model.json.get("extensionsUsed", ())):
            self.share("extensionsUsed", extension)
        turns = [int(each) for each in places[3::4]]
        quarters = [rotation(each * math.pi / 2) for each in range(4)]
        rotations = self.add_floats([value for each in turns for value in quarters[each]], 4)
        for mesh, (dx, dy, dz) in model.parts:
            shifts = [turned(dx, dz, each) for each in range(4)]
            translations: list[float] = []
            for x, y, z, each in zip(places[::4], places[1::4], places[2::4], turns, strict=True):
                sx, sz = shifts[each]
                translations += (x / model.unit + sx, y / model.unit + dy, z / model.unit + sz)
            attributes = {"TRANSLATION": self.add_floats(translations, 3), "ROTATION": rotations}
            primitives = model.json["meshes"][mesh]["primitives"]
            copy = {"primitives": [self.copy_primitive(model, each) for each in primitives]}
            node = {
                "name": model.name,
                "mesh": self.add("meshes", copy),
                "scale": [METRES * model.unit] * 3,
                "extensions": {INSTANCING: {"attributes": attributes}},
            }
            self.add("nodes", node)

    def add_camera(self, name: str, position: list[float], facing: list[float]) -> int:
        lens = {"name": name, "type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.1}}
        node = {"name": name, "translation": position, "rotation": facing}
        return self.add("nodes", node | {"camera": self.add("cameras", lens)})

    def write(self, path: Path) -> None:
        document = self.lists | {
            "asset": {"version": "2.0", "generator": "Culet's make_kit_city.py"},
            "extensionsRequired": [INSTANCING],
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self.lists["nodes"])))}],
            "buffers": [{"byteLength": len(self.data)}],
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        with path.open("wb") as file:
            file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.data)))
            file.write(struct.pack("<I4s", len(text), b"JSON") + text)
            file.write(struct.pack("<I4s", len(self.data), b"BIN\0") + self.data)


# ---- Cameras -----------------------------------------------------------------------------------


def add_street_camera(glb: Glb, plan: Plan) -> None:
    """One lap along the middle of the tour's streets, with the corners rounded."""
    speed, height, radius, steps = 7, 2.4, 5, 8
    straight = plan.tour * TILE * METRES - radius
    keys: list[tuple[list[float], list[float]]] = []
    for side in range(4):
        bend = [step / steps * math.pi / 2 for step in range(steps + 1)]
        way = [(radius * math.cos(a), -straight - radius * math.sin(a), a) for a in bend]
        for x, z, yaw in [(radius, straight, 0), *way][side > 0 :]:
            x, z = turned(straight + x, z, side)
            keys.append(([x, height, z], rotation(side * math.pi / 2 + yaw + 0.15, 0.1)))
    times = [0.0]
    for (last, _), (position, _) in pairwise(keys):
        times.append(times[-1] + math.dist(last, position) / speed)

    node = glb.add_camera("street", *keys[0])
    clock = glb.add_floats(times, 1, min=[0], max=[array("f", times)[-1]])
    animation: Json = {"name": "drive", "samplers": [], "channels": []}
    for index, (path, width) in enumerate((("translation", 3), ("rotation", 4))):
        values = glb.add_floats([value for key in keys for value in key[index]], width)
        animation["samplers"].append({"input": clock, "output": values})
        animation["channels"].append({"sampler": index, "target": {"node": node, "path": path}})
    glb.add("animations", animation)


def make_city(kit: Kit, count: int) -> tuple[Glb, int]:
    sample_blocks = 14
    density = kit.count_objects(Plan(sample_blocks)) / sample_blocks**2
    plan = Plan(max(2, round(math.sqrt(count / density))))
    glb = Glb()
    for name, places in sorted(plan.places.items()):
        glb.add_instances(kit[name], places)
    add_street_camera(glb, plan)
    glb.add_camera("air", [130, 110, 190], rotation(0.6, -0.38))
    return glb, kit.count_objects(plan)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="the folder that holds kaykit/ and kenney/")
    parser.add_argument("output", type=Path, help="the .glb to write")
    parser.add_argument(
        "count", type=int, nargs="?", default=1_000_000, help="about how many objects (1000000)"
    )
    arguments = parser.parse_args()
    if not 1 <= arguments.count <= MAX_COUNT:
        parser.error(f"count must be from 1 to {MAX_COUNT}")
    try:
        glb, objects = make_city(Kit(arguments.kit), arguments.count)
        glb.write(arguments.output)
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")
    print(f"{arguments.output}: {objects:,} objects")


if __name__ == "__main__":
    main()
