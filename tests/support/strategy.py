"""Strategy maps drawn as text, and plain references for what is measured on them."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from pcg.core.registry import Registry

KIND = Registry().kind("strategy")


def drawn(text):
    return KIND.from_json(file_of(text.split()))


def file_of(rows):
    entities = [
        {"type": KIND.glyphs[glyph], "x": x, "y": y}
        for y, row in enumerate(rows)
        for x, glyph in enumerate(row)
        if glyph in KIND.glyphs
    ]
    tiles = [row.translate(dict.fromkeys(map(ord, KIND.glyphs), ".")) for row in rows]
    return {"tiles": tiles, "entities": entities}


def moves_from_bases(level):
    """[base, y, x], by scipy; infinite where there is no way."""
    floor = np.array([[glyph == "." for glyph in row] for row in level.tiles])
    ids = np.arange(floor.size).reshape(floor.shape)
    across, down = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    ends = np.r_[ids[:, :-1][across], ids[:-1][down]], np.r_[ids[:, 1:][across], ids[1:][down]]
    graph = coo_array((np.ones(len(ends[0])), ends), (floor.size,) * 2).tocsr()
    bases = [ids[base.y, base.x] for base in level.find("base")]
    return shortest_path(graph, directed=False, indices=bases).reshape(-1, *floor.shape)


def to_nearest(level, type):
    moves = moves_from_bases(level)
    return np.min([moves[:, thing.y, thing.x] for thing in level.find(type)], axis=0)
