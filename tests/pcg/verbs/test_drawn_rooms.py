"""A level in the art of its rooms, through each command."""

import dataclasses
import io
import json
import shutil
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.kinds.grid.picture import Scene
from support.builds import Project, contents
from support.damage import blame, damaged
from support.drawn_rooms import GRID, SIZES, draw_art, generate, ldtk_rooms, tiled_room, tiled_rooms
from support.studio import InProcess

RECIPE = """generator = "dungeon"
seed = 1
count = 2
size = [48, 40]
fights = false
[objectives]
[options]
templates = ["../rooms"]
[output]
formats = ["json", "tmx", "tmj", "png"]
"""


@pytest.fixture
def project(tmp_path):
    tiled_rooms(tmp_path)
    project = Project(tmp_path)
    project.write(RECIPE)
    assert project.written() == ["a-000", "a-001"]
    return project


def test_a_level_file_gives_the_same_map_anywhere_with_or_without_its_recipe(project, cli):
    built, recipe = contents(project.out), project.recipes / "a.toml"
    assert not [name for name, data in built.items() if str(project.root).encode() in data]
    moved = shutil.copytree(project.out, project.root / "far" / "away")
    for name, more in (("alone", ()), ("with", ("--recipe", recipe))):
        out = project.root / name
        done = cli("export", moved / "a-000.json", "--format", "tmx,tmj,png", "-o", out, *more)
        assert done.exit_code == 0, done.output
        assert {"a-000.tmx", "stone.png", "urn.tx"} < contents(out).keys()
        assert all(data == built[file] for file, data in contents(out).items() if file[0] != ".")


def test_a_level_file_without_its_tileset_is_checked_and_says_what_a_map_needs(project, cli):
    (project.out / "stone.png").unlink()
    assert cli("check", project.out / "a-000.json").exit_code == 0
    export = "export", project.out / "a-000.json", "--format", "tmx", "-o", project.root / "x"
    done = cli(*export)
    assert done.exit_code == 2 and "room_art: stone.png: cannot read it" in done.output
    assert cli(*export, "--recipe", project.recipes / "a.toml").exit_code == 0
    project.written()
    assert contents(project.out) == project.clean()


def test_new_art_rewrites_the_files_and_changes_no_layout(project):
    before, level = contents(project.out), pcg.load(project.out / "a-001.json")
    draw_art(project.root / "art", seed=9)
    tiled_room(project.root / "rooms" / "hall.tmx", SIZES["hall"], 4)
    assert project.written() == ["a-000", "a-001"]
    after = contents(project.out)
    assert after == project.clean() and pcg.load(project.out / "a-001.json") == level
    assert all(after[name] != before[name] for name in ("a-001.tmx", "a-001.png", "stone.png"))
    (project.root / "art" / "hum.ogg").write_bytes(b"another sound")
    project.written()
    assert (project.out / "hum.ogg").read_bytes() == b"another sound"


def wall_up_a_door(path, level):
    """As a designer would, with the tile of the wall's corner."""
    tree = ElementTree.parse(path)
    data = tree.find("layer[@name='stonework']/data")
    gids = np.array(data.text.split(","), np.int64).reshape(level.walkable.shape)
    last = next(room for room in level.rooms if "exit" in room.tags)
    for door in last.doors:
        gids[door.y : door.y + door.height, door.x : door.x + door.width] = gids[last.origin[::-1]]
    data.text = ",".join(map(str, gids.ravel()))
    tree.getroot().append(ElementTree.Element("objectgroup", id="900", name="notes"))
    tree.write(path)


def test_an_edited_map_is_checked_repaired_and_built_in_its_art(project, cli):
    path, recipe = project.out / "a-000.tmx", project.recipes / "a.toml"
    level = pcg.load(path)
    wall_up_a_door(path, level)
    assert cli("check", path).exit_code == 1 and not project.build().ok
    done = cli("repair", path, "--recipe", recipe, "-o", project.out, "--force")
    assert done.exit_code == 0, done.output
    project.written()
    mended = pcg.load(path)
    assert pcg.check(path, recipe).ok and pcg.load(project.out / "a-000.json") == mended
    picture = np.asarray(Image.open(project.out / "a-000.png"))
    assert (picture == np.asarray(Scene(level).terrain)).all(axis=-1).mean() > 0.9
    out = project.root / "again"
    assert cli("export", project.out / "a-000.json", "--format", "tmx", "-o", out).exit_code == 0
    assert pcg.load(out / "a-000.tmx") == mended
    assert all('name="notes"' in one.read_text() for one in (path, out / "a-000.tmx"))


