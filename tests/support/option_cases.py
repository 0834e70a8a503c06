"""A case for each option and flag, for `test_every_option.py`. A new one needs a case here.

A key is an option's name, or "PLUG-IN:NAME" where one plug-in needs a case of its own.
"""

from typing import Any, NamedTuple

from PIL import Image

from support.tiled_rooms import shape, write_room


class Case(NamedTuple):
    value: Any
    beside: dict = {}
    """Other options, which are set both with and without this one."""
    keys: dict = {}
    """Other keys of the recipe, likewise."""
    checked: bool = False
    """Whether `check` must fail a level that was made without it."""
    refusal: str = ""
    """What the error says if it is refused; or, for a guard, if it is left out."""


KIND_RECIPES = {
    "maze": {"size": [21, 15]},
    "dungeon": {"size": [40, 30]},
    "strategy": {"size": [48, 48]},
    "terrain": {"size": [33, 33]},
    "track": {},
}


def sketch(width, height):
    """A pinned room of 5x3 tiles with doorways, and a second one below it."""
    rows = ["###??##", "#.....#", "?.....?", "#.....#", "###??##", "???????"] * 2
    rows = ["", "", *("??" + row for row in rows)]
    return [row.ljust(width, "?") for row in rows + [""] * (height - len(rows))]


def _sketch_cases(kind):
    drawn = {"sketch": sketch(*KIND_RECIPES[kind]["size"])}
    return {
        f"{kind}:sketch": Case(drawn["sketch"], checked=True),
        f"{kind}:pin": Case([[2, 2, 7, 5]], drawn, checked=True),
        f"{kind}:unpin": Case([[2, 2, 7, 5]], drawn, checked=True),
    }


GENERATORS = {
    **_sketch_cases("maze"),
    **_sketch_cases("dungeon"),
    "start": Case([3, 5], checked=True),
    "exit": Case([7, 9], checked=True),
    "checkpoints": Case([[x, x] for x in (2, 4, 6, 8, 10)], checked=True),
    "perfect": Case(True, keys={"objectives": {"loops": "max"}}, checked=True),
    "floor": Case(9),
    "empty_rooms": Case(1.0),
    "encounters": Case("encounters.toml"),
    "templates": Case("plain", checked=True),
    "spawn_budget": Case([1, 5], {"templates": "nest.tmj"}),
    "dungeon.cave:spawn_budget": Case([1, 5], {"templates": "nest.tmj"}, refusal="never altered"),
    "joins": Case("doors", checked=True),
    "dungeon.cave:joins": Case("doors", refusal="joins"),
    "corridor_width": Case(2, checked=True),
    "graph": Case(["start - a - b - exit", "a - c"], checked=True),
    "items": Case(["bombs"], checked=True),
    "locked": Case(["treasure"], checked=True),
    "contents": Case({"a": ["ogre", "ogre"]}, {"graph": ["start - a - exit"]}, checked=True),
    "players": Case(3, checked=True),
    "symmetry": Case("half-turn", checked=True),
    "minerals": Case(1, checked=True),
    "gas": Case(1, checked=True),
    "ridges": Case(2),
    "nodes": Case(3, checked=True),
    "width": Case(9, checked=True),
    "area": Case([500, 400], checked=True),
    "direction": Case("clockwise", {"direction": "counterclockwise"}, checked=True),
    "hills": Case(10, checked=True),
    "points": Case(7),
}

SEARCHES = {
    "population": Case(10),
    "sigma": Case(0.4),
    "step": Case(0.2),
    "crossover": Case(0.95),
    "mu": Case(7),
    "lambda": Case(5),
    "patience": Case(1, {"lambda": 4, "steady": True}),
    "steady": Case(True, {"lambda": 4, "patience": 12}),
    "tournament": Case(2),
    "elite": Case(20),
    "features": Case(["folding", "roundness"]),
    "cells": Case(3),
    "inertia": Case(0.2),
    "pull": Case(0.5),
}

