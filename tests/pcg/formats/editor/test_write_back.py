"""A level that was read from a person's file is written back into it, and nothing of it is lost."""

import contextlib
import dataclasses
import json
import pickle
import random
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

import pcg
from pcg.kinds.grid.level import Entity, Terrain
from support import outside
from support.damage import blame, damaged
from support.drawn_maps import FLOOR, WALL, designers_map, facts, flipped
from support.editors import crypt, crypt_data, edited, paint, rendered, resaved

SUFFIXES = pytest.mark.parametrize("suffix", [".tmx", ".tmj"])


@pytest.fixture
def cave(tmp_path):
    return designers_map(tmp_path)


def saved(level, path, **options):
    level.save(path, **options)
    return path


def shape(path, id):
    return ElementTree.parse(path).find(f".//objectgroup/object[@id='{id}']")


def with_entities(level, entities):
    return dataclasses.replace(level, entities=tuple(entities), solution=None)


def test_the_map_is_read_as_its_game_would_and_says_what_was_left_out(cave):
    level = pcg.load(cave)
    assert level.tiles[3:6] == ("#.#....##.#", "#.#.#####.#", "#.#.......#")
    assert [(e.type, *e.at) for e in level.entities] == [
        ("treasure", 6, 5),
        ("start", 1, 1),
        ("exit", 9, 5),
        ("treasure", 7, 1),
        ("trigger", 4, 3),
    ]
    for said in ("the lamp at (5, 1)", "the camera at (-49, 1)", "'patrol'", "property hero, kind"):
        assert said in level.provenance["note"]


def test_the_document_travels_with_the_level_and_is_no_part_of_it(cave):
    level = pcg.load(cave)
    assert level == dataclasses.replace(level, document=None)
    copy = pickle.loads(pickle.dumps(level.kind.finish(level)))
    assert copy.document.text == cave.read_text()
    assert saved(level, cave.with_name("same.tmx")).read_text() == cave.read_text()


def test_tiled_sees_the_same_map_in_either_format(cave):
    as_json = saved(pcg.load(cave), cave.with_name("a.tmj"))
    back = saved(pcg.load(as_json), cave.with_name("b.tmx"))
    assert (rendered(as_json) == rendered(cave)).all() and (rendered(back) == rendered(cave)).all()
    lost = facts(cave) - facts(back)
    assert lost == {("tileset", ("firstgid", "1"), ("source", "art.tsx"), "")}, "it is embedded"
    assert "Ask before you move" in back.read_text()

    def as_tiled_has_it(path):
        copy = resaved(path, path.with_name("t.tmj"), "--embed-tilesets", "--detach-templates")
        data = json.loads(copy.read_text())
        fog = next(own["value"] for own in data["properties"] if own["name"] == "fog")
        fog["noise"]["map"] = (path.parent / fog["noise"]["map"]).resolve()  # Tiled's is absolute.
        for shape in data["layers"][1]["layers"][2]["objects"]:
            shape["gid"] = (shape.get("gid", 1) - 1) % 6  # The template brings the tileset again.
        return data | {"tilesets": data["tilesets"][0]}

    assert as_tiled_has_it(as_json) == as_tiled_has_it(back) == as_tiled_has_it(cave)


def test_unknown_keys_of_tileds_json_survive_xml(cave):
    data = json.loads((path := resaved(cave, cave.with_suffix(".tmj"))).read_text())
    extra = {"a b": [1, {"c": None}], "flag": True, "digits": "12", "speed": 1.5}
    data |= extra
    data["layers"][1]["layers"][2]["objects"][1] |= extra
    path.write_text(json.dumps(data))
    as_xml = saved(pcg.load(path), cave.with_name("a.tmx"))
    back = json.loads(saved(pcg.load(as_xml), cave.with_name("b.tmj")).read_text())
    for table in (back, back["layers"][1]["layers"][2]["objects"][1]):
        assert json.dumps({key: table[key] for key in extra}) == json.dumps(extra)


@SUFFIXES
@pytest.mark.parametrize("image", ["art.png", "../shared/art.png"])
def test_links_resolve_from_another_folder(tmp_path, suffix, image):
    cave = designers_map(tmp_path, image)
    copy = saved(pcg.load(cave), tmp_path / "far/away" / f"cave{suffix}")
    beside = {"cave.ogg"} | ({"art.png", "art.tsx", "coin.tx"} if image == "art.png" else set())
    assert {path.name for path in copy.parent.iterdir()} == {copy.name, *beside}
    assert copy.read_text().count("../../shared/sky.png") == 2
    assert pcg.load(copy) == pcg.load(cave)
    assert (rendered(copy) == rendered(cave)).all()


