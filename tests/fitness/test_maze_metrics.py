from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pcg
from pcg.core.registry import Registry
from support.mazes import STEPS, bfs, floor_of, neighbours

MAZE = Registry().kind("maze")


def drawn(*rows):
    types = {"S": "start", "E": "exit", "C": "checkpoint"}
    entities = [
        {"type": types[glyph], "x": x, "y": y}
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph in types
    ]
    tiles = [row.translate(dict.fromkeys(map(ord, types), ".")) for row in rows]
    return MAZE.from_json({"tiles": tiles, "entities": entities})


def test_a_small_maze_measured_by_hand():
    report = pcg.check(
        drawn(
            "#######",
            "#S....#",
            "#.#.#.#",
            "#.#...#",
            "#.###E#",
            "#######",
        )
    )
    assert report.ok
    assert report.metrics == pytest.approx(
        {
            "path_length": 7,
            "dead_ends": 1,
            "dead_end_length": 3,
            "junctions": 2,
            "decisions": 3,
            "turns": 1,
            "loops": 1,
            "reconvergence": 3,
            "spread": 7,
            "exit_depth": 1,
            "floor_share": 14 / 42,
            "symmetry": 13 / 14,
        }
    )


def test_reconvergence_is_taken_at_the_checkpoints():
    maze = drawn("ES...", "#.##.", "#...C")
    assert pcg.check(maze).metrics["reconvergence"] == 4
    assert pcg.check(drawn("ES...", "#.##.", "#....")).metrics["reconvergence"] == 0


def shortest_routes(floor, distance, tile):
    if distance[tile] == 0:
        return [[tile]]
    before = [n for n in neighbours(tile, floor) if distance[n] == distance[tile] - 1]
    return [[*route, tile] for n in before for route in shortest_routes(floor, distance, n)]


@settings(max_examples=300)
@given(st.lists(st.text("...#", min_size=5, max_size=5), min_size=4, max_size=4))
def test_check_agrees_with_brute_force(rows):
    rows = ["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "E"]
    floor, exit = floor_of(rows), (4, 3)
    distance = bfs(floor, (0, 0))
    report = pcg.check(drawn(*rows))
    codes = {problem.code for problem in report.problems}
    assert ("unsolvable" in codes) == (exit not in distance)
    assert ("unreachable" in codes) == (distance.keys() != floor)
    assert report.metrics.get("path_length") == distance.get(exit)
    if exit not in distance:
        return
    routes = shortest_routes(floor, distance, exit)
    solution, route = MAZE.finish(drawn(*rows)).solution, [(0, 0)]
    for move in solution:
        route.append((route[-1][0] + STEPS[move][0], route[-1][1] + STEPS[move][1]))
    assert route in routes
    assert report.metrics["turns"] == sum(a != b for a, b in pairwise(solution))
    ways_on = [len(neighbours(tile, floor)) - (tile != (0, 0)) for tile in route[:-1]]
    assert report.metrics["decisions"] == sum(ways > 1 for ways in ways_on)
    apart = (
        "".join(".x"[a != b] for a, b in zip(p, q, strict=True)) for p in routes for q in routes
    )
    assert report.metrics["reconvergence"] == max(len(r) for text in apart for r in text.split("."))


def test_the_astar_agent_plays_a_shortest_route():
    playthrough = Registry().agent("astar", MAZE).play(drawn("S.#", "#.E"))
    assert (playthrough.outcome, playthrough.moves) == ("won", "RDR")