_OWN = {"tileset": "own.tsx", "tiles": {"wall": 0, "floor": 1}}
_TERRAINS = {"tileset": "own.tsx", "tiles": {"wall": "Rock", "floor": "Sand"}}
FORMATS = {
    "heights": Case(False),
    "resolution": Case(17, {"verify": False}),
    "verify": Case(False, {"resolution": 17}, refusal="verify = false"),
    "route": Case(True),
    "width": Case(100),
    "tileset": Case("other.tsx", _OWN),
    "tiles": Case({"wall": 2, "floor": 3}, _OWN),
    "wang_set": Case("Second", _TERRAINS | {"wang_set": "First"}),
    "collision": Case(True),
    "glb:collision": Case(False),
    "unity": Case(False),
    "project": Case(True),
}

_BLIND = "has no effect"
AGENTS = {
    "like": Case("novice"),
    "novice:like": Case("expert"),
    "kills": Case(150),
    "killer:kills": Case(0),
    "treasure": Case(900),
    "collector:treasure": Case(0),
    "health": Case(1000),
    "survivalist:health": Case(0),
    "caution": Case(False, keys={"hero": {"hp": 12}}),
    "novice:caution": Case(True, keys={"hero": {"hp": 12}}),
    "sight": Case(2),
    "memory": Case(1, refusal=_BLIND),
    "novice:memory": Case(1),
    "expert:memory": Case(1),
    "reaction": Case(9),
    "runner:reaction": Case(100, keys={"hero": {"hp": 15}}),
    "mistakes": Case(0.5),
}


class Flag(NamedTuple):
    given: str
    command: str = ""
    """The command line to add it to, if not the usual one."""
    statuses: tuple = (0, 0)
    """The exit status without it, and with it."""


COMMANDS = {
    "build": "build maze.toml -o out",
    "check": "check maze.txt",
    "compare": "compare trial.toml -o out",
    "export": "export maze.txt --format png -o out",
    "generate": "generate maze.toml -o out",
    "list": "list generators maze",
    "play": "play dungeon.json --agent novice",
    "repair": "repair broken.txt -o out",
    "schema": "schema recipe",
    "studio": "studio maze.toml",
}

FLAGS = {
    "--json": Flag("--json"),
    "--output": Flag("--output elsewhere"),
    "--workers": Flag("--workers 3"),
    "--format": Flag("--format csv"),
    "--recipe": Flag("--recipe plugin.toml"),
    "--require": Flag("--require path_length=8"),
    "build:--check": Flag("--check", statuses=(0, 1)),
    "build:--force": Flag("--force", "build maze.toml -o taken", (1, 0)),
    "check:--recipe": Flag("--recipe maze.toml", statuses=(0, 1)),
    "check:--require": Flag("--require path_length=1", statuses=(0, 1)),
    "check:--legend": Flag("--legend X=exit", "check odd.txt", (2, 0)),
    "compare:--runs": Flag("--runs 3"),
    "compare:--scheduler": Flag("--scheduler ours"),
    "compare:--force": Flag("--force", "compare trial.toml -o taken", (2, 0)),
    "export:--option": Flag("--option png.route=true"),
    "export:--recipe": Flag("--recipe route.toml"),
    "export:--legend": Flag("--legend X=exit", "export odd.txt --format png -o out", (2, 0)),
    "export:--force": Flag("--force", "export broken.txt --format png -o out", (1, 0)),
    "generate:--seed": Flag("--seed 2"),
    "generate:--count": Flag("--count 3"),
    "generate:--size": Flag("--size 11x9"),
    "generate:--maximize": Flag("--maximize dead_ends"),
    "generate:--minimize": Flag("--minimize dead_ends"),
    "generate:--search": Flag("--search ga"),
    "generate:--budget": Flag("--budget 1"),
    "generate:--front": Flag(
        "--front", "generate maze.toml --count 1 --maximize turns,dead_ends -o out"
    ),
    "generate:--route": Flag("--route", "generate maze.toml --format png -o out"),
    "generate:--force": Flag("--force", "generate maze.toml -o taken", (2, 0)),
    "play:--agent": Flag("--agent runner"),
    "play:--seed": Flag("--seed 5"),
    "play:--runs": Flag("--runs 2"),
    "play:--heatmap": Flag("--heatmap a.png"),
    "play:--danger": Flag("--danger a.png"),
    "play:--gif": Flag("--gif a.gif", "play maze.txt"),
    "play:--recipe": Flag("--recipe frail.toml"),
    "play:--legend": Flag("--legend X=exit", "play odd.txt", (2, 0)),
    "play:--force": Flag("--force", "play maze.txt --heatmap own.png", (2, 0)),
    "repair:--recipe": Flag("--recipe moved.toml"),
    "repair:--legend": Flag("--legend X=exit", "repair odd.txt -o out", (2, 0)),
    "repair:--budget": Flag("--budget 1", "repair maze.txt --require path_length=14 -o o", (0, 1)),
    "repair:--force": Flag("--force", "repair broken.txt -o taken", (2, 0)),
    "studio:--port": Flag("--port 0"),
    "studio:--db": Flag("--db other.db"),
    "studio:--no-browser": Flag("--no-browser"),
}

