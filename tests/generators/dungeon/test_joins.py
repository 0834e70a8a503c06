"""Room graphs, and rooms that are joined by corridors, by their doors or on a grid."""

import itertools
import json
import random
import statistics

import numpy as np
import pytest

import pcg
from pcg.core.errors import GenerationError, ImpossibleError, InputError
from support import outside, referee
from support.rooms import (
    as_graph,
    assert_as_placed,
    assert_has_graph,
    in_any_room,
    links_in_the_tiles,
    sliding_room,
    write_rooms,
)

JOINS = ["corridors", "doors", "grid"]
KEEP = ["start - hall - library - boss - exit", "hall - a - b - c - hall", "a - shop"]
TRIANGLE = ["start - a - b - c - a", "c - exit"]
CROSS = "###+###\n#.....#\n#.....#\n+.....+\n#.....#\n#.....#\n###+###\n"
PASSAGES = {
    "straight": "tags: corridor\n#######\n#######\n#######\n+.....+\n#######\n#######\n#######",
    "bend": "tags: corridor\n###+###\n###.###\n###.###\n+...###\n#######\n#######\n#######",
}


def generate(generator="dungeon", joins="corridors", graph=(), templates=None, **keys):
    options = {"joins": joins, "graph": graph} | ({"templates": templates} if templates else {})
    keys = {"seed": 1, "objectives": {}, "workers": 1, "options": options} | keys
    return pcg.generate(generator, **{k: v for k, v in keys.items() if v is not None})


def assert_sound(level, joins, graph=()):
    assert referee.broken_guarantees(level, generated=True) == set()
    assert referee.replay(level).outcome == "won"
    assert referee.fewest_moves(level) == level.metrics["path_length"]
    covered = in_any_room(level)
    if graph or joins != "corridors":
        assert covered.max() == 1
        links, rooms = (
            links_in_the_tiles(level),
            [r for r in level.rooms if "linking" not in r.tags],
        )
        assert level.metrics["rooms"] == len(rooms) and {len(link) for link in links} == {2}
        assert level.metrics["loops"] == len(links) - len(rooms) + 1
    if graph:
        assert_has_graph(level, graph)
    if joins != "corridors":
        assert covered[level.walkable].all()
    if joins == "grid":
        [(width, height)] = {room.bounds[2:] for room in level.rooms}
        assert all(r.bounds[0] % width == r.bounds[1] % height == 0 for r in level.rooms)


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.tree", "dungeon.templates"])
@pytest.mark.parametrize("graph", [KEEP, ()], ids=["graph", "free"])
@pytest.mark.parametrize("joins", JOINS)
def test_each_generator_joins_the_built_in_rooms(generator, joins, graph):
    require = ["keys=2", "loops=1", "shop_rooms=1"]
    for level in generate(generator, joins, graph, count=2, require=require):
        assert_sound(level, joins, graph)


@pytest.mark.parametrize("search", ["es", "ga", "random", "nsga2", "map-elites"])
@pytest.mark.parametrize("graph", [KEEP, ()], ids=["graph", "free"])
def test_each_search_meets_a_route_length(search, graph):
    objectives = {"room_variety": "max", "key_distance": "max"}
    keys = {"search": {"algorithm": search, "budget": 1500}, "objectives": objectives}
    [level] = generate(joins="doors", graph=graph, require="path_length=100..110", **keys)
    assert_sound(level, "doors", graph)


@pytest.mark.parametrize("joins", JOINS)
@pytest.mark.parametrize("require", ["difficulty=0.2..0.5", "floor_share>=0.25", "small_keys=2"])
def test_a_graph_meets_other_requirements(joins, require):
    require = require.replace("0.25", "0.15") if joins == "grid" else require
    [level] = generate(joins=joins, graph=KEEP, require=require)
    assert pcg.check(level, require=require).ok


@pytest.mark.parametrize("generator", ["dungeon.rooms", "dungeon.cave"])
def test_a_graph_without_a_size_gets_the_map_that_it_needs(generator):
    levels = generate(generator, graph=TRIANGLE, count=3, objectives=None)
    for level in levels:
        ys, xs = np.nonzero(in_any_room(level) | level.walkable)
        assert max(xs.min(), ys.min(), level.width - 1 - xs.max(), level.height - 1 - ys.max()) <= 1
        assert referee.broken_guarantees(level, generated=True) == set()
        assert "size" not in level.provenance["recipe"]
    assert len({(level.width, level.height) for level in levels}) > 1


