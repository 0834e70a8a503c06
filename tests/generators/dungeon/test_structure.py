import itertools

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import pcg
from pcg.core.errors import ImpossibleError, InputError
from pcg.grid import distance_field
from support import referee

WITH_ROOMS = ["dungeon.rooms", "dungeon.tree", "dungeon.templates", "dungeon.cave"]
GRAPH = [
    "start - hall - library - crypt - boss - exit",
    "hall - garden - lobby - store2 - hall",
    "garden - shop",
]


def generate(generator="dungeon", **keys):
    return pcg.generate(generator, **{"seed": 1, "objectives": {}, "workers": 1} | keys)


def tagged(level, tag):
    return [number for number, room in enumerate(level.rooms) if tag in room.tags]


def inside(room, entity):
    x, y, width, height = room.bounds
    return x <= entity.x < x + width and y <= entity.y < y + height


@pytest.mark.parametrize("generator", WITH_ROOMS[:3])
def test_required_rooms_and_the_boss_before_the_exit(generator):
    for level in generate(
        generator, count=4, require=["shop_rooms=1", "boss_rooms=1", "pool_rooms=0"]
    ):
        [boss], [exit], [_] = (tagged(level, tag) for tag in ("boss", "exit", "shop"))
        assert level.rooms[exit].neighbours == (boss,) and not tagged(level, "pool")
        assert inside(level.rooms[exit], level.find("exit")[0])
        [dragon] = [e for e in level.find("enemy") if e.properties["name"] == "dragon"]
        assert inside(level.rooms[boss], dragon)


@pytest.mark.parametrize("generator", WITH_ROOMS)
def test_the_listed_rooms_agree_with_the_tiles(generator):
    """With every listed door shut, each room is cut off from every other."""
    [level] = generate(generator, require="loops=2")
    shut = level.walkable.copy()
    for room in level.rooms:
        for door in room.doors:
            assert level.walkable[door.y, door.x]
            shut[door.y, door.x] = False
    depths = {0: 0}
    for number in (queue := [0]):
        for other in set(level.rooms[number].neighbours) - depths.keys():
            depths[other] = depths[number] + 1
            queue.append(other)
    assert [room.depth for room in level.rooms] == [depths[n] for n in range(len(level.rooms))]
    if generator != "dungeon.cave":  # Erosion widens a cave's doors.
        reached = distance_field(shut, level.start) >= 0
        x, y, width, height = level.rooms[0].bounds
        assert reached[y : y + height, x : x + width].sum() == reached.sum()


@pytest.mark.parametrize("generator", WITH_ROOMS[:2])
def test_a_room_graph_is_laid_out_exactly(generator):
    wanted = set()
    for chain in GRAPH:
        names = chain.split(" - ")
        wanted |= {frozenset(pair) for pair in itertools.pairwise(names)}
    for level in generate(generator, count=3, options={"graph": GRAPH}):
        rooms = level.rooms
        links = {frozenset((r.tags[0], rooms[n].tags[0])) for r in rooms for n in r.neighbours}
        assert links == wanted and len(rooms) == 10
        assert "store" in rooms[tagged(level, "store2")[0]].tags


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (["start - hall"], "no chain leads from 'start' to 'exit'"),
        (["start - exit", "a - b"], "no chain leads from 'start' to 'a'"),
        (["start exit"], "expected names joined by dashes"),
        (["start - a - a - exit"], "'a' is linked to itself"),
        (["start - boss - exit", "boss -> start"], "start - boss and boss -> start join the same"),
    ],
)
def test_a_faulty_graph(graph, message):
    with pytest.raises(InputError, match=f"options.graph: {message}"):
        generate(options={"graph": graph})


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("generator", WITH_ROOMS[:3])
def test_something_as_wide_as_a_corridor_can_go_everywhere(generator, width):
    for level in generate(generator, count=3, options={"corridor_width": width}, require="keys=2"):
        stands = sliding_window_view(level.walkable, (width, width)).all(axis=(2, 3))
        y, x = np.argwhere(stands)[0]
        reached = distance_field(stands, (x, y)) >= 0
        swept = sliding_window_view(np.pad(reached, width - 1), (width, width)).any(axis=(2, 3))
        assert np.array_equal(swept, level.walkable)
        spans = [
            {lock.properties.get(s, 1) for s in ("width", "height")} for lock in level.find("lock")
        ]
        assert spans == [{1, width}] * 2


@pytest.mark.parametrize(
    ("require", "message"),
    [
        (["rooms=500"], "rooms=500 is impossible"),
        (["rooms=4", "keys=6"], "4 rooms allow no more"),
        (["rooms=5", "loops=9"], "5 rooms allow no more"),
        (["rooms=3", "shop_rooms=2"], "each required room"),
        (["shop_rooms=3"], "the `limit` of shop"),
        (["keys=3", "locks=2"], "never more keys than locks"),
        (["keys=1", "small_keys=2"], "count among the keys"),
        (["path_length=100000"], "path_length=100000 is impossible"),
    ],
)
def test_the_plainly_impossible_is_refused(require, message):
    with pytest.raises(ImpossibleError, match=message):
        generate(require=require)


def test_an_unknown_tag_is_told_from_a_metric_of_ones_own():
    with pytest.raises(InputError, match="did you mean 'shop'"):
        generate(require="shpo_rooms=1")
    [level] = generate(metrics={"half_rooms": {"formula": "rooms / 2"}}, require="half_rooms=8")
    assert len(level.rooms) == 16


@pytest.mark.parametrize(
    "require",
    [
        "rooms=2",
        "rooms=45",
        "keys=12",
        "small_keys=8",
        "loops=10",
        "dead_end_rooms=0",
        "path_length=20",
        "path_length=700",
        "enemies=60",
        "treasures=50",
        "locks=0",
    ],
)
def test_defaults_make_way_for_a_requirement(require):
    [level] = generate(require=require)
    name, value = require.split("=")
    assert level.metrics[name] == int(value) and referee.replay(level).outcome == "won"


@pytest.mark.parametrize("size", [(10, 10), (12, 12), (16, 14), (24, 24), (200, 9), (9, 60)])
def test_defaults_scale_with_the_size(size):
    [level] = pcg.generate("dungeon", seed=1, size=size)
    assert referee.broken_guarantees(level, generated=True) == set()


@pytest.mark.parametrize(("size", "moves"), [((64, 48), 30), ((64, 48), 40), ((128, 96), 200)])
def test_default_keys_and_the_boss_give_way_to_a_short_route(size, moves):
    levels = generate(count=3, size=size, require={"path_length": moves})
    assert [referee.fewest_moves(level) for level in levels] == [moves] * 3
