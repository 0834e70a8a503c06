"""What `check` says of a level that breaks an option, and what `repair` makes of it."""

import dataclasses

import numpy as np
import pytest
from scipy import ndimage

import pcg
from pcg.core.registry import Registry
from pcg.kinds.grid.level import Entity
from support import outside
from support.studio import InProcess

RING = "#######\n#E....#\n#.###.#\n#.###.#\n#..S..#\n#######\n"
WALLED = "#########\n#S..#...#\n#...#..E#\n#...#...#\n#########\n"
SKETCH = ["???????", "???#???", "???.???", "?????E?", "???????", "???????"]
GRAPH = ["start - a - b - exit", "a - c - b"]


@pytest.fixture
def drawn(tmp_path):
    def load(text, kind):
        (tmp_path / "map.txt").write_text(text)
        return pcg.load(tmp_path / "map.txt", recipe=kind)

    return load


def said(level, recipe):
    return [str(problem) for problem in pcg.check(level, recipe).problems]


def with_tiles(level, glyph, *places):
    rows = [list(row) for row in level.tiles]
    for x, y in places:
        rows[y][x] = glyph
    return dataclasses.replace(level, tiles=tuple(map("".join, rows)))


def body_reaches_everything(walkable, width):
    square = np.ones((width, width), bool)
    pieces = ndimage.label(ndimage.binary_erosion(walkable, square))[1]
    return pieces == 1 and (ndimage.binary_opening(walkable, square) == walkable).all()


def test_a_problem_names_the_option_what_it_wants_and_what_there_is(drawn):
    options = {"start": [1, 1], "perfect": True, "checkpoints": [[3, 2], [30, 1]]}
    assert said(drawn(RING, "maze"), {"generator": "maze", "options": options}) == [
        "option at (3, 4): options.start asks for the start at (1, 1), but it is at (3, 4)",
        "option at (2, 1): options.perfect asks for no loops, but the maze has 1 loop",
        "option at (3, 2): options.checkpoints asks for a way to (3, 2), but that is a wall",
        "option: options.checkpoints asks for a way to (30, 1), but that is outside the map",
    ]


def test_no_built_in_generator_is_constructed_to_check_a_hand_made_level():
    for generator in Registry().generators():
        assert generator.verify is pcg.Generator.verify or "pcg." not in generator.__module__


@pytest.mark.parametrize("width", [2, 3])
def test_corridor_width_agrees_with_morphology_on_random_maps(drawn, width):
    rng, verdicts = np.random.default_rng(width), set()
    recipe = {"generator": "dungeon", "options": {"corridor_width": width}}
    rows = ["#" * 12, "#SE" + "." * 8 + "#", *["#" + "." * 10 + "#"] * 8]
    empty = drawn("\n".join(rows), "dungeon")
    for _ in range(60):
        level = with_tiles(empty, "#", *rng.integers(3, 10, (rng.integers(1, 4), 2)))
        passes = not any("corridor_width" in text for text in said(level, recipe))
        assert passes == body_reaches_everything(level.walkable, width)
        verdicts.add(passes)
    assert verdicts == {True, False}


def test_a_track_has_one_area():
    recipe = {"generator": "track", "seed": 1, "objectives": {}, "size": [600, 500]}
    [track] = pcg.generate(recipe | {"options": {"area": [600, 500]}})
    assert said(track, recipe) == []
    assert said(track, recipe | {"size": [200, 500]})[0].startswith("size at")
    moved = dataclasses.replace(track, centerline=track.centerline - 50)
    assert "the road reaches" in said(moved, recipe)[0]
    both = recipe | {"options": {"area": [900, 500]}}
    for call in (pcg.generate, lambda recipe: pcg.check(track, recipe)):
        with pytest.raises(pcg.InputError, match=r"size: it is 600x500, but options\.area is 900"):
            call(both)


@pytest.mark.parametrize("width", [2, 3])
def test_a_repair_opens_a_way_of_the_recipes_width(drawn, width):
    recipe = {"generator": "dungeon", "options": {"corridor_width": width}}
    result = pcg.repair(drawn(WALLED, "dungeon"), recipe)
    assert len(result.changes) == width and body_reaches_everything(result.level.walkable, width)


def test_a_repair_widens_a_whole_dungeon():
    recipe = {"generator": "dungeon", "seed": 2, "size": [30, 24], "require": {"keys": 0}}
    [narrow] = pcg.generate(recipe)
    wide = pcg.repair(narrow, recipe | {"options": {"corridor_width": 2}}, budget=4000).level
    assert body_reaches_everything(wide.walkable, 2)


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ({"perfect": True}, 1),
        ({"start": [5, 4]}, 1),
        ({"exit": [3, 2]}, 2),
        ({"checkpoints": [[2, 2]]}, 1),
        ({"sketch": SKETCH}, 4),
    ],
)
def test_a_repair_mends_a_mazes_options(drawn, options, changes):
    recipe = {"generator": "maze", "options": options}
    result = pcg.repair(drawn(RING, "maze"), recipe)
    assert len(result.changes) == changes and said(result.level, recipe) == []


