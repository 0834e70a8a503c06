"""Recipes that their rooms cannot meet are told from unlucky ones, with the true cause."""

import pytest

import pcg
from pcg.core.errors import GenerationError, ImpossibleError
from support import referee
from support.drawn_rooms import tiled_rooms
from support.tiled_rooms import HEIGHT, WIDTH, shape, write_room

BOX = "###+###\n#.....#\n#.....#\n+.....+\n#.....#\n#.....#\n###+###\n"
FLOOR = [(x, y) for x in range(1, WIDTH - 1) for y in range(1, HEIGHT - 1)]


def generate(*templates, options=None, **keys):
    options = {"templates": list(map(str, templates))} | (options or {})
    keys = {"seed": 1, "objectives": {}, "fights": False} | keys
    return pcg.generate(pcg.Recipe("dungeon", options=options, **keys))[0]


@pytest.mark.parametrize("joins", ["corridors", "doors"])
def test_a_room_needs_a_matching_door_for_each_link(joins, tmp_path):
    (tmp_path / "n.txt").write_text(f"tags: n\n\n{BOX}")
    (tmp_path / "hub.txt").write_text(
        f"tags: hub\nsockets: D = vault\n\n{BOX.replace('+', 'D', 1)}"
    )
    graph = ["start - n1 - hub - n2 - exit", "hub - n3"]
    assert len(generate(tmp_path, options={"graph": graph, "joins": joins}).rooms) == 6
    with pytest.raises(ImpossibleError, match=r"hub\.txt.*hub has 4 links.*has 3 of those.*vault"):
        generate(tmp_path, options={"graph": [*graph, "hub - n4"], "joins": joins})


@pytest.mark.parametrize(
    ("mark", "metric", "most"),
    [("enemy", "enemies", 2), ("potion", "potions", 3), ("item", "treasures", 3)],
)
def test_marks_limit_what_can_be_required(mark, metric, most, tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape(mark, 2, 2)])
    options, none = {"graph": ["start - a - exit"]}, {"potions": 0, "treasures": 0}
    assert generate(room, options=options, require=none | {metric: most}).metrics[metric] == most
    with pytest.raises(ImpossibleError, match="add marks"):
        generate(room, options=options, require={metric: most + 1})


def test_an_enemy_that_the_mission_puts_at_the_start_counts(tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape("enemy", 2, 2)])
    options = {"graph": ["start - a - exit"], "contents": {"start": "rat"}}
    rat = {"rat": {"role": "enemy", "attack": 1}}
    level = generate(room, options=options, entities=rat, require={"enemies": 3})
    assert level.metrics["enemies"] == 3


@pytest.mark.parametrize("options", [{}, {"graph": ["start - a - exit"]}])
def test_a_room_whose_floor_is_covered_is_refused_by_name(options, tmp_path):
    chests = [shape("chest", *at) for at in FLOOR]
    with pytest.raises(ImpossibleError, match=r"full\.tmj: objects cover all.*the start"):
        generate(write_room(tmp_path / "full.tmj", chests), options=options)
    with pytest.raises(ImpossibleError, match="no place for the exit"):
        generate(
            write_room(tmp_path / "full.tmj", [*chests, shape("start", 2, 2)]), options=options
        )


def test_a_loop_that_does_not_close_is_named_with_advice_that_works(tmp_path):
    (tmp_path / "box.txt").write_text(BOX)
    graph = {"graph": ["start - a - b - start", "b - exit"]}
    advice = r'The loop (\w+) - \w+ - \w+ - \1 closes only.*more doors.*joins = "corridors"'
    with pytest.raises(GenerationError, match=advice):
        generate(tmp_path, options=graph | {"joins": "doors"}, search={"budget": 20})
    assert len(generate(tmp_path, options=graph).rooms) == 4


@pytest.mark.parametrize(("tag", "key"), [("shop", "weight"), ("den", "weight"), ("den", "limit")])
def test_a_tagged_room_that_is_never_used_is_named(tag, key, tmp_path):
    write_room(tmp_path / "any.tmj", [])
    write_room(tmp_path / "off.tmj", [], tags=tag, **{key: 0})
    cause = rf"off\.tmj: this room has the tag '{tag}'.*its `{key}` is 0"
    with pytest.raises(ImpossibleError, match=cause):
        generate(tmp_path, options={"graph": [f"start - {tag} - exit"]})
    with pytest.raises(ImpossibleError, match=cause):
        generate(tmp_path, require={f"{tag}_rooms": 1})


@pytest.mark.parametrize("ours", ["built-in", "plain"])
def test_built_in_rooms_take_the_door_width_of_drawn_ones(ours, tmp_path):
    rooms = tiled_rooms(tmp_path, limit=1)
    level = generate(rooms, ours, options={"graph": ["start - a - b - c - d - exit"]})
    assert {max(door.width, door.height) for room in level.rooms for door in room.doors} == {2}
    assert referee.broken_guarantees(level, generated=True) == set()
