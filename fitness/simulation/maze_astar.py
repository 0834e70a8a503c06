"""The agent that solves mazes."""

from __future__ import annotations

from pcg.kinds.grid.level import GridLevel
from pcg.plugin.agent import Agent, Playthrough


class AStar(Agent):
    """Perfect play: a shortest route, found by A*. It leaves each maze its `solution`."""

    name = "astar"
    kinds = ("maze",)

    def play(self, level: GridLevel, seed: int = 0) -> Playthrough:
        moves = level.kind.finish(level).solution
        return Playthrough("won" if moves else "stuck", moves or "")