@pytest.mark.parametrize(
    ("joins", "size"), [*zip(JOINS, [(40, 32), (36, 30), (64, 48)], strict=True)]
)
def test_a_graph_keeps_to_a_size(joins, size):
    for level in generate(joins=joins, graph=KEEP, size=size, count=2):
        assert (level.width, level.height) == size
        assert_sound(level, joins, KEEP)


@pytest.mark.parametrize("graph", [TRIANGLE, ()], ids=["graph", "free"])
def test_corridor_rooms_serve_as_links(tmp_path, graph):
    rooms = {"cross": CROSS, **PASSAGES}
    keys = {"templates": write_rooms(tmp_path, rooms), "require": ["rooms=5", "loops=1", "keys=1"]}
    levels = generate(joins="grid", graph=graph, count=4, **keys)
    for level in levels:
        assert_sound(level, "grid", graph)
        assert_as_placed(level, rooms)
        assert all(("linking" in r.tags) == (r.template in PASSAGES) for r in level.rooms)
        assert all(len(r.neighbours) == 2 for r in level.rooms if "linking" in r.tags)
        assert pcg.check(level, require="rooms=5").ok
    assert sum(len(level.rooms) for level in levels) > 4 * 5


def socketed(tag, socket):
    return f"tags: {tag}\nsockets: + = {socket}\n{CROSS}"


BRIDGE = "sockets: + = stone, D = wood\n" + CROSS.replace("+.....+", "D.....D")
K33 = ["start - a - exit - b - start - c - exit", "d - a", "d - b", "d - c", "a - shed"]
K5 = [f"{a} - {b}" for a, b in itertools.combinations(["start", "exit", "a", "b", "c"], 2)]


