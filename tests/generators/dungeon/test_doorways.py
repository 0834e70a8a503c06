"""Doors as drawn, and rooms that are placed as the level says."""

import dataclasses

import numpy as np
import pytest

import pcg
from pcg.core.errors import ImpossibleError, InputError
from pcg.generators.dungeon.library import sources
from pcg.generators.dungeon.library.doorways import DoorArea, Doorway
from pcg.generators.dungeon.library.files import from_text
from pcg.grid.directions import DOWN, LEFT, UP
from support import referee
from support.rooms import assert_as_placed, in_any_room, write_rooms

WIDE = "###++###\n#......#\n#......#\n+......+\n+......+\n#......#\n#......#\n###++###\n"
THICK = "###+###\n###+###\n#.....#\n+.&...+\n#.....#\n#######\n"
TALL = "\n".join(
    ["#" * 10] * 3 + ["#........#"] * 2 + ["#.O......#"] + ["#........#"] * 2 + ["#" * 10]
)
TALL_DOORS = DoorArea(4, 0, 2, 1), DoorArea(4, 8, 2, 1), DoorArea(0, 4, 1, 2), DoorArea(9, 4, 1, 2)
GENERATORS = ["dungeon.rooms", "dungeon.tree", "dungeon.templates"]


def generate(folder, rooms, generator="dungeon", **keys):
    options = {"templates": write_rooms(folder, rooms), **keys.pop("options", {})}
    return pcg.generate(generator, **{"seed": 1, "objectives": {}, "options": options} | keys)


@pytest.fixture
def as_drawn(monkeypatch):
    """Gives every room that is read a drawing, as an editor's file does."""

    def use(**fields):
        def read(path):
            template = from_text(path.read_text(), path.stem, str(path))
            return dataclasses.replace(
                template, door_areas=TALL_DOORS, **{"drawing": "art"} | fields
            )

        monkeypatch.setattr(sources, "read_template", read)

    return use


@pytest.mark.parametrize(
    ("header", "corridor_width", "places"),
    [
        ("", 1, [(1, 1), (2, 1), (3, 1)]),
        ("", 2, [(1, 2), (2, 2)]),
        ("door_width: 2\n", 1, [(1, 2), (2, 2)]),
        ("door_width: drawn\n", 1, [(1, 3)]),
    ],
)
def test_a_run_of_door_tiles_is_a_stretch_for_doors(header, corridor_width, places):
    template = from_text(header + "#+++#\n#...#\n#####", "room")
    assert [(d.x, d.width) for d in template.places_for_doors(corridor_width)] == places


def test_a_door_goes_through_a_thick_wall():
    assert Doorway(3, 0, UP, 1, 2) in from_text(THICK, "thick").doorways
    tall = dataclasses.replace(from_text(TALL, "tall"), door_areas=TALL_DOORS)
    expected = [Doorway(4, 0, UP, 2, 3), Doorway(4, 8, DOWN, 2, 1), Doorway(0, 4, LEFT, 2, 1)]
    assert tall.doorways[:3] == expected


def test_a_door_narrower_than_its_header_says_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.txt: line \d: the door .* narrower than the door_w"):
        generate(tmp_path, {"a": "door_width: 2\n" + THICK})


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize(("header", "width"), [("door_width: 2\n", 1), ("", 2)])
def test_wide_doors_stay_where_they_are_drawn(tmp_path, generator, header, width):
    rooms = {"wide": header + WIDE}
    keys = {"options": {"corridor_width": width}, "size": (40, 40), "require": "keys=2"}
    for level in generate(tmp_path, rooms, generator, count=3, **keys):
        assert_as_placed(level, rooms)
        doors = {(d.x, d.y, d.width, d.height) for room in level.rooms for d in room.doors}
        assert {width * height for _, _, width, height in doors} == {2}
        assert all((*lock.at, *lock.span) in doors for lock in level.find("lock"))


@pytest.mark.parametrize("generator", GENERATORS)
def test_rooms_lie_as_their_origin_and_transform_say(tmp_path, generator):
    rooms = {"thick": THICK, "padded": "#######\n#######\n###+###\n##..O##\n#+...##\n####+##"}
    levels = generate(tmp_path, rooms, generator, count=3, size=(40, 40))
    for level in levels:
        assert_as_placed(level, rooms, trimmed=True)
        assert referee.broken_guarantees(level, generated=True) == set()
    for suffix in ("json", "tmx", "tmj", "ldtk", "csv"):
        levels[0].save(tmp_path / f"level.{suffix}")
        assert pcg.load(tmp_path / f"level.{suffix}").rooms == levels[0].rooms
    assert len({room.transform for level in levels for room in level.rooms}) == 8


def test_doors_join_only_if_their_sockets_match(tmp_path):
    hub = "sockets: D = vault\n###D###\n#.....#\n+.....+\n#.....#\n###+###"
    rooms = {"hub": hub, "safe": "tags: safe\nsockets: + = Vault\n##+##\n#...#\n#...#\n#####"}
    for level in generate(tmp_path, rooms, count=3, size=(30, 30), require="safe_rooms>=2"):
        assert_as_placed(level, rooms)


def test_templates_that_share_a_name_are_told_apart(tmp_path):
    folders = [write_rooms(tmp_path / name, {"shop": THICK}) for name in "ab"]
    found = sources.templates_of(["built-in", *folders], tmp_path)
    names = [template.name for template in found if "shop" in template.name]
    assert names == ["built-in/shop", "shop", "shop-2"]


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_drawn_room_is_never_overlapped_and_corridors_have_headroom(
    tmp_path, as_drawn, generator
):
    as_drawn(wall_height=3)
    levels = generate(tmp_path, {"tall": TALL}, generator, count=4, require="loops=1")
    for level in levels:
        covered = in_any_room(level)
        assert covered.max() == 1 and covered.sum() == 90 * len(level.rooms)
        for y, x in np.argwhere(level.walkable & (covered == 0)):
            if not level.walkable[y - 1, x]:
                assert y >= 3 and not (level.walkable + covered)[y - 3 : y, x].any()
        assert referee.broken_guarantees(level, generated=True) == set()


def test_a_drawing_takes_all_eight_transforms_whatever_it_shows(tmp_path, as_drawn):
    symmetric = {"tall": TALL.replace("O", ".")}
    as_drawn()
    levels = generate(tmp_path, symmetric, count=4)
    as_drawn(drawing="other art")
    assert [a.rooms for a in levels] == [b.rooms for b in generate(tmp_path, symmetric, count=4)]
    assert len({room.transform for level in levels for room in level.rooms}) == 8


def test_what_would_alter_a_drawn_room_is_refused(tmp_path, as_drawn):
    as_drawn()
    with pytest.raises(ImpossibleError, match=r"tall\.txt.* narrower than corridor_width = 3"):
        generate(tmp_path, {"tall": TALL}, options={"corridor_width": 3})
    with pytest.raises(InputError, match=r"tall\.txt: dungeon\.cave erodes"):
        generate(tmp_path, {"tall": TALL}, "dungeon.cave")