@pytest.mark.parametrize("suffix", [".tmx", ".tmj", ".ldtk"])
def test_the_built_in_image_comes_back_if_it_was_lost(tmp_path, suffix):
    path = saved(crypt(), tmp_path / f"a/crypt{suffix}")
    image = path.with_name("pcg-tileset.png").rename(tmp_path / "lost.png")
    copy = saved(pcg.load(path), tmp_path / f"b/crypt{suffix}")
    assert copy.with_name("pcg-tileset.png").read_bytes() == image.read_bytes()


def test_a_linked_file_neither_replaces_nor_gives_way_to_another_of_its_name(tmp_path, cli):
    cave = designers_map(tmp_path, "cave.png")
    (out := tmp_path / "out").mkdir()
    (out / "cave.ogg").write_bytes(b"other music")
    assert cli("export", cave, "--format", "tmx,png", "-o", out, "--force").exit_code == 0
    assert (out / "cave.ogg").read_bytes() == b"other music"
    assert "../maps/cave.ogg" in (out / "cave.tmx").read_text()
    assert (rendered(out / "cave.tmx") == rendered(cave)).all()


def test_repair_keeps_everything_and_paints_with_the_maps_own_tiles(cave, cli, tmp_path):
    with edited(cave) as root:
        root.find("group").set("width", "11")
        paint(root.find("group"), "Base", 4, 2, 1)
    assert cli("check", cave).exit_code == 1
    assert cli("repair", cave, "-o", cave.parent / "mended").exit_code == 0
    mended = cave.parent / "mended/cave.tmx"
    assert pcg.check(mended).ok
    lost = {fact[0] for fact in facts(cave) - facts(mended) if "sky.png" not in str(fact)}
    assert lost <= {"object"} and len(facts(cave) - facts(mended)) <= 3
    properties = {
        p.get("name"): p.get("value") for p in ElementTree.parse(mended).find("properties")
    }
    assert (properties["kind"], properties["pcg_kind"]) == ("cave", "dungeon")
    assert (properties["hero"], properties["solution"]) == ("knight", pcg.load(mended).solution)


def test_tiles_change_on_the_right_layers_and_solid_objects_give_way(cave):
    level = flipped(pcg.load(cave), (2, 2), (9, 2), (7, 3), (2, 5), (5, 1))
    copy = saved(level, cave.with_name("copy.tmx"))
    assert pcg.load(copy) == level
    base = np.array(ElementTree.parse(copy).find(".//data").text.split(","), int).reshape(7, 11)
    assert (base[2, 9], base[2, 2], base[1, 5]) == (WALL, FLOOR, FLOOR)
    layers = [ElementTree.parse(path).findall(".//layer/data") for path in (cave, copy)]
    assert layers[0][1].text.split() == ["".join(layers[1][1].text.split())], "the torch stays"
    assert shape(copy, 9) is None, "the bush"
    ledge = shape(copy, 10)
    assert [ledge.get(key) for key in ("type", "x", "width")] == ["ledge", "64", "8"]
    assert shape(copy, 5).find("ellipse") is not None, "the lamp, which now hangs over floor"


def test_things_keep_their_objects(cave):
    level = pcg.load(cave)
    coin, start, exit, templated, trigger = level.entities
    moved = [dataclasses.replace(coin, x=5), dataclasses.replace(start, y=2), exit]
    level = with_entities(level, [*moved, trigger, Entity("potion", 3, 1, {"heal": 3})])
    copy = saved(level, cave.with_name("copy.tmx"))
    assert pcg.load(copy).entities[:3] == tuple(moved)
    assert pcg.load(copy).entities[-1] == level.entities[-1]
    assert shape(copy, 1).attrib == {"id": "1", "class": "Player", "x": "3.5", "y": "20.25"}
    assert shape(copy, 3) is None and shape(copy, 20).get("type") == "potion"
    assert ElementTree.parse(copy).getroot().get("nextobjectid") == "21"
    assert templated.properties == {"name": "coin"}


def random_edit(level, rng):
    places = [(x, y) for x in range(1, level.width - 1) for y in range(1, level.height - 1)]
    level, entities = flipped(level, *rng.sample(places, rng.randrange(9))), list(level.entities)
    for _ in range(rng.randrange(5)):
        x, y = rng.choice(places)
        number = rng.randrange(len(entities))
        old = entities[number]
        moved = dataclasses.replace(old, x=x, y=y) if old.span == (1, 1) else old
        new = {"hp": rng.randint(1, 9), "loot": ["a\\b", 1], "name": rng.choice(["rat", "bat"])}
        entities[number : number + 1] = rng.choice(
            [
                [moved],
                [old, moved],
                [moved, old],
                [] if len(entities) > 2 else [old],
                [dataclasses.replace(old, properties={**old.properties, "worth": rng.random()})],
                [old, Entity("enemy", x, y, new)],
                [old, Entity(rng.choice(["key", "lock"]), x, y, {"color": "red"})],
            ]
        )
    return with_entities(level, entities)


