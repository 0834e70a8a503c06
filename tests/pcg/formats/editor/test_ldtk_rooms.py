"""Dungeons of rooms that were drawn in LDtk, and rooms of either editor written for the other."""

import json

import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.core.errors import InputError
from pcg.kinds.grid.picture import Scene
from support import outside
from support.drawn_rooms import (
    GRID,
    SIZES,
    assert_rooms_shown,
    generate,
    ldtk_rooms,
    tiled_rooms,
)


def shown(path, number=0):
    """A level's tiles, drawn as LDtk's documentation says."""
    project = json.loads(path.read_text())
    level, sheets = project["levels"][number], {t["uid"]: t for t in project["defs"]["tilesets"]}
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]), "black")
    for layer in reversed(level["layerInstances"]):
        if layer["visible"] and (tiles := layer["autoLayerTiles"] + layer["gridTiles"]):
            sheet = Image.open(path.parent / sheets[layer["__tilesetDefUid"]]["relPath"])
            for tile in tiles:
                (x, y), f = tile["src"], tile["f"]
                pixels = np.array(sheet)[y : y + GRID, x : x + GRID]
                pixels = pixels[:: -1 if f & 2 else 1, :: -1 if f & 1 else 1].copy()
                pixels[..., 3] = pixels[..., 3] * layer["__opacity"]
                offset = np.array([layer["__pxTotalOffsetX"], layer["__pxTotalOffsetY"]])
                picture.alpha_composite(Image.fromarray(pixels), tuple(offset + tile["px"]))
    return np.asarray(picture.convert("RGB")).astype(int)


def entities_of(project, type):
    layers = project["levels"][0]["layerInstances"]
    return [one for own in layers for one in own["entityInstances"] if one["__identifier"] == type]


def fields_of(entity):
    return {field["__identifier"]: field["__value"] for field in entity["fieldInstances"]}


def assert_sound(path, level=None):
    project = json.loads(path.read_text())
    assert level is None or pcg.load(path) == level
    own = project["levels"][-1]
    defs, layers = project["defs"], own["layerInstances"]
    assert [one["layerDefUid"] for one in layers] == [one["uid"] for one in defs["layers"]]
    entities = [entity for layer in layers for entity in layer["entityInstances"]]
    assert len({entity["iid"] for entity in entities}) == len(entities)
    declared = {one["uid"]: [f["uid"] for f in one["fieldDefs"]] for one in defs["entities"]}
    for entity in entities:
        assert [f["defUid"] for f in entity["fieldInstances"]] == declared[entity["defUid"]]
    schema = json.loads((outside.data("ldtk") / "JSON_SCHEMA.json").read_text())
    outside.module("jsonschema").Draft7Validator(schema).validate(project)


@pytest.fixture(scope="module")
def dungeon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    [level] = generate(rooms := ldtk_rooms(folder), require={"keys": 2})
    level.save(folder / "out" / "level.ldtk")
    return level, rooms, folder / "out" / "level.ldtk"


def test_each_level_is_a_room_that_is_shown_as_it_was_drawn(dungeon):
    level, rooms, path = dungeon
    assert {room.template for room in level.rooms} == set(SIZES)
    assert {room.transform for room in level.rooms} == {"none", "flip-none"}
    own = {name: shown(rooms, number) for number, name in enumerate(SIZES)}
    assert_rooms_shown(level, shown(path), own)
    assert_rooms_shown(level, np.asarray(Scene(level).terrain), own)
    assert_sound(path, level)


def test_entities_keep_their_places_points_and_references(dungeon):
    level, _, path = dungeon
    project = json.loads(path.read_text())
    levers, gates, rooms = (entities_of(project, type) for type in ("Lever", "Gate", "room"))
    for room, lever, gate, own in zip(level.rooms, levers, gates, rooms, strict=True):
        (left, top), width = room.origin, SIZES[room.template][0]
        mirrored = room.transform == "flip-none"
        assert lever["px"] == [
            left * GRID + (width * GRID - 43 if mirrored else 43),
            top * GRID + 44,
        ]
        assert fields_of(lever)["opens"]["entityIid"] == gate["iid"]
        assert fields_of(lever)["path"] == [
            {"cx": left + (width - 3 if mirrored else 2), "cy": top + 3}
        ]
        assert fields_of(own)["music"] == "drums"
    [listed] = project["toc"]
    assert [one["iids"]["entityIid"] for one in listed["instancesData"]] == [
        e["iid"] for e in levers
    ]


