"""Holds a dungeon to the text rooms that it was made of, with no code of the generators."""

import itertools
import re

import numpy as np
from scipy import ndimage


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


def sliding_room(width, height, header=""):
    """An empty room with a door anywhere that is two tiles or more from a corner."""
    end = "##" + "+" * (width - 4) + "##"
    sides = ["+" if 2 <= y < height - 2 else "#" for y in range(1, height - 1)]
    return header + "\n".join([end, *(side + "." * (width - 2) + side for side in sides), end])


def as_graph(links):
    """`options.graph` for links between numbers. The two with the fewest links are its ends."""
    ends = [room for link in links for room in link]
    rooms = sorted(set(ends), key=lambda room: (ends.count(room), room))
    names = {room: f"r{room}" for room in rooms} | {rooms[0]: "start", rooms[1]: "exit"}
    return [f"{names[a]} - {names[b]}" for a, b in links]


def links_in_the_tiles(level):
    """The pairs of rooms that one can walk between without entering a third, from the tiles and
    the rooms' bounds alone. A linking room counts as a corridor. Bounds must not overlap.
    """
    owners = np.full(level.walkable.shape, -1)
    for number, room in enumerate(level.rooms):
        x, y, width, height = room.bounds
        if "linking" not in room.tags:
            owners[y : y + height, x : x + width] = number
    passages, count = ndimage.label(level.walkable & (owners < 0))
    places = np.where(passages > 0, -passages, owners)
    touching = set()
    for grid, floor in ((places, level.walkable), (places.T, level.walkable.T)):
        steps = floor[1:] & floor[:-1] & (grid[1:] != grid[:-1])
        touching |= set(map(frozenset, zip(grid[1:][steps], grid[:-1][steps], strict=True)))
    links = {pair for pair in touching if min(pair) >= 0}
    for passage in range(-count, 0):
        links.add(frozenset(max(pair) for pair in touching if passage in pair))
    return links


def assert_has_graph(level, chains):
    pairs = (pair for chain in chains for pair in itertools.pairwise(chain.split(" - ")))
    found = [frozenset(level.rooms[n].tags[0] for n in link) for link in links_in_the_tiles(level)]
    assert set(found) == set(map(frozenset, pairs))