_MAZE = "#########\n#S....E.#\n#.......#\n#.......#\n#.......#\n#########\n"
_FILES = {
    "maze.txt": _MAZE.replace("E.", ".E"),
    "odd.txt": _MAZE.replace("E", "X"),
    "broken.txt": "#######\n#S.#.E#\n#..#..#\n#..#..#\n#######\n",
    "maze.toml": 'generator = "maze"\nseed = 1\ncount = 2\nsize = [9, 9]\nsearch.budget = 200\n'
    'output.formats = ["json"]\n',
    "route.toml": 'generator = "maze"\noutput.png.route = true\n',
    "moved.toml": 'generator = "maze"\noptions.start = [1, 3]\n',
    "frail.toml": 'generator = "dungeon"\nhero.hp = 3\n',
    "plugin.toml": 'generator = "maze"\nplugins = ["mine.py"]\n',
    "mine.py": 'import pcg\n\nclass Mine(pcg.Generator):\n    """Mine."""\n    name = "maze.x"\n',
    "trial.toml": 'runs = 2\nseed = 1\nmeasure = ["turns"]\n'
    'recipe = { generator = "maze", size = [9, 9], search.budget = 20 }\n'
    'vary.search = { es = { algorithm = "es" }, ga = { algorithm = "ga" } }\n',
    "encounters.toml": '[lone]\nbehaviors = ["guard"]\ncount = [1, 1]\n',
    "taken/maze-000.json": "mine",
    "taken/broken.txt": "mine",
    "taken/runs.csv": "mine",
}


def _terrain_set(name, rock, sand):
    colours = '<wangcolor name="Rock" color="#000000"/><wangcolor name="Sand" color="#ffffff"/>'
    tiles = "".join(
        f'<wangtile tileid="{tile}" wangid="{",".join(colour * 8)}"/>'
        for tile, colour in ((rock, "1"), (sand, "2"))
    )
    return f'<wangset name="{name}" type="mixed" tile="-1">{colours}{tiles}</wangset>'


def write_inputs(folder):
    """The files that the cases name."""
    (folder / "taken").mkdir()
    write_room(folder / "nest.tmj", [shape("spawner", 2, 2)])
    for name, text in _FILES.items():
        (folder / name).write_text(text)
    Image.new("RGB", (32, 8), "tan").save(folder / "own.png")
    for name in ("own", "other"):
        (folder / f"{name}.tsx").write_text(
            f'<tileset name="{name}" tilewidth="8" tileheight="8" tilecount="4" columns="4">'
            '<image source="own.png" width="32" height="8"/><wangsets>'
            f"{_terrain_set('First', 0, 1)}{_terrain_set('Second', 2, 3)}</wangsets></tileset>"
        )