def test_turned_ldtk_rooms_go_to_tiled_and_are_refused_for_ldtk(tmp_path):
    rooms = ldtk_rooms(tmp_path, rotate=True)
    [level] = generate(rooms, size=(90, 80))
    assert len({room.transform for room in level.rooms}) > 5
    own = {name: shown(rooms, number) for number, name in enumerate(SIZES)}
    assert_rooms_shown(level, np.asarray(Scene(level).terrain), own)
    level.save(path := tmp_path / "out" / "level.tmx")
    assert pcg.load(path) == level
    assert path.read_text().count('name="opens" type="object"') >= len(level.rooms)
    with pytest.raises(InputError, match="LDtk cannot turn a tile by a quarter, as the room"):
        level.save(tmp_path / "level.ldtk")
    assert not (tmp_path / "level.ldtk").exists()


def test_tiled_rooms_go_to_ldtk_with_their_objects(tmp_path):
    [level] = generate(tiled_rooms(tmp_path, plain=True))
    assert {"r90", "r270", "flip-r90"} & {room.transform for room in level.rooms}
    level.save(path := tmp_path / "out" / "level.ldtk")
    project = json.loads(path.read_text())
    differs = np.abs(shown(path) - np.asarray(Scene(level).terrain)).max(axis=-1) > 2
    under_tile_objects = len(level.rooms) * 4 * GRID**2
    assert 0 < (differs & shown(path).any(axis=-1)).sum() <= under_tile_objects
    levers, gates = entities_of(project, "switch"), entities_of(project, "trigger")
    assert len(levers) == len(level.rooms)
    for lever, gate in zip(levers, gates, strict=True):
        assert fields_of(lever)["opens"][0]["entityIid"] == gate["iid"]
        assert fields_of(lever)["delay"] == 1.5
        assert len(json.loads(fields_of(gate)["tiled"])["polygon"]) == 3
    assert [fields_of(one)["music"] for one in entities_of(project, "room")] == [
        room.template for room in level.rooms
    ]
    assert "animation" in path.read_text()
    assert_sound(path, level)


@pytest.mark.parametrize("editor", ["tiled", "ldtk"])
def test_one_project_holds_a_batch_in_its_art(tmp_path, cli, editor):
    rooms = tiled_rooms(tmp_path, plain=True) if editor == "tiled" else ldtk_rooms(tmp_path)
    (tmp_path / "all.toml").write_text(
        f'generator = "dungeon"\ncount = 3\nseed = 1\nsize = [44, 40]\n[objectives]\n'
        f'[options]\ntemplates = ["{rooms.as_posix()}"]\n'
        '[output]\nformats = ["ldtk"]\nldtk.project = true'
    )
    done = cli("generate", tmp_path / "all.toml", "-o", out := tmp_path / "out")
    assert done.exit_code == 0, done.output
    for number in range(3):
        own = out / f"all-00{number}.ldtk"
        assert (shown(out / "all.ldtk", number) == shown(own)).all()
        assert pcg.load(out / "all.ldtk", legend={own.stem: "level"}) == pcg.load(own)
    assert_sound(out / "all.ldtk")


def test_an_image_layer_is_refused_for_ldtk(tmp_path):
    [level] = generate(tiled_rooms(tmp_path, rotate=False))
    with pytest.raises(InputError, match="layer 'mural': LDtk cannot hold an image layer"):
        level.save(tmp_path / "level.ldtk")


def test_a_reference_to_another_room_and_rooms_of_both_editors_are_refused(tmp_path):
    path = ldtk_rooms(tmp_path)
    with pytest.raises(InputError, match="drawn in different editors"):
        generate(tiled_rooms(tmp_path))
    path.write_text(
        path.read_text().replace('"entityIid": "cell-gate"', '"entityIid": "hall-gate"')
    )
    with pytest.raises(InputError, match=r"keep\.ldtk: cell: the field 'opens' refers to"):
        generate(path)


@pytest.mark.parametrize("editor", ["tiled", "ldtk"])
def test_the_art_survives_any_chain_of_formats(tmp_path, editor):
    tiled = editor == "tiled"
    [level] = generate(
        tiled_rooms(tmp_path, plain=True, rotate=False) if tiled else ldtk_rooms(tmp_path),
        size=(44, 40),
    )
    picture, read = np.asarray(Scene(level).terrain).astype(int), level
    for number, suffix in enumerate(["json", "tmx", "json", "ldtk", "json", "tmj"]):
        read.save(path := tmp_path / str(number) / f"level.{suffix}")
        read = pcg.load(path)
        assert read == level
        differs = np.abs(np.asarray(Scene(read).terrain) - picture).max(axis=-1) > 2
        # In LDtk, an entity's tile is neither flipped nor turned.
        assert differs.sum() <= (len(level.rooms) * 4 * GRID**2 if tiled and number > 2 else 0)
    assert path.read_text().count('"music"') == len(level.rooms)
