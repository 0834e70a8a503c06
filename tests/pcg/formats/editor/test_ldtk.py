"""LDtk itself cannot run here, so its schema and its own sample project stand in for it."""

import json

import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.kinds.grid.picture import Scene
from support import outside
from support.editors import awkward, crypt


def maze():
    return pcg.generate("maze", size=(15, 11), seed=2)[0]


@pytest.fixture(params=[crypt, awkward, maze])
def export(request, tmp_path):
    level, path = request.param(), tmp_path / "1st level.ldtk"
    level.save(path)
    return level, path, json.loads(path.read_text())


def every(data, key):
    """The values of a key, at any depth."""
    if isinstance(data, dict):
        if data.get(key) is not None:
            yield data[key]
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from every(item, key)


def test_it_passes_the_schema_and_reads_back(export):
    level, path, project = export
    schema = json.loads((outside.data("ldtk") / "JSON_SCHEMA.json").read_text())
    outside.module("jsonschema").Draft7Validator(schema).validate(project)
    assert pcg.load(path) == level


def test_no_id_dangles_and_every_list_has_its_length(export):
    level, path, project = export
    defs, [own] = project["defs"], project["levels"]
    uids = list(every(project, "uid"))
    for groups in every(defs, "intGridValuesGroups"):
        for group in groups:
            uids.remove(group["uid"])
    iids = list(every(project, "iid"))
    assert len({*uids, *iids}) == len(uids) + len(iids)
    assert max(uids) < project["nextUid"]
    [tileset] = defs["tilesets"]
    assert Image.open(path.parent / tileset["relPath"]).size == (tileset["pxWid"], tileset["pxHei"])
    for key in ("tilesetUid", "tilesetId", "tilesetDefUid", "__tilesetDefUid"):
        assert set(every(project, key)) == {tileset["uid"]}

    def fields_match(instance, definitions):
        seen = [(f["defUid"], f["__identifier"], f["__type"]) for f in instance["fieldInstances"]]
        return seen == [(f["uid"], f["identifier"], f["__type"]) for f in definitions]

    assert fields_match(own, defs["levelFields"])
    entities = {definition["uid"]: definition for definition in defs["entities"]}
    for layer, definition in zip(own["layerInstances"], defs["layers"], strict=True):
        assert (layer["layerDefUid"], layer["levelId"]) == (definition["uid"], own["uid"])
        assert len(layer["intGridCsv"]) == level.glyphs.size * (layer["__type"] == "IntGrid")
        assert set(layer["intGridCsv"]) <= {0, *every(definition["intGridValues"], "value")}
        assert set(every(layer, "entityIid")) <= {e["iid"] for e in layer["entityInstances"]}
        assert set(every(layer, "layerIid")) <= {layer["iid"]}
        for entity in layer["entityInstances"]:
            assert entities[entity["defUid"]]["identifier"] == entity["__identifier"]
            assert fields_match(entity, entities[entity["defUid"]]["fieldDefs"])
    assert set(every(own, "levelIid")) <= {own["iid"]}
    assert set(every(own, "worldIid")) <= {project["dummyWorldIid"]}


def test_its_tiles_make_our_picture_and_its_rules_make_its_walls(export):
    level, path, project = export
    layers = project["levels"][0]["layerInstances"]
    sheet = Image.open(path.with_name("pcg-tileset.png"))
    picture = Image.new("RGBA", (level.width * 16, level.height * 16))
    for layer in reversed(layers):
        for tile in layer["gridTiles"] + layer["autoLayerTiles"]:
            x, y = tile["src"]
            picture.alpha_composite(sheet, tuple(tile["px"]), (x, y, x + 16, y + 16))
    assert picture.convert("RGB").tobytes() == Scene(level).terrain.tobytes()

    [rules] = every(project["defs"]["layers"][3], "rules")
    cells = np.pad(np.reshape(layers[3]["intGridCsv"], level.glyphs.shape), 1, constant_values=1)
    for tile in layers[3]["autoLayerTiles"]:
        y, x = divmod(tile["d"][1], level.width)
        signs = 2 * cells[y : y + 3, x : x + 3].ravel() - 1
        [rule] = [rule for rule in rules if min(signs * rule["pattern"]) >= 0]
        assert (rule["uid"], rule["tileRectsIds"]) == (tile["d"][0], [[tile["t"]]])


def test_edits_are_checked(tmp_path):
    crypt().save(path := tmp_path / "crypt.ldtk")
    project = json.loads(path.read_text())
    entities, _, _, walls, *_ = project["levels"][0]["layerInstances"]
    entities["entityInstances"][2]["px"] = [13 * 16, 9 * 16]
    walls["intGridCsv"][1 * 23 + 8] = 0
    path.write_text(json.dumps(project))
    assert pcg.load(path).tiles[1][8] == "."
    assert (13, 9) in [problem.at for problem in pcg.check(path).problems]


def test_a_level_in_a_file_of_its_own_and_one_that_is_cut_short(tmp_path):
    crypt().save(path := tmp_path / "crypt.ldtk")
    project = json.loads(path.read_text())
    [own] = project["levels"]
    (tmp_path / "0.ldtkl").write_text(json.dumps(own))
    apart = own | {"layerInstances": None, "externalRelPath": "0.ldtkl"}
    path.write_text(json.dumps(project | {"levels": [apart]}))
    assert pcg.load(path) == crypt()
    own["layerInstances"][3]["intGridCsv"].pop()
    path.write_text(json.dumps(project))
    with pytest.raises(pcg.InputError, match="layer 'Walls': it does not hold 23x13"):
        pcg.load(path)


def test_the_editors_own_sample():
    path = outside.data("ldtk") / "Typical_TopDown_example.ldtk"
    with pytest.raises(
        pcg.InputError, match="3 levels; choose one, as in --legend World_Level_0=level"
    ):
        pcg.load(path)
    level = pcg.load(path, legend={"World_Level_0": "level", "Door": "lock"})
    [walls] = filter(None, every(json.loads(path.read_text())["levels"][0], "intGridCsv"))
    assert (~level.walkable).ravel().tolist() == walls
    assert (level.kind.name, level.start) == ("dungeon", (10, 10))
    assert (level.find("lock")[0].at, level.find("lock")[0].properties) == ((10, 7), {"width": 2})