@pytest.mark.parametrize(
    ("joins", "graph", "rooms", "message"),
    [
        ("corridors", K33, None, "not planar.* must cross: a - d, b - d, c - d, exit - a, "),
        ("doors", K5, None, "not planar"),
        ("grid", TRIANGLE, None, "the loop a - b - c - a has an odd number of rooms"),
        (
            "grid",
            [f"start - {n} - exit" for n in "abc"],
            None,
            "3 rooms are linked to both 'start'",
        ),
        (
            "corridors",
            [f"hub - {n}" for n in ("start", "exit", "a", "b", "c")],
            {"cross": CROSS},
            r"cross\.txt.*the room 'hub' of the graph needs 5 doors",
        ),
        (
            "doors",
            ["start - exit"],
            {"a": socketed("start", "stone"), "b": socketed("exit", "wood"), "c": BRIDGE},
            "no two doors match for the link start - exit: .*'stone'.*'wood'",
        ),
        (
            "corridors",
            (),
            {"a": CROSS, "b": CROSS, "c": socketed("safe", "wood")},
            r"c\.txt.*no door of this room matches.*'wood'",
        ),
        ("doors", TRIANGLE, {"a": "limit: 2\n" + CROSS}, r"a\.txt.*their `limit` allows 2"),
        ("grid", (), {"a": CROSS, "b": CROSS, "c": sliding_room(9, 9)}, r"c\.txt.*room is 9x9"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(tmp_path, joins, graph, rooms, message):
    templates = rooms and write_rooms(tmp_path, rooms)
    with pytest.raises(ImpossibleError, match=message) as refusal:
        generate(joins=joins, graph=graph, templates=templates)
    assert "budget" not in str(refusal.value)


def test_a_layout_that_fails_names_the_room(tmp_path):
    with pytest.raises(GenerationError, match=r"the room \w+ found no place beside \w+"):
        generate(
            "dungeon", "doors", TRIANGLE, write_rooms(tmp_path, {"a": CROSS}), search={"budget": 50}
        )


def test_what_needs_corridors_refuses_other_joins():
    with pytest.raises(InputError, match=r"options\.joins: dungeon\.cave"):
        generate("dungeon.cave", "doors")


def random_rooms(dice, joins):
    """Rooms with walls of any thickness, hollow corners, and doors of one or two kinds."""
    door, size, rooms = dice.choice([1, 1, 2, 3]), (dice.randint(9, 13), dice.randint(9, 13)), {}
    for number in range(dice.randint(2, 6)):
        width, height = size if joins == "grid" else (dice.randint(9, 15), dice.randint(9, 13))
        top, side = dice.choice([1, 1, 2, 3]), dice.choice([1, 1, 2])
        grid = np.full((height, width), "#")
        grid[top:-1, side:-side] = "."
        if dice.random() < 0.3:
            grid[top, side] = "#"
        for wall, length in (
            (grid[0], width),
            (grid[-1], width),
            (grid[:, 0], height),
            (grid[:, -1], height),
        ):
            first = 4 if joins == "grid" else dice.randint(4, length - 2 - door)
            end = first + door if dice.random() < 0.6 else max(length - 3, first + door)
            if number == 0 or dice.random() < 0.85:
                wall[first:end] = "D" if number > 1 and dice.random() < 0.1 else "+"
        grid[-1, 4 : 4 + door], grid[-1, 4 + door :] = "+", "#"
        header = f"door_width: {door}\nsockets: D = iron\nrotate: {dice.choice(['yes', 'no'])}\n"
        header += "tags: corridor\n" if number > 1 and dice.random() < 0.2 else ""
        rooms[f"room{number}"] = header + "\n".join(map("".join, grid))
    return rooms


def random_graph(dice):
    """A part of a square grid, so that it is planar: a tree, and a few more links."""
    cells, links = [(0, 0)], set()
    for _ in range(dice.randint(3, 40)):
        (x, y), (dx, dy) = dice.choice(cells), dice.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if (x + dx, y + dy) not in cells:
            cells.append((x + dx, y + dy))
        elif dice.random() < 0.7:
            continue
        links.add(tuple(sorted((cells.index((x, y)), cells.index((x + dx, y + dy))))))
    return as_graph(sorted(links))


@pytest.mark.parametrize("count", [45, pytest.param(3_000, marks=pytest.mark.slow)])
def test_random_rooms_graphs_and_joins_break_no_guarantee(tmp_path, count):
    made = 0
    for seed in range(count):
        dice, joins = random.Random(seed), JOINS[seed % 3]
        rooms, graph = random_rooms(dice, joins), random_graph(dice) if dice.random() < 0.6 else ()
        keys = {
            "seed": seed,
            "search": {"budget": 150},
            "templates": write_rooms(tmp_path / str(seed), rooms),
        }
        generator = dice.choice(
            ["dungeon.rooms", "dungeon.rooms", "dungeon.tree", "dungeon.templates"]
        )
        try:
            [level] = generate(generator, joins, graph, **keys)
        except (GenerationError, ImpossibleError):
            continue
        assert_sound(level, joins, graph)
        assert_as_placed(level, rooms, trimmed=joins == "corridors")
        made += 1
    print(f"{made} dungeons from {count} recipes")
    assert made > 0.9 * count


@pytest.mark.parametrize("seeds", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_real_graphs_get_short_corridors(seeds):
    graphs = json.loads((outside.data("graphs") / "graphs.json").read_text()).values()
    shares = []
    for graph in (as_graph(g["links"]) for g in graphs if seeds > 1 or g["edgar"]["solved"]):
        for seed in range(seeds):
            [level] = generate(graph=graph, seed=seed)
            assert_has_graph(level, graph)
            shares.append((level.walkable & (in_any_room(level) == 0)).sum() / level.walkable.sum())
    print(
        f"{len(shares)} dungeons, corridors: median {statistics.median(shares)}, most {max(shares)}"
    )
    assert statistics.median(shares) <= 0.12


@pytest.mark.parametrize("joins", JOINS[:2])
def test_500_templates_and_200_rooms(tmp_path, joins):
    rooms = {f"room{n}": sliding_room(7 + n % 5, 7 + n // 5 % 4) for n in range(500)}
    links = [(n, n - 1 - (n % 4 == 0)) for n in range(1, 200)]
    links += [(n, n + 5) for n in range(1, 190, 20)]
    [level] = generate(joins=joins, graph=as_graph(links), templates=write_rooms(tmp_path, rooms))
    assert_has_graph(level, as_graph(links))
    assert referee.replay(level).outcome == "won"


@pytest.mark.parametrize("seed", range(3))
def test_a_long_chain_of_loops_does_not_shut_itself_in(seed):
    links = [(n, n - 1 - (n % 4 == 0)) for n in range(1, 800)]
    links += [(n, n + 5) for n in range(1, 790, 20)]
    [level] = generate(graph=as_graph(links), seed=seed, search={"budget": 1})
    assert (level.metrics["rooms"], level.metrics["loops"]) == (800, 40)
