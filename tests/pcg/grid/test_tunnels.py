import numpy as np
import pytest

from pcg.grid.tunnels import join_up
from support.mazes import bfs


def tiles(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


@pytest.mark.parametrize("density", [0.05, 0.3, 0.6])
def test_it_joins_all_that_can_be_joined_and_digs_only_where_it_may(density):
    rng = np.random.default_rng(0)
    for _ in range(40):
        before = np.pad(rng.random((9, 12)) < density, 1)
        before[1, 1] = True
        diggable = np.pad(rng.random((9, 12)) < 0.7, 1)
        floor = before.astype(np.uint8)
        join_up(floor[None], diggable, 0)
        assert tiles(before) <= tiles(floor) <= tiles(before | diggable)
        joinable = bfs(tiles(before | diggable), (1, 1)).keys() & tiles(before)
        assert joinable <= bfs(tiles(floor), (1, 1)).keys()


def test_between_two_regions_the_tunnel_is_the_shortest():
    floor = np.zeros((1, 12, 12), np.uint8)
    floor[0, 1:11, 1] = floor[0, 7, 1:4] = floor[0, 1:11, 9] = 1
    before = floor.sum()
    join_up(floor, np.pad(np.ones((10, 10), bool), 1), 0)
    assert floor[0, 7, 1:10].all()
    assert floor.sum() == before + 5
