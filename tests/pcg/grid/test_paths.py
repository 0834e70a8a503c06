import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pcg
from pcg.grid import distance_field, find_path
from support import outside
from support.mazes import bfs


@settings(max_examples=300)
@given(st.integers(1, 14), st.integers(1, 14), st.floats(0, 0.5), st.integers(0, 10**6))
def test_paths_and_distances_agree_with_a_plain_search(width, height, blocked, seed):
    rng = np.random.default_rng(seed)
    walkable = rng.random((height, width)) >= blocked
    start, goal = (tuple(rng.integers((width, height)).tolist()) for _ in range(2))
    floor = {(x, y) for y, x in np.argwhere(walkable).tolist()}
    expected = bfs(floor, start) if start in floor else {}
    field = [[expected.get((x, y), -1) for x in range(width)] for y in range(height)]
    assert distance_field(walkable, start).tolist() == field
    path = find_path(walkable, start, goal)
    if goal not in expected:
        assert path is None
        assert find_path(walkable, start, goal, diagonal=True) is None
        return
    assert (tuple(path[0]), tuple(path[-1]), len(path)) == (start, goal, expected[goal] + 1)
    assert (np.abs(np.diff(path, axis=0)).sum(axis=1) == 1).all()
    assert walkable[path[:, 1], path[:, 0]].all()


@pytest.mark.parametrize("every", [97, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["arena", "AR0602SR", "maze512-1-0"])
def test_moving_ai_scenarios_get_their_optimal_length(name, every):
    folder = outside.data("movingai")
    walkable = pcg.load(folder / f"{name}.map").walkable
    scenarios = (folder / f"{name}.map.scen").read_text().splitlines()[1::every]
    assert scenarios
    for scenario in scenarios:
        *points, optimal = scenario.split()[4:]
        x, y, goal_x, goal_y = map(int, points)
        path = find_path(walkable, (x, y), (goal_x, goal_y), diagonal=True)
        steps = np.diff(path, axis=0)
        assert np.abs(steps).max(initial=1) == 1
        assert (
            walkable[path[:-1, 1], path[1:, 0]].all() and walkable[path[1:, 1], path[:-1, 0]].all()
        )
        assert math.isclose(np.hypot(*steps.T).sum(), float(optimal), abs_tol=0.006), scenario


def test_views_and_lists_are_accepted():
    assert distance_field(np.ones((3, 4), bool).T[::2], (0, 0)).tolist() == [[0, 1, 2], [1, 2, 3]]
    assert find_path([[1, 1]], np.array([0, 0]), [1, 0]).tolist() == [[0, 0], [1, 0]]


@pytest.mark.parametrize("start", [(3, 0), (0, -1), (0.5, 0), (1,), None])
def test_a_bad_point_is_refused(start):
    with pytest.raises(pcg.InputError, match="start"):
        distance_field(np.ones((2, 3), bool), start)
