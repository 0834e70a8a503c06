"""A furnished dungeon to export, and the real Tiled to open it with."""

import contextlib
import os
import subprocess
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from pcg.core.registry import Registry
from support import outside

TILES = """
##!###P##########!#####
#.......#####.........#
#.O.=.O.#####..~~-~~..#
#...=...+...+..~~-~~..#
#.O.=.O.#####...~-~...#
#...=...#####.........#
####+###########+++####
####.###########...####
####+###########+++####
#TTT...Q####,,,,,....##
#......q####,,Y,,..#.##
#.......####,,,,,....##
#######################
"""

SOLID = {"!": "torch", "P": "banner", "O": "pillar", "~": "water", "T": "table", "Y": "tree"}
WALKABLE = {"=": "carpet", "-": "bridge", "+": "door", ",": "grass", "q": "pressure plate"}
AWKWARD = ['<b>&"it\'s"', "../up", "=1+1", "a,b", " spaced ", "line\nbreak\r\x07", "日本語\\"]


def crypt_data():
    legend = {glyph: {"name": name, "walkable": False} for glyph, name in SOLID.items()}
    legend |= {glyph: {"name": name, "walkable": True} for glyph, name in WALKABLE.items()}
    legend["Q"] = {"name": "obelisk", "walkable": False}
    goblin = {"name": "goblin", "hp": 6, "attack": 2, "armor": 0, "behavior": "guard"}
    rooms = [
        ((1, 1, 7, 5), "hall", ["start"], [(8, 3, 1), (4, 6, 2)], 0),
        ((13, 1, 9, 5), "pool", [], [(12, 3, 0), (16, 6, 3)], 1),
        ((1, 9, 7, 3), "mess", ["shop", "safe"], [(4, 8, 0)], 1),
        ((12, 9, 9, 3), "garden", ["boss"], [(16, 8, 1)], 2),
    ]
    return {
        "tiles": TILES.split(),
        "legend": legend,
        "entities": [
            {"type": "start", "x": 4, "y": 3},
            {"type": "exit", "x": 17, "y": 10},
            {"type": "key", "x": 4, "y": 9, "color": "red"},
            {"type": "lock", "x": 16, "y": 6, "color": "red", "width": 3},
            {"type": "key", "x": 5, "y": 3},
            {"type": "lock", "x": 8, "y": 3},
            {"type": "enemy", "x": 14, "y": 1, **goblin, "loot": ["gold", 3], "speed": 1.5},
            {"type": "potion", "x": 1, "y": 11, "heal": 10, "cursed": True},
            {"type": "treasure", "x": 21, "y": 1, "id": 7, "worth": 2**40},
        ],
        "rooms": [
            {
                "bounds": bounds,
                "template": template,
                "tags": tags,
                "doors": [{"x": x, "y": y, "to": to} for x, y, to in doors],
                "neighbours": [to for *_, to in doors],
                "depth": depth,
            }
            for bounds, template, tags, doors, depth in rooms
        ],
        "hero": {"hp": 33},
        "solution": "D" * 6 + "U" * 6 + "R" * 10 + "DD" + "RRR" + "D" * 5,
    }


def dungeon(data):
    return Registry().kind("dungeon").from_json(data)


def crypt():
    level = dungeon(crypt_data())
    level.metrics, level.provenance = {"path_length": 32}, {"seed": 7, "index": 3}
    return level


def awkward():
    """The crypt, with text that an editor or a spreadsheet could take for something else."""
    data = crypt_data()
    data["legend"]["Q"]["name"] = AWKWARD[0]
    for x, text in enumerate(AWKWARD, 1):
        data["entities"].append({"type": "inert", "x": x, "y": 1, "name": text, "says": text})
        data["entities"].append({"type": text, "x": x, "y": 5, text: 1, "HP": "none"})
    data["entities"] += [{"type": type, "x": 1, "y": 2} for type in ("room", "wall", "player")]
    data["rooms"][0] |= {"template": AWKWARD[2], "tags": AWKWARD[:3]}
    data["rooms"][1] |= {"template": AWKWARD[5], "tags": AWKWARD}
    return dungeon(data)


def run(program, *args):
    home = str(args[-1].parent / "home")
    places = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), home)
    env = os.environ | places | {"QT_QPA_PLATFORM": "offscreen"}
    command = [outside.program(program), *map(str, args)]
    subprocess.run(command, env=env, check=True, capture_output=True, timeout=60)
    return args[-1]


def resaved(source, target, *flags):
    """Tiled's own copy of a map, in the format that the target's suffix names."""
    format = "tmx" if target.suffix == ".tmx" else "json"
    return run("tiled", *flags, "--export-map", format, source, target)


def rendered(path):
    """Tiled's picture of a map, as RGB."""
    picture = run("tmxrasterizer", "--no-smoothing", path, path.with_name(f"{path.name}.png"))
    return np.asarray(Image.open(picture).convert("RGB")).astype(int)


@contextlib.contextmanager
def edited(path):
    """A .tmx file's XML, which is saved again afterwards."""
    tree = ElementTree.parse(path)
    yield tree.getroot()
    tree.write(path, "utf-8")


def paint(root, layer, x, y, number):
    data = root.find(f"layer[@name='{layer}']/data")
    tiles = data.text.split(",")
    tiles[y * int(root.get("width")) + x] = str(number)
    data.text = ",".join(tiles)
