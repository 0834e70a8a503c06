"""What the source of LDtk and of the importers for Godot and Unity demands. We cannot run them."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pcg
from pcg.core.format import Reading
from pcg.core.registry import Registry
from pcg.formats.ldtk import Ldtk
from support import outside
from support.drawn_maps import draw_art, flipped
from support.editors import awkward, crypt, crypt_data, dungeon


def properties(element):
    return {own.get("name"): own.get("value") for own in element.iterfind("properties/property")}


@pytest.fixture(params=["built-in", "own"])
def map(request, tmp_path):
    """With an entity whose picture is a solid tile, or with entities that are plain rectangles."""
    data, options = crypt_data(), {}
    data["entities"].append({"type": "sign", "name": "statue", "x": 2, "y": 1})
    if request.param == "own":
        draw_art(tmp_path / "t.png")
        (tmp_path / "t.tsx").write_text(
            '<tileset name="t" tilewidth="8" tileheight="8"><image source="t.png"/></tileset>'
        )
        options = {"tileset": str(tmp_path / "t.tsx"), "tiles": {"wall": 0, "floor": 1}}
    dungeon(data).save(path := tmp_path / "out/map.tmx", collision=True, **options)
    assert pcg.load(path).entities == dungeon(data).entities
    return ElementTree.parse(path).getroot()


def test_yati_makes_no_solid_body_of_an_object(map):
    """It imports hidden layers too, and an object of a class that it does not know is a body."""
    imported = [own for own in map.iter("objectgroup") if "no_import" not in properties(own)]
    assert [layer.get("name") for layer in imported] == ["entities"]
    assert {
        properties(shape)["godot_node_type"] for shape in imported[0] if shape.tag == "object"
    } == {"area"}
    assert {own.get("type") for own in map.iterfind(".//property[@name='no_import']")} == {"bool"}


def test_supertiled2unity_imports_the_collision_layer_and_makes_triggers_of_objects(map):
    """It skips hidden layers, and gives a collider to every shape of the others."""
    imported = {own.get("name"): own for own in map if own.get("id") and own.get("visible") != "0"}
    assert properties(imported["collision"]) == {"unity:ignore": "Visual"}
    assert imported["collision"].get("opacity") == "0"
    layers = [own for own in imported.values() if own.tag == "objectgroup"]
    assert [properties(layer) for layer in layers] == [{"unity:IsTrigger": "true"}]


def test_no_ldtk_field_holds_a_backslash(tmp_path):
    level = awkward()
    level.provenance = {"recipe": {"glyph": '"', "path": "C:\\a\n", "html": "&#34; &amp; 🙂\x85"}}
    level.save(path := tmp_path / "odd.ldtk")
    [own] = json.loads(path.read_text())["levels"]
    owners = [own, *(e for layer in own["layerInstances"] for e in layer["entityInstances"])]
    values = {(f["__identifier"], str(f["__value"])) for o in owners for f in o["fieldInstances"]}
    assert not [value for _, value in values if "\\" in value]
    assert json.loads(dict(values)["provenance"])["recipe"]["glyph"] == "&#34;"
    assert (pcg.load(path), pcg.load(path).provenance) == (level, level.provenance)


def test_ldtktounity_finds_the_line_that_it_adds_its_command_to(tmp_path):
    crypt().save(path := tmp_path / "crypt.ldtk")
    assert ' "customCommands": [],' in path.read_text().splitlines()


@pytest.fixture
def batch(tmp_path):
    levels = {"crypt-000": crypt(), "crypt_000": awkward(), "3rd": crypt()}
    levels["maze"] = pcg.generate("maze", size=(15, 31), seed=2)[0]
    levels["cave"] = pcg.generate("dungeon.cave", size=(32, 24), seed=2, objectives={})[0]
    format = Ldtk(Ldtk.Options(project=True), Path())
    (path := tmp_path / "all.ldtk").write_bytes(format.write_batch(levels))
    return levels, format, path


def test_one_project_holds_a_batch_side_by_side(batch):
    levels, format, path = batch
    assert (format.batch_suffix(5), Ldtk(Ldtk.Options(), Path()).batch_suffix(5)) == (".ldtk", "")
    assert format.read_batch(path, Reading(Registry())) == levels
    assert pcg.load(path, legend={"3rd": "level"}) == crypt()
    project = json.loads(path.read_text())
    schema = json.loads((outside.data("ldtk") / "JSON_SCHEMA.json").read_text())
    outside.module("jsonschema").Draft7Validator(schema).validate(project)
    assert len(project["defs"]["layers"]) == 6
    covered = [
        (own["worldX"] + x, own["worldY"] + y)
        for own in project["levels"]
        for x in range(0, own["pxWid"], 16)
        for y in range(0, own["pxHei"], 16)
    ]
    parts = [layer for own in project["levels"] for layer in own["layerInstances"]]
    parts += [entity for layer in parts for entity in layer["entityInstances"]]
    ids = [own["iid"] for own in parts] + [own["identifier"] for own in project["levels"]]
    assert len(set(covered)) == len(covered) and len(set(ids)) == len(ids)


def test_the_levels_of_an_edited_project_go_back_into_it(batch):
    _, format, path = batch
    path.write_text(json.dumps(json.loads(path.read_text()) | {"mine": 1}))
    levels = format.read_batch(path, Reading(Registry()))
    assert format.write_batch(levels) == path.read_bytes()
    levels |= {name: flipped(levels[name], (2, 2)) for name in ("maze", "3rd")}
    path.write_bytes(format.write_batch(levels))
    assert format.read_batch(path, Reading(Registry())) == levels
    assert json.loads(path.read_text())["mine"] == 1


def test_a_builds_project_follows_edits_to_its_levels(tmp_path, cli):
    (recipe := tmp_path / "r.toml").write_text(
        'generator = "maze"\nseed = 1\ncount = 3\nsize = [11, 11]\n'
        '[output]\nformats = ["ldtk"]\nldtk = { project = true }\n'
    )
    build = "build", recipe, "-o", tmp_path / "out", "--workers", 1
    assert cli(*build).exit_code == 0
    paths = sorted((tmp_path / "out").glob("r-*.ldtk"))
    for path in paths[:2]:
        level = pcg.load(path)
        level.kind.finish(flipped(level, (2, 1) if not level.walkable[1, 2] else (1, 0))).save(path)
    assert cli(*build).exit_code == 0
    together = Ldtk(Ldtk.Options(), Path()).read_batch(tmp_path / "out/r.ldtk", Reading(Registry()))
    assert together == {path.stem: pcg.load(path) for path in paths} and len(paths) == 3
