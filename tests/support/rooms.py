"""Holds a dungeon to the text rooms that it was made of, with no code of the generators."""

import re

import numpy as np


def write_rooms(folder, rooms):
    folder = folder / "rooms"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in rooms.items():
        (folder / f"{name}.txt").write_text(text)
    return str(folder)


def in_any_room(level):
    """How many rooms' bounds hold each tile."""
    covered = np.zeros(level.walkable.shape, int)
    for x, y, width, height in (room.bounds for room in level.rooms):
        covered[y : y + height, x : x + width] += 1
    return covered


def _placed(text, transform):
    """A room's glyphs as they lie, and the socket of each glyph that is a door."""
    glyphs = np.array([list(line) for line in text.split("\n") if line and ":" not in line])
    if transform.startswith("flip-"):
        glyphs = np.fliplr(glyphs)
    turns = ["none", "r90", "r180", "r270"].index(transform.removeprefix("flip-"))
    sockets = {"+": ""} | {g: name.lower() for g, name in re.findall(r"(\S) = (\w+)", text)}
    return np.rot90(glyphs, -turns), sockets


def assert_as_placed(level, rooms, trimmed=False):
    """Each room has its template's floor and no more, but for the doors that it lists. Those lie
    on door tiles, and match the doors that they lead to. Rock around a `trimmed` room may be dug.
    """
    kinds = {}
    for number, room in enumerate(level.rooms):
        glyphs, sockets = _placed(rooms[room.template], room.transform)
        (left, top), opened = room.origin, set()
        for door in room.doors:
            tiles = [
                (x - left, y - top)
                for x in range(door.x, door.x + door.width)
                for y in range(door.y, door.y + door.height)
            ]
            marked = [glyphs[y, x] for x, y in tiles if glyphs[y, x] in sockets]
            [socket] = {sockets[glyph] for glyph in marked}
            above, below = door.y - top - 1, door.y - top + door.height
            beyond = [glyphs[y, door.x - left] for y in (above, below) if 0 <= y < len(glyphs)]
            in_a_row = any(glyph not in ("#", *sockets) for glyph in beyond)
            width = door.width if in_a_row else door.height
            assert len(marked) >= width
            kinds[number, door.to] = width, socket
            opened.update(tiles)
        for (y, x), glyph in np.ndenumerate(glyphs):
            if not (trimmed and glyph == "#"):
                expected = glyph in ".?e" or (x, y) in opened
                assert level.walkable[top + y, left + x] == expected, (room, x, y)
    assert all(kind == kinds[b, a] for (a, b), kind in kinds.items())
