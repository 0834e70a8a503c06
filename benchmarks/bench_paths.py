"""Paths and distance fields against pyastar2d and tcod."""

import numpy as np
from harness import peer, race, side_by_side

import pcg
from pcg.grid import distance_field, find_path


def grids():
    """(name, walkable, start, goal): fields with a quarter of their tiles blocked, and a maze."""
    rng = np.random.default_rng(100)
    for side in (32, 128, 512):
        corners = (0, 0), (side - 1, side - 1)
        walkable = np.zeros((side, side), bool)
        while find_path(walkable, *corners) is None:
            walkable = rng.random((side, side)) >= 0.25
        yield f"{side}x{side}", walkable, *corners
    [maze] = pcg.generate("maze.seed", size=(129, 129), seed=100)
    yield "129x129 maze", maze.walkable, (1, 1), (127, 127)


def each(walkable, *functions):
    """The time of one call of each function."""
    calls = max(3, 300_000 // walkable.size)
    repeated = [lambda f=f: [f() is None for _ in range(calls)] for f in functions]
    return [seconds / calls for seconds in side_by_side(*repeated)]


def bench_find_path():
    pyastar2d, tcod = peer("pyastar2d"), peer("tcod.path")

    def measure(name, walkable, start, goal):
        # The peers' own forms of the grid are made beforehand; ours takes the plain array.
        weights = np.where(walkable, 1, np.inf).astype(np.float32)
        astar = tcod.AStar(walkable.astype(np.int8), diagonal=0)
        ends = start[::-1], goal[::-1]
        assert len(find_path(walkable, start, goal)) == len(pyastar2d.astar_path(weights, *ends))
        first, second, ours = each(
            walkable,
            lambda: pyastar2d.astar_path(weights, *ends),
            lambda: astar.get_path(*ends[0], *ends[1]),
            lambda: find_path(walkable, start, goal),
        )
        theirs, faster = min((first, "pyastar2d"), (second, "tcod"))
        return race(f"One path, {name}", faster, theirs, ours, 2)

    return (measure(*grid) for grid in grids())


def bench_distance_field():
    tcod = peer("tcod.path")

    def measure(name, walkable, start, _):
        cost = walkable.astype(np.int8)

        def dijkstra():
            distance = tcod.maxarray(walkable.shape)
            distance[start[::-1]] = 0
            return tcod.dijkstra2d(distance, cost, 1, None, out=distance)

        field = distance_field(walkable, start)
        assert (dijkstra() == field)[field >= 0].all()
        times = each(walkable, dijkstra, lambda: distance_field(walkable, start))
        return race(f"A distance field, {name}", "tcod", *times, 10)

    return (measure(*grid) for grid in grids())
