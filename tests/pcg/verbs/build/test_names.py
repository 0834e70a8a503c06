"""Users' text stays text, all the way from a recipe to the files of a build."""

import csv
import json
from xml.etree import ElementTree

import pytest

import pcg
from pcg.output.folder import OutputFolder
from pcg.verbs.build.project import build
from support.builds import Project

TEXTS = ["<b>&amp", "it's\"so", "../../up", "=cmd|1+1"]
ROOM = "\n###+###\n#.....#\n+..?..+\n#.....#\n###+###\n"
RECIPE = """generator = "dungeon"
seed = 1
count = 2
size = [36, 28]
objectives = {}
options.templates = "rooms"
require.loot = { min = 1 }
output.formats = ["json", "png", "tmx", "tmj", "ldtk", "csv", "txt"]
[entities.loot]
role = "treasure"
""" + "\n".join(f"p{number} = {json.dumps(text)}" for number, text in enumerate(TEXTS))


@pytest.mark.parametrize("name", ["=a&b <'c'>", ".."])
def test_names_tags_and_properties_stay_text_and_in_the_folder(tmp_path, name):
    project = Project(tmp_path)
    project.write(f"tags: {', '.join(TEXTS)}\n{ROOM}", "rooms/=<&'>.txt")
    project.write(RECIPE, f"{name}.toml")
    before = set(tmp_path.rglob("*"))
    assert build([project.recipes / f"{name}.toml"], project.out).ok
    assert {path.parent for path in set(tmp_path.rglob("*")) - before} == {tmp_path, project.out}
    assert set(tmp_path.iterdir()) == {project.recipes, project.out}
    level = pcg.load(project.out / f"{name}-000.json")
    assert level.rooms[0].template == "=<&'>"
    assert set(level.rooms[0].tags) >= set(TEXTS)
    for suffix in ("tmx", "tmj", "ldtk"):
        assert pcg.load(project.out / f"{name}-000.{suffix}") == level
    values = {e.get("value") for e in ElementTree.parse(project.out / f"{name}-000.tmx").iter()}
    assert values >= set(TEXTS)
    for path in project.out.glob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("name", ["../up", "a/b", "..", "", "a\0b"])
def test_a_format_cannot_name_a_file_elsewhere(tmp_path, name):
    with (
        OutputFolder(tmp_path / "out") as folder,
        pytest.raises(pcg.InputError, match="not a plain"),
    ):
        folder.write(name, b"")
    assert list(tmp_path.rglob("*")) == [tmp_path / "out"]
