"""Prints, as JSON, what mcschematic finds in the .schem on standard input, and what
minecraft-data knows of each block state in it."""

import json
import sys
import tempfile
from pathlib import Path

import minecraft_data
import nbtlib
import numpy
from mcschematic import MCSchematic

VERSION = "1.18.2"

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "tomb.schem")
    path.write_bytes(sys.stdin.buffer.read())
    structure = MCSchematic(str(path)).getStructure()
    tags = nbtlib.load(path)

known = minecraft_data(VERSION).blocks_name
releases = minecraft_data.common().protocolVersions


def values_of(field):
    if field["type"] == "bool":
        return ["true", "false"]
    return [str(value) for value in field.get("values") or range(field["num_values"])]


def describe(state):
    """Raises an error unless the block, each property and each value exist."""
    namespace, _, rest = state.partition(":")
    name, _, listed = rest.rstrip("]").partition("[")
    assert namespace == "minecraft" and name in known, state
    allowed = {it["name"]: values_of(it) for it in known[name]["states"]}
    properties = dict(pair.split("=") for pair in listed.split(",") if pair)
    assert all(value in allowed[key] for key, value in properties.items()), state
    return {"name": name, "properties": properties, "collides": known[name]["boundingBox"] == "block"}


size = [int(tags[side]) for side in ("Width", "Height", "Length")]
corner = [int(tags["Metadata"]["WEOffset" + axis]) for axis in "XYZ"]
# mcschematic keeps no air, and numbers it 0. It counts cells from the origin of a paste.
placed = structure.getBlockStates()
x, y, z = (numpy.array(list(placed.keys())) - corner).T
blocks = numpy.zeros((size[1], size[2], size[0]), numpy.uint8)
blocks[y, z, x] = list(placed.values())
palette = structure.getInternalBlockPalette()

json.dump(
    {
        "root": tags.root_name,
        "version": int(tags["Version"]),
        "dataVersion": int(tags["DataVersion"]),
        "knownDataVersion": next(it["dataVersion"] for it in releases if it["minecraftVersion"] == VERSION),
        "name": str(tags["Metadata"]["Name"]),
        "offset": [int(axis) for axis in tags["Offset"]],
        "paletteMax": int(tags["PaletteMax"]),
        "numbers": sorted(int(number) for number in tags["Palette"].values()),
        "size": size,
        "corner": corner,
        "states": [describe(palette[number]) for number in range(len(palette) // 2)],
        "blocks": blocks.tobytes().hex(),
    },
    sys.stdout,
)