def test_the_graph_is_checked_on_the_tiles_and_mended():
    recipe = {"generator": "dungeon", "seed": 1, "size": [44, 34], "options": {"graph": GRAPH}}
    [level] = pcg.generate(recipe | {"require": {"keys": 0}})
    rooms = {room.tags[0]: number for number, room in enumerate(level.rooms)}
    [door] = (door for door in level.rooms[rooms["a"]].doors if door.to == rooms["c"])
    walled = with_tiles(level, "#", (door.x, door.y))
    [problem] = said(walled, recipe)
    assert problem.endswith("options.graph asks for the link a - c, but no passage joins them")
    assert len(pcg.repair(walled, recipe).changes) == 1

    fewer = recipe | {"options": {"graph": ["start - a - b - exit", "c - b"]}}
    [problem] = said(level, fewer)
    assert problem.endswith("asks for no link a - c, but a passage joins them")
    assert pcg.repair(level, fewer).level.metrics["loops"] == 0

    renamed = recipe | {"options": {"graph": ["start - a - b - exit", "a - zoo - b"]}}
    with pytest.raises(pcg.GenerationError, match=r"a room 'zoo'.*a repair cannot mend that"):
        pcg.repair(level, renamed)


def test_symmetry_covers_deposits_too():
    recipe = {"generator": "strategy", "seed": 1, "size": [40, 40], "objectives": {}}
    recipe["options"] = {"symmetry": "mirror"}
    [level] = pcg.generate(recipe)
    gas = level.find("gas")[0]
    swapped = [Entity("minerals", *e.at) if e is gas else e for e in level.entities]
    [problem] = said(dataclasses.replace(level, entities=tuple(swapped)), recipe)
    assert "asks for mirror" in problem and "has gas" in problem and "has minerals" in problem


def test_the_studio_keeps_and_exports_by_the_whole_recipe(tmp_path):
    outside.module("httpx")
    recipe = {"generator": "dungeon", "seed": 1, "size": [30, 24], "hero": {"hp": 77}}
    with InProcess(recipe | {"options": {"corridor_width": 2}}, tmp_path / "db") as studio:
        generation = studio.generation()
        path, level = f"generations/{generation['id']}", studio.content(generation["levels"][0])
        kept = studio.post(f"{path}/levels", level=level | {"hero": {"hp": 5}})
        assert studio.content(kept)["hero"]["hp"] == 77
        [narrow] = pcg.generate(recipe)
        data = narrow.kind.to_json(narrow)
        assert studio.post(f"{path}/check", level=data)["problems"][0]["code"] == "option"
        assert "corridor_width" in studio.http.post(f"{path}/levels", json={"level": data}).text
        asked = studio.wait(studio.post("v1/generate", size=[34, 24], require={"keys": 1}))
        asked = asked.get("result", asked)
        assert studio.http.get("v1/export", params={"levels": asked["id"]}).json()["width"] == 34

    export = {"levels": kept["id"]}
    with InProcess(recipe | {"hero": {"hp": 99}}, tmp_path / "db") as studio:
        assert studio.http.get("v1/export", params=export).json()["hero"]["hp"] == 99
    with InProcess(recipe | {"options": {"corridor_width": 3}}, tmp_path / "db") as studio:
        assert (
            "options.corridor_width" in studio.http.get("v1/export", params=export).json()["error"]
        )


def test_a_perfect_maze_has_no_loops_whatever_is_fixed():
    options = {"perfect": True, "start": [2, 2], "checkpoints": [[4, 4], [6, 6]]}
    mazes = pcg.generate("maze", size=(15, 15), seed=1, count=8, workers=1, options=options)
    assert {maze.metrics["loops"] for maze in mazes} == {0}
    with pytest.raises(pcg.ImpossibleError, match="a perfect maze has none"):
        pcg.generate("maze", options=options, require="loops=2")


def test_a_dungeon_that_cannot_be_laid_out_says_what_is_missing():
    graph = ["start - a - b - c - d - e - f - g - h - exit"]  # Too many for the map.
    with pytest.raises(pcg.GenerationError, match=r"in the closest, the room \w found no place"):
        pcg.generate(
            "dungeon", size=(19, 19), options={"graph": graph}, search={"budget": 300}, seed=1
        )
