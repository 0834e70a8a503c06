"""A spanning tree of the lattice, with optional extra openings."""

from __future__ import annotations

import collections
from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from pcg.core.arrays import Array, BoolArray, ByteArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError
from pcg.core.generator import OptionCheck
from pcg.core.genome import Genome
from pcg.core.kernel import kernel
from pcg.core.validation import about
from pcg.grid.flood import fill
from pcg.kinds.grid.level import GridLevel
from pcg.rng import Rng, below, heavy_tailed, uniform

from .base import MazeOptions
from .checks import loop_problems
from .lattice import (
    OPEN_DOWN,
    OPEN_RIGHT,
    PARENT,
    ROOT,
    UNVISITED,
    LatticeGenerator,
    draw,
    grow,
    is_inside,
    step,
)

_OPENINGS = OPEN_RIGHT | OPEN_DOWN
_LEAST_WINDING = 0.7
_MOST_CHANGES = 32


class SpanningTree(Genome):
    """Rows in the form that `lattice` describes."""

    dtype = np.uint8

    def __init__(self, columns: int, rows: int, openings: bool, fresh_openings: int) -> None:
        self.columns, self.width = columns, columns * rows
        self.opening_share = 0.3 if openings else 0.0
        self.fresh_openings = fresh_openings if openings else 0

    def sample(self, count: int, rng: Rng) -> Array:
        rows = np.empty((count, self.width), self.dtype)
        _sample(rows, self.columns, self.fresh_openings, rng, np.empty(self.width, int))
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        _mutate(rows, self.columns, self.opening_share, rng)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        _cross(rows, mates, self.columns, rng, np.empty(self.width, np.uint8))

    def fault(self, rows: Array) -> str:
        if _are_trees(rows, self.columns, np.empty(self.width, np.int64)):
            return ""
        return "a row is not a spanning tree, as its own operators make"


class Tree(LatticeGenerator):
    """A spanning tree that changes an edge at a time. Always connected, with no wasted space."""

    name = "maze.tree"

    class Options(MazeOptions):
        perfect: Annotated[
            bool | None, about("No loops. Default: true, unless the recipe might need some")
        ] = None

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        perfect = {"perfect": loop_problems} if options.perfect else {}
        return {**super().option_checks(brief, options), **perfect}

    def layout(self) -> SpanningTree:
        named = {*self.brief.require, *self.brief.objectives}
        perfect = self.options.perfect
        self.perfect = named <= {"path_length"} if perfect is None else perfect
        loops = int(self.brief.band("loops").clamp(0))
        return SpanningTree(self.columns, self.rows, not self.perfect, loops)

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        _carve(layouts, tiles)

    def encode(self, level: GridLevel) -> Array:
        return self.encode_with(level, self._layout_of)

    def _layout_of(self, floor: BoolArray) -> Array:
        cells = self.floor_of(np.full(self.columns * self.rows, ROOT, np.uint8))
        down, right = (np.roll(floor, -1, axis)[cells] for axis in (0, 1))
        maze = _tree_through(right * OPEN_RIGHT | down * OPEN_DOWN, self.columns)
        differs = (self.floor_of(maze) != floor) & (self.sketch.free if self.sketch else True)
        if differs.any():
            y, x = np.argwhere(differs)[0]
            raise InputError(
                f"{self.name} has corridors on every other row and column, all joined up, and "
                f"cannot give the tile at ({x}, {y})",
                "use maze.direct",
            )
        if self.options.perfect and (maze & _OPENINGS).any():
            raise InputError("it has loops", "leave out options.perfect")
        return maze

    def style(self) -> Mapping[str, Any]:
        loops = {} if self.perfect else {"loops": {"goal": "min", "weight": 2}}
        return {**super().style(), **loops}

    def limits(self) -> Mapping[str, Limit]:
        if self.options.perfect or (self.perfect and not self.has_fixed_tiles):
            no_loops = Limit("a perfect maze has none. Leave out options.perfect", high=0)
            return {**super().limits(), "loops": no_loops}
        return super().limits()


def _tree_through(passages: IntArray, columns: int) -> ByteArray:
    """A maze with these passages. Its tree goes through a wall only where no passage is left, and
    passages that the tree does not use stay as openings."""
    cells, openings = len(passages), passages.tolist()
    maze = [UNVISITED] * cells
    waiting = collections.deque([(0, ROOT)])
    while waiting:
        cell, parent = waiting.pop()
        if maze[cell] != UNVISITED:
            continue
        maze[cell] = parent
        for link in range(4):
            if is_inside(cell, link, columns, cells):
                neighbour = cell + step(link, columns)
                owner, wall = min(cell, neighbour), OPEN_RIGHT << link // 2
                if link == parent:
                    openings[owner] &= ~wall
                push = waiting.append if openings[owner] & wall else waiting.appendleft
                push((neighbour, link ^ 1))
    return np.array(maze, np.uint8) | np.array(openings, np.uint8)


