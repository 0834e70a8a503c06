import itertools

import pytest

import pcg
from pcg.kinds.maze import Maze
from pcg.recipe.resolver import Resolver
from support.mazes import bfs, islands, neighbours


@pytest.mark.parametrize("size", [(5, 5), (6, 5), (5, 6)])
def test_no_maze_goes_beyond_the_limits(size):
    setup = Resolver(pcg.Recipe("maze.direct", size=size)).setup(0)
    limits = setup.kind.limits(setup.brief)
    inner = list(itertools.product(range(1, size[0] - 1), range(1, size[1] - 1)))
    for chosen in itertools.product((0, 1), repeat=len(inner)):
        floor = set(itertools.compress(inner, chosen))
        if len(floor) < 2 or bfs(floor, min(floor)).keys() != floor:
            continue
        assert max(max(bfs(floor, t).values()) for t in floor) <= limits["path_length"].high
        assert sum(len(neighbours(t, floor)) == 1 for t in floor) <= limits["dead_ends"].high
        assert islands(floor, *size) <= limits["loops"].high


def test_loops_that_touch_no_other_may_be_packed_tightly():
    [maze] = pcg.generate("maze.direct", size=(9, 9), seed=1, require={"loops": 9})
    assert maze.metrics["loops"] == 9


@pytest.mark.parametrize(
    ("solution", "wins"),
    [("RD", True), ("R", False), ("DR", False), ("RDUD", False), ("U" * 9, False)],
)
def test_a_generated_maze_must_be_won_by_its_solution(solution, wins):
    ends = [{"type": "start", "x": 1, "y": 1}, {"type": "exit", "x": 2, "y": 2}]
    tiles = ["####", "#..#", "##.#", "####"]
    maze = Maze().from_json({"tiles": tiles, "entities": ends, "solution": solution})
    assert (not maze.kind.verify(maze, generated=True)) == wins
