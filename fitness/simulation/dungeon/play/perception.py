"""What an agent knows, and how it comes to know it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.board import GONE, HERO_TILE, NOTHING, SOLID, THING_TILES, Board
from pcg.kinds.dungeon.records import Record, Records, int64, record_type
from pcg.kinds.dungeon.rules import sees
from pcg.kinds.dungeon.settings import MAX_SIGHT

CELL = record_type("view_row known visits danger damage goal_cost cost damage_so_far came_by")
"""What an agent knows of a tile. `view_row` indexes `views`; tiles share one only on a large
map. The fields after `visits` are filled in while a route is chosen, and cleared again.
`came_by` is four times the tile before it on that route, plus the direction of the move.
"""
SIGHTING = record_type("when tile believed believed_at")
"""The move on which a thing was last seen, and where. The last two fields form a list of their
own: the things that the agent now believes in, and their tiles.
"""
NEVER = -(2**40)
_MOST_IN_VIEW = (2 * MAX_SIGHT + 1) ** 2
VIEW = np.dtype([("tile", "i4"), ("things", "i4"), ("count", "i4"), ("tiles", "i4", _MOST_IN_VIEW)])
"""From `tile`, the first `count` of `tiles` can be seen. The first `things` hold something."""
VIEW_ROWS = 2**15


class AgentState(NamedTuple):
    """An agent's memory, followed by the fields of its `Temperament`."""

    cells: Records
    sightings: Records
    views: Records
    """A cache of what can be seen from the tiles stood on lately. It lasts from game to game."""
    kills: float
    treasure: float
    health: float
    caution: bool
    sight: int
    memory: int
    reaction: int
    mistakes: float


@kernel(allocates=False)
def look(board: Board, state: IntArray, agent: AgentState, now: int, near: IntArray) -> bool:
    """Take in what is in sight. Returns whether any of it was unknown or forgotten."""
    hero = int64(state[HERO_TILE])
    view = agent.views[agent.cells[hero].view_row]
    if view.tile != hero:
        _fill_view(board, hero, agent.sight, view)
    news = False
    if agent.cells[hero].visits == 0:
        exit_was_known = agent.cells[board.exit].known
        for i in range(view.count):
            agent.cells[view.tiles[i]].known = 1
        news = agent.cells[board.exit].known != exit_was_known
    for i in range(view.things):
        thing = int64(board.first_thing[view.tiles[i]])
        while thing != NOTHING:
            if state[THING_TILES + thing] != GONE:
                news |= _notice(agent, thing, int64(view.tiles[i]), now)
            thing = board.things[thing].next
    for actor in near:
        enemy = board.actors[actor]
        where = int64(state[THING_TILES + enemy])
        close = where > GONE and abs(where - hero) <= agent.sight * board.stride
        if close and sees(board, hero, where, agent.sight):
            news |= _notice(agent, enemy, where, now)
    return news


@kernel(allocates=False)
def _notice(agent: AgentState, thing: int, tile: int, now: int) -> bool:
    forgotten = now - agent.sightings[thing].when > agent.memory
    agent.sightings[thing].when, agent.sightings[thing].tile = now, tile
    return bool(forgotten)


@kernel(allocates=False)
def _fill_view(board: Board, tile: int, sight: int, view: Record) -> None:
    things_end = end = 0
    x = tile % board.stride
    for row in range(tile - sight * board.stride, tile + sight * board.stride + 1, board.stride):
        for other in range(row - min(sight, x), row + min(sight, board.stride - 1 - x) + 1):
            on_floor = 0 <= other < len(board.ground) and board.ground[other] != SOLID
            if on_floor and sees(board, tile, other, sight):
                view.tiles[end] = other
                if board.first_thing[other] != NOTHING:
                    view.tiles[end], view.tiles[things_end] = view.tiles[things_end], other
                    things_end += 1
                end += 1
    view.tile, view.things, view.count = tile, things_end, end
