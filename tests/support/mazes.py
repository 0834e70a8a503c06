"""Mazes measured the slow and obvious way, from the JSON of a level file."""

import json
from collections import deque

STEPS = {"U": (0, -1), "D": (0, 1), "L": (-1, 0), "R": (1, 0)}


def floor_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != "#"}


def neighbours(tile, floor):
    return [n for dx, dy in STEPS.values() if (n := (tile[0] + dx, tile[1] + dy)) in floor]


def bfs(floor, start):
    distance, queue = {start: 0}, deque([start])
    while queue:
        tile = queue.popleft()
        for neighbour in neighbours(tile, floor):
            if neighbour not in distance:
                distance[neighbour] = distance[tile] + 1
                queue.append(neighbour)
    return distance


def islands(floor, width, height):
    """Groups of wall, joined at edges or corners, that do not touch the outside."""
    walls = {(x, y) for x in range(-1, width + 1) for y in range(-1, height + 1)} - floor
    groups = 0
    while walls:
        groups += 1
        stack = [walls.pop()]
        while stack:
            x, y = stack.pop()
            touching = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} & walls
            walls -= touching
            stack += touching
    return groups - 1


def confirm(data):
    """Assert a maze's guarantees, and return the metrics that the contract defines."""
    data = json.loads(data.read_text()) if hasattr(data, "read_text") else data
    width, height, floor = data["width"], data["height"], floor_of(data["tiles"])
    assert [len(row) for row in data["tiles"]] == [width] * height
    assert all(0 < x < width - 1 and 0 < y < height - 1 for x, y in floor)
    [start], [exit] = (
        [(e["x"], e["y"]) for e in data["entities"] if e["type"] == end]
        for end in ("start", "exit")
    )
    distance = bfs(floor, start)
    assert distance.keys() == floor
    tile = start
    for move in data["solution"]:
        assert tile != exit
        tile = tile[0] + STEPS[move][0], tile[1] + STEPS[move][1]
        assert tile in floor
    assert tile == exit
    assert len(data["solution"]) == distance[exit] > 0
    return {
        "path_length": distance[exit],
        "dead_ends": sum(len(neighbours(t, floor)) == 1 for t in floor - {start, exit}),
        "junctions": sum(len(neighbours(t, floor)) > 2 for t in floor),
        "floor_share": len(floor) / (width * height),
        "loops": islands(floor, width, height),
        "spread": abs(start[0] - exit[0]) + abs(start[1] - exit[1]),
        "exit_depth": sum(moves <= distance[exit] for moves in distance.values()) / len(floor),
    }


def confirm_level(level):
    return confirm(level.kind.to_json(level))
