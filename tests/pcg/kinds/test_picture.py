import hashlib
import itertools

import numpy as np
import pytest

import pcg
from pcg.art.tiles.catalogue import catalogue, data_file
from pcg.art.tiles.layers import layers
from pcg.art.tiles.paint import sprite
from pcg.art.tiles.sprites import Sprites
from pcg.art.tiles.tileset import pixels, tileset
from pcg.kinds.grid.level import Entity, Terrain
from pcg.kinds.grid.picture import Scene
from support.editors import awkward, crypt, crypt_data, dungeon


def test_tile_numbers_stay_what_edited_maps_rely_on():
    groups = [
        (group.name, group.first) for group in tileset().groups.values() if group.first <= 814
    ]
    assert hashlib.sha256(repr(groups).encode()).hexdigest()[:12] == "fbd0a6eb02a6"


def test_every_sprite_shows_and_no_two_are_alike():
    files = ("creatures", "items", "furniture", "marks")
    drawn = [sprite(name) for file in files for name in data_file(file)]
    assert all(one[..., 3].any() for one in drawn)
    assert len({one.tobytes() for one in drawn}) == len(drawn)


def test_every_synonym_leads_somewhere():
    assert catalogue().synonyms.keys() <= {*tileset().groups, *catalogue().colours}


@pytest.mark.parametrize("tile", [1, 2, 4, 5, 6, 8, 12, 16, 32])
def test_a_mazes_walls_are_darker_than_its_floor_at_every_size(tile):
    [maze] = pcg.generate("maze", size=(21, 15), seed=1)
    light = np.asarray(Scene(maze, 21 * tile).terrain.convert("L"))
    light = light.reshape(15, tile, 21, tile).mean(axis=(1, 3))
    assert light[~maze.walkable].max() + 50 < light[maze.walkable].min()


@pytest.mark.parametrize(("colour", "channel"), [("red", 0), ("Green", 1), ("#0000ee", 2)])
def test_keys_and_locks_have_their_colour(colour, channel):
    things = [Entity(type, 0, 0, {"color": colour}) for type in ("key", "lock")]
    for thing in things:
        shown = pixels(Sprites(things).of(thing).tile)
        assert shown[shown[..., 3] == 255, :3].mean(axis=0).argmax() == channel


def test_any_number_of_colours_can_be_told_apart_and_match_their_locks():
    colours = [None, "red", "red-2", "crimson", *(f"sigil {n}" for n in range(40))]
    keys, locks = ([Entity(type, 0, 0, {"color": c}) for c in colours] for type in ("key", "lock"))
    sprites = Sprites(keys + locks)
    assert len({sprites.of(key) for key in keys}) == len(colours)
    assert [sprites.of(key)[1:] for key in keys] == [sprites.of(lock)[1:] for lock in locks]


@pytest.mark.parametrize(
    ("type", "properties", "expected"),
    [
        ("enemy", {"name": "GiantRats"}, "rat"),
        ("enemy", {"name": "wraith"}, "ghost"),
        ("enemy", {"name": "grue", "hp": 3, "attack": 1}, "slime"),
        ("enemy", {"hp": 3, "attack": 1, "behavior": "chase"}, "rat"),
        ("enemy", {"hp": 900, "attack": 90}, "dragon"),
        ("treasure", {"name": "gold_pile"}, "coins"),
        ("potion", {"name": "bread"}, "potion"),
        ("inert", {"name": "old barrel"}, "barrel"),
        ("lever", {}, "gem"),
    ],
)
def test_the_sprite_that_an_entity_gets(type, properties, expected):
    entity = Entity(type, 0, 0, properties)
    assert Sprites([entity]).of(entity).tile == tileset()[expected]


def test_terrain_never_looks_walkable_when_it_is_not():
    names = ["water", "Deep Pool", "carpet", "obelisk", "wall", "floor"]
    for name, walkable in itertools.product(names, (False, True)):
        [group] = tileset().terrain_groups({"x": Terrain(name, walkable)}).values()
        assert group.terrain.walkable == walkable
    assert tileset().terrain_groups({"x": Terrain("water", True)})["x"].name == "shallows"


def test_a_frame_changes_only_its_entities_tiles_and_leaves_the_terrain():
    level = crypt()
    scene = Scene(level)
    terrain = np.array(scene.terrain)
    frame = np.asarray(scene.frame([Entity("hero", 2, 1), level.find("lock")[0]]))
    changed = {(x // 16, y // 16) for y, x in np.argwhere((frame != terrain).any(axis=2)).tolist()}
    assert changed == {(2, 1), (16, 6), (17, 6), (18, 6)}
    assert (np.asarray(scene.terrain) == terrain).all()


def test_odd_levels_can_be_drawn():
    sliver = dungeon({"tiles": ["."], "entities": [{"type": "key", "x": 0, "y": 0, "color": "%"}]})
    for level, width in itertools.product((sliver, awkward()), (1, 100, None)):
        assert level.kind.picture(level, width=width).width % level.width == 0


@pytest.mark.parametrize("suffix", [".tmx", ".ldtk"])
def test_a_cave_has_earth_and_rock_and_is_still_the_same_level(tmp_path, suffix):
    data = crypt_data()
    cave = dungeon(data | {"rooms": [room | {"tags": ["cave"]} for room in data["rooms"]]})
    shown = layers(cave)
    assert set(np.unique(shown.floors).tolist()) <= set(
        range(tileset()["earth"], tileset()["earth"] + 4)
    )
    assert shown.walls[0, 0] - tileset()["cliff"] == layers(crypt()).walls[0, 0] - tileset()["wall"]
    cave.save(tmp_path / f"cave{suffix}")
    assert pcg.load(tmp_path / f"cave{suffix}") == cave
