"""A spawner's entity and its object in a map agree, whichever of the two is edited."""

import json

import pytest
from PIL import Image

import pcg
from support.drawn_rooms import generate
from support.tiled_rooms import TILE, shape, write_room

GRAPH = {"graph": ["start - a - b - exit"]}


def spawners_in(path):
    """What a game reads: the tile and the properties of each spawner of any of the three files."""
    data = json.loads(path.read_text())
    if path.suffix == ".json":
        found = [own for own in data["entities"] if own["type"] == "spawner"]
    elif path.suffix == ".tmj":
        found = [
            {"x": int(own["x"] // TILE), "y": int(own["y"] // TILE)}
            | {entry["name"]: entry["value"] for entry in own["properties"]}
            for layer in data["layers"]
            for own in layer.get("objects", ())
            if own["type"] == "spawner"
        ]
    else:
        found = [
            {"x": own["px"][0] // TILE, "y": own["px"][1] // TILE}
            | {field["__identifier"]: field["__value"] for field in own["fieldInstances"]}
            for layer in data["levels"][0]["layerInstances"]
            for own in layer["entityInstances"]
            if own["__identifier"].lower() == "spawner"
        ]
    keys = ("x", "y", "enemy", "Colour", "budget", "elite")
    return sorted(str([own.get(key) for key in keys]) for own in found)


def saved(source, target):
    level = pcg.load(source)
    level.save(target)
    assert pcg.load(target) == level
    return target


def edit_spawners(path):
    data = json.loads(path.read_text())
    gone, moved, changed, bare, *_ = (own for own in data["entities"] if own["type"] == "spawner")
    data["entities"].remove(gone)
    data["entities"].append(changed | {"y": changed["y"] + 1, "enemy": "twin"})
    moved["x"] += 1
    changed |= {"enemy": "dragon", "budget": 99, "Colour": "blue", "elite": True}
    del bare["enemy"]
    path.write_text(json.dumps(data))


@pytest.fixture
def level_file(tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape("spawner", 3, 3, enemy="bat", Colour="red")])
    room.write_text(room.read_text().replace("pcg-tileset.png", "own.png"))
    Image.new("RGB", (3 * TILE, TILE)).save(tmp_path / "own.png")
    generate(room, options=GRAPH)[0].save(tmp_path / "out" / "level.json")
    return tmp_path / "out" / "level.json"


@pytest.mark.parametrize("suffix", [".tmj", ".ldtk"])
@pytest.mark.parametrize("from_a_whole_map", [False, True])
def test_edits_in_the_level_file_reach_the_objects(level_file, suffix, from_a_whole_map):
    map = saved(level_file, level_file.with_name(f"first{suffix}"))
    assert spawners_in(map) == spawners_in(level_file)
    if from_a_whole_map:
        level_file = saved(map, level_file.with_name("again.json"))
    edit_spawners(level_file)
    map = saved(level_file, level_file.with_name(f"second{suffix}"))
    assert spawners_in(map) == spawners_in(level_file)


def test_edits_to_the_objects_reach_the_level(level_file):
    map = saved(level_file, level_file.with_suffix(".tmj"))
    data = json.loads(map.read_text())
    [layer] = [layer for layer in data["layers"] if layer["name"] == "objects"]
    gone, moved, changed, _ = (own for own in layer["objects"] if own["type"] == "spawner")
    layer["objects"].remove(gone)
    moved["x"] += TILE
    changed["properties"][0]["value"] = "dragon"
    map.write_text(json.dumps(data))
    read = [own for own in pcg.load(map).entities if own.type == "spawner"]
    assert sorted((*own.at, own.properties["enemy"]) for own in read) == sorted(
        (own["x"] // TILE, own["y"] // TILE, "dragon" if own is changed else "bat")
        for own in layer["objects"]
        if own["type"] == "spawner"
    )


def test_a_spawner_on_a_wall_has_one_object(tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape("spawner", 2, 0, enemy="bat")])
    generate(room, options=GRAPH)[0].save(path := tmp_path / "out" / "level.json")
    assert len(spawners_in(path)) == 4
    assert spawners_in(saved(path, path.with_suffix(".tmj"))) == spawners_in(path)


@pytest.mark.parametrize("type", ["nest", "monster", "spawn", "chest"])
def test_a_marked_spawner_keeps_its_own_type_through_edits(type, tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape(type, 3, 3, mark="spawner", enemy="bat")])
    generate(room, options=GRAPH)[0].save(path := tmp_path / "out" / "level.json")
    path.write_text(path.read_text().replace('"enemy": "bat"', '"enemy": "rat"', 1))
    map = saved(path, path.with_suffix(".tmj"))
    data = json.loads(map.read_text())
    objects = [own for layer in data["layers"] for own in layer.get("objects", ())]
    said = [{one["name"]: one["value"] for one in own.get("properties", ())} for own in objects]
    assert [own["enemy"] for own in said if "enemy" in own] == ["rat", "bat", "bat", "bat"]
    next(own for own in objects if own["type"] == type)["x"] += TILE
    map.write_text(json.dumps(data))
    level = pcg.load(map)
    assert len(level.find(type)) == 4 and level != pcg.load(path) and pcg.check(level).ok


@pytest.mark.parametrize("own", [{"name": "spawner"}, shape("", 3, 3, mark="spawner")])
def test_a_spawner_without_a_type_has_one_object(own, tmp_path):
    room = write_room(tmp_path / "room.tmj", [shape("", 3, 3) | own])
    generate(room, options=GRAPH)[0].save(path := tmp_path / "out" / "level.json")
    map = saved(path, path.with_suffix(".tmj"))
    [ours] = [one for one in json.loads(map.read_text())["layers"] if one["name"] == "entities"]
    assert "spawner" not in {one["type"] for one in ours["objects"]}
    assert spawners_in(map) == spawners_in(path) != []
