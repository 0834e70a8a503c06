"""Mazes on a lattice: cells on every other tile, and passages between them.

A maze is a byte for each cell. Its low bits link it to its parent in a spanning tree, and two
more open the walls to the right and below whatever the tree does. Where a side has an even
number of tiles, the wall down its middle is two thick.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from pcg.core.arrays import BoolArray, ByteArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.kernel import kernel
from pcg.grid.flood import fill
from pcg.rng import Rng, below, uniform

from .base import MazeGenerator, MazeOptions

LINK_RIGHT, LINK_LEFT, LINK_DOWN, LINK_UP, ROOT, UNVISITED = range(6)
"""`link ^ 1` is the opposite link. They cannot be numbered as the grid's directions are: seeds draw
links by their number, and studio databases hold genomes."""
PARENT, OPEN_RIGHT, OPEN_DOWN = 7, 8, 16


class LatticeGenerator(MazeGenerator):
    def __init__(self, brief: Brief, options: MazeOptions) -> None:
        self.columns, self.rows = ((side - 1) // 2 for side in brief.size)
        super().__init__(brief, options)

    def floor_of(self, maze: ByteArray) -> BoolArray:
        floor = np.zeros((self.height, self.width), np.uint8)
        draw(maze, floor)
        return floor.view(bool)

    def lattice(self) -> BoolArray:
        all_open = np.full(self.columns * self.rows, ROOT | OPEN_RIGHT | OPEN_DOWN, np.uint8)
        return self.floor_of(all_open)

    def limits(self) -> Mapping[str, Limit]:
        limits = dict(super().limits())
        if self.has_fixed_tiles:
            return limits
        reason = (
            f"{self.name} fits no more in this size. Lower it, raise the size, or try maze.direct"
        )
        cells = self.columns * self.rows
        doubled = (1 - self.width % 2) * self.rows + (1 - self.height % 2) * self.columns
        limits["path_length"] = Limit(reason, high=2 * (cells - 1) + doubled)
        limits["dead_ends"] = Limit(reason, high=cells)
        return limits

    def style(self) -> Mapping[str, Any]:
        return {name: wish for name, wish in super().style().items() if name != "floor_share"}


@kernel(allocates=False)
def step(link: int, columns: int) -> int:
    """What following a link adds to a cell's index. Reading a table would be slower."""
    return (columns if link & 2 else 1) * (1 - 2 * (link & 1))


@kernel(allocates=False)
def is_inside(cell: int, link: int, columns: int, cells: int) -> bool:
    """Whether the link leads from the cell to another, and not off the lattice."""
    if link & 2:  # Down or up.
        return 0 <= cell + step(link, columns) < cells
    return 0 <= cell % columns + step(link, columns) < columns


@kernel(allocates=False)
def grow(maze: ByteArray, columns: int, winding: float, rng: Rng, active: IntArray) -> None:
    """A spanning tree by the growing-tree algorithm. `active` is scratch, a slot for each cell.

    It grows from the newest cell with the chance `winding`, and otherwise from any: at 1 it is
    the recursive backtracker, and at 0 it is as bushy as Prim's algorithm.
    """
    cells = len(maze)
    fill(maze, UNVISITED)
    active[0] = below(rng, cells)
    maze[active[0]] = ROOT
    count = 1
    while count:
        if winding < 1 and uniform(rng) >= winding:
            other = below(rng, count)
            active[other], active[count - 1] = active[count - 1], active[other]
        cell = active[count - 1]
        x = np.uint32(cell) % np.uint32(columns)
        # The links to unvisited cells are packed two bits each, without a branch to mispredict.
        choices = options = 0
        neighbours = x + 1 < columns, x > 0, cell + columns < cells, cell >= columns
        for link, inside in enumerate(neighbours):
            free = maze[cell + step(link, columns) * inside] == UNVISITED
            choices |= (link * free) << 2 * options
            options += free
        if options:
            link = choices >> 2 * below(rng, options) & 3
            active[count] = cell + step(link, columns)
            maze[active[count]] = link ^ 1
            count += 1
        else:
            count -= 1


@kernel(allocates=False)
def draw(maze: ByteArray, floor: ByteArray) -> None:
    """Carve a maze's cells and passages into a [y, x] grid of wall."""
    height, width = floor.shape
    columns, rows = (width - 1) // 2, (height - 1) // 2
    # The first column and row of cells beyond a wall that is two tiles thick.
    thick_column = columns if width % 2 else columns // 2
    thick_row = rows if height % 2 else rows // 2
    for row in range(rows):
        y = 1 + 2 * row + (row >= thick_row)
        cells = maze[row * columns :]
        here, under, further = floor[y], floor[y + 1], floor[y + 1 + (row + 1 == thick_row < rows)]
        for column in range(columns):
            x = np.uint64(1 + 2 * column + (column >= thick_column))
            cell = cells[column]
            here[x] = 1
            if column + 1 < columns:
                right = (cell & PARENT == LINK_RIGHT) | (cells[column + 1] & PARENT == LINK_LEFT)
                right |= cell & OPEN_RIGHT != 0
                beyond = np.uint64(1 + (column + 1 == thick_column))
                here[x + np.uint64(1)] = here[x + beyond] = right
            if row + 1 < rows:
                down = (cell & PARENT == LINK_DOWN) | (cells[column + columns] & PARENT == LINK_UP)
                under[x] = further[x] = down | (cell & OPEN_DOWN != 0)
