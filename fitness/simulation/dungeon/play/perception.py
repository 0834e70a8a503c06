"""What an agent knows, and how it comes to know it."""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.board import AT, GONE, NEXT, NOTHING, SOLID, WHERE, Board, wide
from pcg.kinds.dungeon.rules import sees

# The columns of `Mind.cells`. VIEW is the tile's row of `Mind.views`, shared only where there is
# much floor. Those after VISITS are the planner's, and are 0 between plans.
VIEW, KNOWN, VISITS, DANGER, WOUND, GOAL, COST, HURT, HEADING = range(9)

# The columns of `Mind.sightings`: the move on which a thing was last seen, and where it was.
# The last two are the planner's list of the things that it believes in, and of their tiles.
WHEN, SPOT, LISTED, LISTED_AT = range(4)
NEVER = -(2**40)

# A row of `Mind.views`: its tile, two ends, and then the tiles in view. Those that hold things
# come first, up to the first end.
_FROM, _THINGS_END, _END, _TILES = range(4)
VIEW_ROWS = 2**15


class Mind(NamedTuple):
    cells: IntArray
    sightings: IntArray
    views: IntArray
    """What can be seen from the tiles that were stood on lately. It lasts from game to game."""
    kills: float
    treasure: float
    health: float
    caution: bool
    sight: int
    memory: int
    reaction: int
    mistakes: float


def view_length(sight: int) -> int:
    return _TILES + (2 * sight + 1) ** 2


@kernel(allocates=False)
def look(board: Board, state: IntArray, mind: Mind, now: int, near: IntArray) -> bool:
    """Take in what is in sight. Returns whether any of it was unknown or forgotten."""
    hero = wide(state[AT])
    view = mind.views[mind.cells[hero, VIEW]]
    if view[_FROM] != hero:
        _survey(board, hero, mind.sight, view)
    news = False
    if mind.cells[hero, VISITS] == 0:
        exit_was_known = mind.cells[board.exit, KNOWN]
        for i in range(_TILES, view[_END]):
            mind.cells[view[i], KNOWN] = 1
        news = mind.cells[board.exit, KNOWN] != exit_was_known
    for i in range(_TILES, view[_THINGS_END]):
        thing = wide(board.first[view[i]])
        while thing != NOTHING:
            if state[WHERE + thing] != GONE:
                news |= _notice(mind, thing, wide(view[i]), now)
            thing = board.things[thing, NEXT]
    for actor in near:
        enemy = board.actors[actor]
        where = wide(state[WHERE + enemy])
        close = where > GONE and abs(where - hero) <= mind.sight * board.stride
        if close and sees(board, hero, where, mind.sight):
            news |= _notice(mind, enemy, where, now)
    return news


@kernel(allocates=False)
def _notice(mind: Mind, thing: int, tile: int, now: int) -> bool:
    forgotten = now - mind.sightings[thing, WHEN] > mind.memory
    mind.sightings[thing, WHEN], mind.sightings[thing, SPOT] = now, tile
    return bool(forgotten)


@kernel(allocates=False)
def _survey(board: Board, tile: int, sight: int, view: IntArray) -> None:
    things_end = end = _TILES
    x = tile % board.stride
    for row in range(tile - sight * board.stride, tile + sight * board.stride + 1, board.stride):
        for other in range(row - min(sight, x), row + min(sight, board.stride - 1 - x) + 1):
            on_floor = 0 <= other < len(board.ground) and board.ground[other] != SOLID
            if on_floor and sees(board, tile, other, sight):
                view[end] = other
                if board.first[other] != NOTHING:
                    view[end], view[things_end] = view[things_end], other
                    things_end += 1
                end += 1
    view[_FROM], view[_THINGS_END], view[_END] = tile, things_end, end
