"""A* with four moves or with eight. Both search from the goal, so that the trail reads forwards."""

from __future__ import annotations

import heapq

import numpy as np

from ..core.arrays import ByteArray, IntArray
from ..core.kernel import kernel
from . import directions
from .flood import border

# A tile of the working grid is WALL, OPEN, or CLOSED plus the move by which it was reached.
WALL, OPEN, CLOSED = 0, 1, 2
# A move is an index into these two: the straight moves, and then the diagonal ones.
DX = np.append(directions.DX.take(directions.HORIZONTAL_FIRST), [1, -1, 1, -1])
DY = np.append(directions.DY.take(directions.HORIZONTAL_FIRST), [1, 1, -1, -1])

# Whole costs keep ties exact. This ratio is √2 to 13 digits.
_STRAIGHT, _DIAGONAL = 2_744_210, 3_880_899


@kernel
def straight_path(walkable: ByteArray, start_x: int, start_y: int, x: int, y: int) -> IntArray:
    """A move either nears the target, and keeps the estimate, or raises it by 2. So the open list
    needs no heap: one stack for the present estimate, and one for the next."""
    if not (walkable[start_y, start_x] and walkable[y, x]):
        return np.empty((0, 2), np.int64)
    stride = walkable.shape[1] + 2
    grid = _bordered(walkable)
    target = (start_y + 1) * stride + start_x + 1
    # Each edge is pushed at most once. The stacks grow towards each other from the two ends.
    stacks = np.empty(2 * len(grid), np.uint32)
    now, step, later = 0, 1, len(stacks) - 1
    stacks[now] = ((y + 1) * stride + x + 1) << 2
    now += step
    while grid[target] == OPEN:
        if now == (0 if step > 0 else len(stacks) - 1):
            now, later, step = later, now, -step
            if now == (0 if step > 0 else len(stacks) - 1):
                return np.empty((0, 2), np.int64)
        now -= step
        entry = stacks[np.uint64(now)]
        tile = np.uint32(entry >> 2)
        if grid[tile] != OPEN:
            continue
        grid[tile] = CLOSED + (entry & 3)
        row = np.uint32(tile // np.uint32(stride))
        to_x, to_y = start_x + 1 - (tile - np.int64(row) * stride), start_y + 1 - np.int64(row)
        for move in range(4):
            neighbour = tile + DY[move] * stride + DX[move]
            if grid[np.uint64(neighbour)] == OPEN:
                if to_x * DX[move] + to_y * DY[move] > 0:
                    stacks[np.uint64(now)] = neighbour << 2 | move
                    now += step
                else:
                    stacks[np.uint64(later)] = neighbour << 2 | move
                    later -= step
    return _trail(grid, stride, start_x, start_y, x, y)


@kernel
def diagonal_path(walkable: ByteArray, start_x: int, start_y: int, x: int, y: int) -> IntArray:
    if not (walkable[start_y, start_x] and walkable[y, x]):
        return np.empty((0, 2), np.int64)
    stride = walkable.shape[1] + 2
    grid = _bordered(walkable)
    target = (start_y + 1) * stride + start_x + 1
    best = np.full(len(grid), np.iinfo(np.int64).max)
    goal = (y + 1) * stride + x + 1
    best[goal] = 0
    # (estimate, what is left of it, tile and move): of equal estimates, the nearer goes first.
    heap = [(0, 0, goal << 3)]
    while heap:
        entry = heapq.heappop(heap)[2]
        tile = entry >> 3
        if grid[tile] != OPEN:
            continue
        grid[tile] = CLOSED + (entry & 7)
        if tile == target:
            return _trail(grid, stride, start_x, start_y, x, y)
        to_x, to_y = start_x + 1 - tile % stride, start_y + 1 - tile // stride
        for move in range(8):
            dx, dy = DX[move], DY[move]
            neighbour = tile + dy * stride + dx
            if (
                grid[neighbour] != OPEN
                or grid[tile + dx] == WALL
                or grid[tile + dy * stride] == WALL
            ):
                continue
            cost = best[tile] + (_STRAIGHT if move < 4 else _DIAGONAL)
            if cost < best[neighbour]:
                best[neighbour] = cost
                across, down = abs(to_x - dx), abs(to_y - dy)
                left = _STRAIGHT * abs(across - down) + _DIAGONAL * min(across, down)
                heapq.heappush(heap, (cost + left, left, neighbour << 3 | move))
    return np.empty((0, 2), np.int64)


@kernel
def _bordered(walkable: ByteArray) -> ByteArray:
    grid = np.empty((walkable.shape[0] + 2) * (walkable.shape[1] + 2), np.uint8)
    border(walkable, grid)
    return grid


@kernel
def _trail(grid: ByteArray, stride: int, x: int, y: int, goal_x: int, goal_y: int) -> IntArray:
    """The points from (x, y) to the goal, undoing the move that reached each."""
    start, goal = (y + 1) * stride + x + 1, (goal_y + 1) * stride + goal_x + 1
    count, tile = 1, start
    while tile != goal:
        move = grid[tile] - CLOSED
        tile -= DY[move] * stride + DX[move]
        count += 1
    points = np.empty((count, 2), np.int64)
    for i in range(count):
        points[i, 0], points[i, 1] = x, y
        move = grid[(y + 1) * stride + x + 1] - CLOSED
        x, y = x - DX[move], y - DY[move]
    return points