def infinite_and_packed(cave):
    with edited(cave) as root:
        root.set("infinite", "1")
    data = json.loads(resaved(cave, path := cave.with_name("big.tmj")).read_text())
    assert data["layers"][1]["layers"][0]["chunks"]
    return path


def as_ldtk(cave):
    return saved(crypt(), cave.with_name("crypt.ldtk"))


SOURCES = {
    "drawn": lambda cave: cave,
    "infinite": infinite_and_packed,
    "ours": lambda cave: saved(crypt(), cave.with_name("crypt.tmj"), collision=True),
    "ldtk": as_ldtk,
}


@pytest.mark.parametrize("count", [12, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("source", SOURCES)
def test_random_edits_one_after_another_read_back_exactly(cave, source, count):
    path = first = SOURCES[source](cave)
    for seed in range(count):
        rng, level = random.Random(seed), pcg.load(first if seed % 4 == 0 else path)
        level = random_edit(level, rng)
        suffix = first.suffix if source == "ldtk" else rng.choice([".tmx", ".tmj"])
        path = saved(level, cave.with_name(f"copy{suffix}"))
        assert pcg.load(path) == level, seed


@pytest.mark.parametrize("count", [20, pytest.param(600, marks=pytest.mark.slow)])
@pytest.mark.parametrize("source", ["drawn", "infinite", "ldtk"])
def test_a_damaged_file_is_written_back_exactly_or_refused(cave, source, count):
    path = SOURCES[source](cave)
    for seed, data in damaged(path.read_bytes(), "xml" if source == "drawn" else "json", count):
        path.write_bytes(data)
        suffix = ".ldtk" if source == "ldtk" else (".tmx", ".tmj")[seed % 2]
        with blame(seed, data), contextlib.suppress(pcg.GenerationError):
            if len((level := pcg.load(path)).entities) > 2 and min(level.glyphs.shape) > 5:
                level = random_edit(level, random.Random(seed))
                assert pcg.load(saved(level, path.with_name(f"copy{suffix}"))) == level


@pytest.mark.parametrize("suffix", [".tmx", ".ldtk"])
def test_our_own_art_is_drawn_again_as_in_a_new_file(tmp_path, suffix):
    level = flipped(pcg.load(saved(crypt(), tmp_path / f"a{suffix}")), (8, 1), (2, 10), (15, 2))
    level = level.kind.finish(dataclasses.replace(level, rooms=()))
    ours = saved(level, tmp_path / f"b{suffix}")
    new = saved(dataclasses.replace(level, document=None), tmp_path / f"c{suffix}")
    assert pcg.load(ours) == level and not level.rooms
    if suffix == ".tmx":
        assert (rendered(ours) == rendered(new)).all()
        routes = [ElementTree.parse(path).find(".//polyline").attrib for path in (ours, new)]
        assert routes[0] == routes[1]
    else:
        tiles = [
            [
                sorted((tile["px"], tile["t"]) for tile in own["autoLayerTiles"] + own["gridTiles"])
                for own in json.loads(path.read_text())["levels"][0]["layerInstances"]
            ]
            for path in (ours, new)
        ]
        assert tiles[0] == tiles[1]


def test_a_recipes_settings_are_written_without_changing_an_objects_class(cave):
    cave.write_text(cave.read_text().replace('type="trigger" name="ambush"', 'type="troll"'))
    troll = {"role": "enemy", "hp": 3, "attack": 1}
    recipe = {"generator": "dungeon", "hero": {"hp": 77}, "entities": {"troll": troll}}
    repair = pcg.repair(cave, recipe)
    back = pcg.load(copy := saved(repair.level, cave.with_name("copy.tmx")))
    assert back == repair.level and back.hero.hp == 77
    assert (shape(copy, 4).get("type"), back.entities[-1].type) == ("troll", "enemy")


def test_what_a_map_cannot_hold_is_refused(cave):
    level = pcg.load(cave)
    rows = (level.tiles[0], "#.~" + level.tiles[1][3:], *level.tiles[2:])
    flooded = dataclasses.replace(level, tiles=rows, legend={"~": Terrain("water", False)})
    with pytest.raises(
        pcg.GenerationError, match=r"cave.tmx: none of its tiles makes \(2, 1\) water"
    ):
        flooded.save(cave.with_name("copy.tmx"))
    with pytest.raises(pcg.GenerationError, match="another size"):
        dataclasses.replace(level, tiles=level.tiles[:-1]).save(cave.with_name("copy.tmx"))
    assert not cave.with_name("copy.tmx").exists()


def test_options_take_effect_or_are_refused(cave):
    other = cave.with_name("other.tsx")
    other.write_text(cave.with_name("art.tsx").read_text().replace('"art"', '"other"'))
    level, copy = pcg.load(cave), cave.with_name("copy.tmx")
    with pytest.raises(pcg.GenerationError, match=r"tmx: tileset: cave\.tmx keeps its own art"):
        level.save(copy, tileset=str(other), tiles={"wall": 0, "floor": 1})
    with_layer = pcg.load(saved(level, copy, collision=True))
    assert with_layer == level and 'name="collision"' in copy.read_text()
    assert pcg.load(saved(with_layer, copy, collision=False)) == level
    assert 'name="collision"' not in copy.read_text()


def test_the_ldtk_editors_own_sample_keeps_all_but_the_change(tmp_path):
    source = shutil.copy(outside.data("ldtk") / "Typical_TopDown_example.ldtk", tmp_path / "a.ldtk")
    legend = {"World_Level_0": "level", "Door": "lock"}
    level = flipped(pcg.load(source, legend=legend), (12, 7), (12, 10))
    start = level.find("start")[0]
    others = [entity for entity in level.entities if entity is not start]
    level = with_entities(
        level, [*others[1:], dataclasses.replace(start, x=9), Entity("exit", 8, 10)]
    )
    copy = saved(level, tmp_path / "out/b.ldtk")
    assert pcg.load(copy, legend=legend) == level
    before, after = (json.loads(path.read_text()) for path in (source, copy))
    schema = json.loads((outside.data("ldtk") / "JSON_SCHEMA.json").read_text())
    outside.module("jsonschema").Draft7Validator(schema).validate(after)
    assert before.keys() == after.keys() and before["defs"]["enums"] == after["defs"]["enums"]
    assert [one["layerInstances"] for one in before["levels"][1:]] == [
        one["layerInstances"] for one in after["levels"][1:]
    ]
    walls = [own["levels"][0]["layerInstances"][2] for own in (before, after)]
    assert np.count_nonzero(np.subtract(walls[0]["intGridCsv"], walls[1]["intGridCsv"])) == 2
    drawn = {tile["d"][1] for tile in walls[1]["autoLayerTiles"]}
    assert 10 * level.width + 12 in drawn


def test_ldtk_levels_in_files_of_their_own_and_file_fields(tmp_path):
    project = json.loads(saved(crypt(), path := tmp_path / "a/crypt.ldtk").read_text())
    [own] = project["levels"]
    music = {"__identifier": "music", "__type": "FilePath", "__value": "../tune.ogg", "defUid": 999}
    own["fieldInstances"].append(music | {"realEditorValues": [{"params": ["../tune.ogg"]}]})
    (tmp_path / "tune.ogg").touch()
    path.with_name("0.ldtkl").write_text(json.dumps(own | {"mood": "grim"}))
    apart = own | {"layerInstances": None, "externalRelPath": "0.ldtkl"}
    path.write_text(json.dumps(project | {"levels": [apart], "externalLevels": True}))
    copy = saved(pcg.load(path), tmp_path / "b/c/crypt.ldtk")
    assert pcg.load(copy) == crypt() and copy.with_name("pcg-tileset.png").exists()
    assert copy.read_text().count("../../tune.ogg") == 2 and "grim" in copy.read_text()


def test_unknown_keys_of_a_level_file_stay_with_what_they_were_on(tmp_path):
    data = {"kind": "dungeon", "title": "The Crypt", **crypt_data()}
    data["rooms"][1]["music"], data["rooms"][1]["doors"][0]["creaks"] = "drip", True
    data["legend"]["~"]["depth"] = 2
    (path := tmp_path / "a.json").write_text(json.dumps(data))
    level = flipped(pcg.load(path), (8, 1))
    rooms = [level.rooms[n] for n in (1, 0, 2, 3)]
    back = json.loads(saved(dataclasses.replace(level, rooms=tuple(rooms)), path).read_text())
    assert (back["title"], back["legend"]["~"]["depth"]) == ("The Crypt", 2)
    assert [room.get("music") for room in back["rooms"]] == ["drip", None, None, None]
    assert back["rooms"][0]["doors"][0]["creaks"] and "solution" not in back


@pytest.mark.parametrize("kind", ["maze", "track", "terrain", "strategy"])
def test_every_kinds_file_keeps_unknown_keys(tmp_path, kind):
    size = {"terrain": (17, 17), "strategy": (32, 32)}.get(kind)
    [level] = pcg.generate(kind, seed=1, size=size, objectives={})
    data = json.loads(saved(level, path := tmp_path / "a.json").read_text()) | {"title": ["Mine"]}
    path.write_text(json.dumps(data))
    assert json.loads(saved(pcg.load(path), tmp_path / "b.json").read_text()) == data