@pytest.mark.parametrize("suffix", ["json", "tmx", "ldtk"])
def test_floor_that_is_dug_in_empty_space_gets_walls(tmp_path, suffix):
    rooms = ldtk_rooms(tmp_path) if suffix == "ldtk" else tiled_rooms(tmp_path)
    generate(rooms)[0].save(path := tmp_path / "out" / f"level.{suffix}")
    level = pcg.load(path)
    x, y = _beside_empty_space(level)
    rows = list(level.tiles)
    rows[y] = rows[y][: x - 3] + "...." + rows[y][x + 1 :]
    dug = dataclasses.replace(level, tiles=tuple(rows))
    dug.save(path)
    assert pcg.load(path).tiles == dug.tiles
    picture = np.asarray(Scene(pcg.load(path)).terrain)
    around = picture[(y - 1) * GRID : (y + 2) * GRID, (x - 4) * GRID : x * GRID]
    assert around.reshape(3, GRID, 4, GRID, 3).std(axis=(1, 3)).min() > 10


def _beside_empty_space(level):
    """A tile of a room's left wall, with nothing drawn for five tiles to its left."""
    picture = np.asarray(Scene(level).terrain)
    for x, y, *_ in (room.bounds for room in level.rooms if room.bounds[0] > 5):
        beside = picture[y * GRID : (y + 4) * GRID, (x - 5) * GRID : x * GRID]
        if not beside.std(axis=(0, 1)).any() and level.walkable[y + 1, x + 1]:
            return x, y + 1
    raise AssertionError("the map is full")


def test_plays_pictures_and_the_contact_sheet_show_the_art(project, cli):
    def colours(path):
        return len(Image.open(path).convert("RGB").getcolors(2**24))

    level = pcg.load(project.out / "a-000.json")
    plain = len(Scene(dataclasses.replace(level, art=None), 384).terrain.getcolors(2**24))
    done = cli("play", project.out / "a-000.json", "--heatmap", project.root / "heat.png")
    assert done.exit_code == 0, done.output
    assert min(map(colours, (project.root / "heat.png", project.out / "a-sheet.png"))) > 3 * plain


def test_the_studio_shows_and_exports_the_art(project):
    with InProcess(project.recipes / "a.toml", project.root / "studio.db") as studio:
        first = studio.generation()["levels"][0]
        terrain = Image.open(io.BytesIO(studio.http.get(f"levels/{first['id']}/terrain").content))
        files = studio.http.get(
            "v1/export", params={"levels": first["id"], "formats": "tmx"}
        ).content
    zipfile.ZipFile(io.BytesIO(files)).extractall(project.root / "zip")
    [path] = (project.root / "zip").glob("*.tmx")
    assert "stonework" in path.read_text()
    assert (np.asarray(terrain) == np.asarray(Scene(pcg.load(path)).terrain)).all()


@pytest.mark.parametrize("editor", ["tiled", "ldtk"])
def test_damaged_art_in_a_level_file_is_refused_or_drawn(tmp_path, editor):
    rooms = tiled_rooms(tmp_path) if editor == "tiled" else ldtk_rooms(tmp_path)
    generate(rooms, size=(34, 30))[0].save(path := tmp_path / "out" / "level.json")
    data = json.loads(path.read_text())
    for seed, art in damaged(json.dumps(data["room_art"]).encode(), "json", 20):
        path.write_bytes(json.dumps(data | {"room_art": "@"}).encode().replace(b'"@"', art))
        with blame(seed, allowed=pcg.PcgError):
            level = pcg.load(path)
            level.save(tmp_path / "out" / "level.png")


@pytest.mark.parametrize("editor", ["tiled", "ldtk"])
def test_a_damaged_room_is_refused_or_drawn(tmp_path, editor):
    path = tiled_rooms(tmp_path) / "hall.tmx" if editor == "tiled" else ldtk_rooms(tmp_path)
    for seed, data in damaged(path.read_bytes(), "xml" if editor == "tiled" else "json", 20):
        path.write_bytes(data)
        with blame(seed, allowed=pcg.PcgError):
            [level] = generate(path, size=(34, 30), search={"budget": 50})
            for suffix in ("png", "ldtk"):
                level.save(tmp_path / "out" / f"level.{suffix}")
