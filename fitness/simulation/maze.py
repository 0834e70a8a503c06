"""The agent that solves mazes."""

from __future__ import annotations

from pcg.core.agent import Agent, Playthrough
from pcg.grid import find_path
from pcg.kinds.grid.level import GridLevel, moves_along


class AStar(Agent):
    """Perfect play: a shortest route, found by A*."""

    name = "astar"
    kinds = ("maze",)

    def play(self, level: GridLevel, seed: int = 0) -> Playthrough:
        start, exit = level.start, level.exit
        path = find_path(level.walkable, start, exit) if start and exit else None
        moves = "" if path is None else moves_along(path)
        return Playthrough("won" if moves else "stuck", moves)