@kernel(allocates=False)
def _carve(mazes: ByteArray, tiles: ByteArray) -> None:
    for i in range(len(mazes)):
        draw(mazes[i], tiles[i])


@kernel(allocates=False)
def _are_trees(mazes: ByteArray, columns: int, first_walker: IntArray) -> bool:
    """Whether in each maze every cell's parents lead to one root."""
    cells = mazes.shape[1]
    for i in range(len(mazes)):
        fill(first_walker, -1)
        roots = 0
        for origin in range(cells):
            cell = origin
            while first_walker[cell] < 0 and mazes[i, cell] & PARENT != ROOT:
                first_walker[cell], parent = origin, mazes[i, cell] & PARENT
                if parent > ROOT or not is_inside(cell, parent, columns, cells):
                    return False
                cell += step(parent, columns)
            if first_walker[cell] == origin:
                return False
            roots += mazes[i, origin] & PARENT == ROOT
        if roots != 1:
            return False
    return True


@kernel(allocates=False)
def _sample(mazes: ByteArray, columns: int, openings: int, rng: Rng, active: IntArray) -> None:
    for i in range(len(mazes)):
        # Squared, because the character of a maze changes fastest near 1.
        bushy = uniform(rng)
        grow(mazes[i], columns, 1 - (1 - _LEAST_WINDING) * bushy * bushy, rng, active)
        for _ in range(2 * openings):  # About half fall on passages that are open already.
            mazes[i, below(rng, mazes.shape[1])] |= OPEN_RIGHT << below(rng, 2)


@kernel(allocates=False)
def _mutate(mazes: ByteArray, columns: int, opening_share: float, rng: Rng) -> None:
    cells = mazes.shape[1]
    for i in range(len(mazes)):
        maze = mazes[i]
        for _ in range(heavy_tailed(rng, min(_MOST_CHANGES, cells))):
            cell = below(rng, cells)
            if uniform(rng) >= opening_share:
                _swap_edge(maze, cell, columns, rng)
            elif below(rng, 3) == 0:
                maze[cell] |= OPEN_RIGHT << below(rng, 2)
            else:
                _close_next_opening(maze, cell)


@kernel(allocates=False)
def _close_next_opening(maze: ByteArray, origin: int) -> None:
    for cell in range(origin - len(maze), origin):
        if maze[cell] & _OPENINGS:
            maze[cell] &= PARENT
            return


@kernel(allocates=False)
def _random_link(cell: int, columns: int, cells: int, rng: Rng) -> int:
    """A random link from the cell to a neighbour."""
    link: int = below(rng, 4)
    while not is_inside(cell, link, columns, cells):
        link = below(rng, 4)
    return link


@kernel(allocates=False)
def _reparent(maze: ByteArray, cell: int, parent: int, columns: int, limit: int) -> None:
    """Give a cell a new parent, reversing up to `limit` links above it and cutting the next."""
    for _ in range(limit + 1):
        old = maze[cell] & PARENT
        maze[cell] = maze[cell] & _OPENINGS | parent
        if old == ROOT:
            return
        cell, parent = cell + step(old, columns), old ^ 1


@kernel(allocates=False)
def _swap_edge(maze: ByteArray, cell: int, columns: int, rng: Rng) -> None:
    """Open a wall of the cell, and close a passage of the loop that this makes."""
    link = _random_link(cell, columns, len(maze), rng)
    neighbour = cell + step(link, columns)
    # With the cell as the root, the loop is the neighbour's way up to it.
    _reparent(maze, cell, ROOT, columns, len(maze))
    length, walker = 0, neighbour
    while walker != cell:
        walker += step(maze[walker] & PARENT, columns)
        length += 1
    _reparent(maze, neighbour, link ^ 1, columns, below(rng, length))


@kernel(allocates=False)
def _cross(mazes: ByteArray, mates: ByteArray, columns: int, rng: Rng, state: ByteArray) -> None:
    """Take a rectangle of the mate, then walk out of any loop at random (Wilson's algorithm)."""
    cells = mazes.shape[1]
    fresh, seen, rooted = 0, 1, 2
    for i in range(len(mazes)):
        maze, mate = mazes[i], mates[i]
        a, b = below(rng, cells), below(rng, cells)
        for y in range(min(a, b) // columns, max(a, b) // columns + 1):
            for x in range(min(a % columns, b % columns), max(a % columns, b % columns) + 1):
                cell = y * columns + x
                if maze[cell] & PARENT != ROOT and mate[cell] & PARENT != ROOT:
                    maze[cell] = mate[cell]
        fill(state, fresh)
        for origin in range(cells):
            cell = origin
            while state[cell] != rooted and maze[cell] & PARENT != ROOT:
                if state[cell] == seen:
                    maze[cell] = maze[cell] & _OPENINGS | _random_link(cell, columns, cells, rng)
                state[cell] = seen
                cell += step(maze[cell] & PARENT, columns)
            cell = origin
            while state[cell] != rooted and maze[cell] & PARENT != ROOT:
                state[cell] = rooted
                cell += step(maze[cell] & PARENT, columns)
