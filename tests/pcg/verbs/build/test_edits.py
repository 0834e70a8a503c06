"""No run of ordinary actions loses an edit, or lets a stale or broken level pass a check."""

import csv
import json
import shutil

import pytest

import pcg
from pcg.kinds.grid.level import path_of
from pcg.verbs.build import status, targets, update
from support.builds import MAZES, Project, contents

MAPS = MAZES + '[output]\nformats = ["json", "tmx", "csv"]\n'


@pytest.fixture
def built(tmp_path):
    project = Project(tmp_path)
    project.write(MAPS)
    project.written()
    return project


def edit_map(project):
    """Knock one more hole in level 1, in its Tiled map alone."""
    project.edit(name=shutil.copy(project.out / "a-001.json", project.root / "edit.json"))
    level = pcg.load(project.root / "edit.json")
    level.save(project.out / "a-001.tmx")
    return level


def spoil_tileset(project):
    path = project.out / "pcg-tileset.tsx"
    path.write_text(path.read_text().replace('"floor"', '"wall"').replace('"false"', '"true"'))


def test_a_levels_other_files_follow_each_edit_and_its_undoing(built):
    original = contents(built.out)
    for _ in range(2):
        level, grid = edit_map(built), (built.out / "a-001.csv").read_bytes()
        edited = (built.out / "a-001.tmx").read_bytes()
        assert list(built.build(check=True).recipes[0].outdated) == ["a-001"]
        assert built.written() == ["a-001"]
        assert pcg.load(built.out / "a-001.json") == level
        assert (built.out / "a-001.csv").read_bytes() != grid
        assert (built.out / "a-001.tmx").read_bytes() == edited
        assert built.build(check=True).ok
        assert built.written() == []
    (built.out / "a-001.tmx").write_bytes(original["a-001.tmx"])
    assert not built.build(check=True).ok
    built.written()
    assert contents(built.out) == original


def test_an_undone_edit_gives_back_another_versions_level(built, monkeypatch):
    original, level = contents(built.out), pcg.load(built.out / "a-001.json")
    for module in (status, targets, update):
        monkeypatch.setattr(module, "__version__", "9.0")
    edit_map(built)
    built.written()
    (built.out / "a-001.tmx").write_bytes(original["a-001.tmx"])
    built.written()
    assert pcg.load(built.out / "a-001.json") == pcg.load(built.out / "a-001.tmx") == level


def test_what_generate_overwrites_beside_an_edit_is_written_again(built, cli):
    level = edit_map(built)
    built.written()
    cli("generate", built.recipes / "a.toml", "--seed", 8, "--format", "json", "-o", built.out)
    assert "a-001" in built.build(check=True).recipes[0].outdated
    built.written()
    assert pcg.load(built.out / "a-001.json") == level


def test_an_edit_is_followed_without_a_manifest(built):
    level = edit_map(built)
    (built.out / ".pcg-manifest.json").unlink()
    built.written()
    assert pcg.load(built.out / "a-001.json") == level


def test_a_broken_edit_does_not_spread(built):
    before = contents(built.out)
    built.edit(breaking=True)
    assert not built.build().ok
    assert (built.out / "a-001.tmx").read_bytes() == before["a-001.tmx"]


def test_two_edits_that_differ_are_both_kept_and_refused(built):
    built.edit()
    edit_map(built)
    before = contents(built.out)
    for check in (True, False):
        assert built.build(check=check).recipes[0].invalid["a-001.tmx"][0].code == "conflict"
    assert all(contents(built.out)[name] == before[name] for name in ("a-001.json", "a-001.tmx"))


def test_new_output_options_reach_an_edited_level(built):
    built.edit()
    built.written()
    built.write(MAPS + "tmx.collision = true")
    assert "a-001" in built.build(check=True).recipes[0].outdated
    built.written()
    assert 'name="collision"' in (built.out / "a-001.tmx").read_text()


def test_maps_are_verified_with_an_edited_tileset(built):
    spoil_tileset(built)
    for check in (True, False, True):
        assert len(built.build(check=check).recipes[0].invalid) == 3
    (built.out / "pcg-tileset.tsx").unlink()
    built.written()
    assert contents(built.out) == built.clean()


@pytest.mark.parametrize("name", ["a-000.png", "a-sheet.png"])
def test_an_edited_picture_is_kept_and_fails_the_build_but_freezes_no_level(built, name):
    built.write(MAZES)
    built.written()
    (built.out / name).write_text("1")
    built.write(MAZES.replace("seed = 3", "seed = 4"))
    for check in (False, True, False):
        [(file, [problem])] = built.build(check=check).recipes[0].invalid.items()
        assert (file, problem.code) == (name, "derived")
    assert ("edit a-000.json" in problem.message) == (name == "a-000.png")
    changed = {name for name, _ in contents(built.out).items() ^ built.clean().items()}
    assert changed - {"a-sheet.png"} <= {name, ".pcg-manifest.json"}
    assert (built.out / name).read_text() == "1"
    (built.out / name).unlink()
    built.written()
    assert contents(built.out) == built.clean()


def test_a_left_edit_keeps_the_files_that_it_needs_until_it_goes(built):
    for name in ("a-001.csv", "a-002.tmx"):
        with (built.out / name).open("a") as file:
            file.write("\n")
    built.write(MAPS.replace("count = 3", "count = 1"))
    assert built.build().left == ["a-001.csv", "a-002.tmx"]
    built.write(MAZES.replace("count = 3", "count = 1"))
    built.written()
    for name in ("a-001.csv", "a-002.tmx"):
        assert pcg.check(built.out / name).ok
        (built.out / name).unlink()
    built.write(MAZES.replace("count = 3", "count = 2"))
    built.written()
    assert contents(built.out) == built.clean()


def test_an_edit_to_a_plug_ins_file_is_noticed_by_its_whole_suffix(built):
    plugin = "class Mine(pcg.Format):\n name, suffix, writes = 'mine', '.game.txt', ('maze',)\n"
    built.write(f"import pcg\n{plugin} def write(self, level, stem): return b'x'", "p.py")
    built.write('plugins = ["p.py"]\n' + MAZES + '[output]\nformats = ["json", "mine"]')
    built.written()
    (built.out / "a-000.game.txt").write_text("y")
    [problem] = built.build().recipes[0].invalid["a-000.game.txt"]
    assert problem.code == "derived" and "edit a-000.json" in problem.message


@pytest.mark.parametrize("name", ["a-001.csv", "a-001.objects.csv"])
def test_an_edit_of_either_csv_file_is_checked_and_followed(built, name):
    maze, path = pcg.load(built.out / "a-001.json"), built.out / name
    x, y = path_of(maze.start, maze.solution)[1]
    rows = list(csv.reader(path.read_text().splitlines()))

    def save(breaking):
        if "objects" in name:  # The exit moves into the corner, or next to the start.
            next(row for row in rows if row[0] == "exit")[3:5] = (0, 0) if breaking else (x, y)
        else:  # Every inner wall is knocked down, and the exit may be walled up.
            for row in rows[1:-1]:
                row[1:-1] = "0" * len(row[1:-1])
            rows[maze.exit[1]][maze.exit[0]] = int(breaking)
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)

    save(breaking=True)
    assert list(built.build().recipes[0].invalid) == ["a-001.csv"]
    save(breaking=False)
    assert built.written() == ["a-001"]
    assert pcg.load(built.out / "a-001.json") == pcg.load(built.out / "a-001.csv") != maze
    assert built.build(check=True).ok


@pytest.mark.parametrize("source", ["out/a-001.tmx", "a-001.tmx"])
def test_an_edit_that_is_exported_into_a_build_is_kept(built, cli, source):
    level = edit_map(built)
    level.save(built.root / "a-001.tmx")
    flags = ("--format", "tmx,json", "-o", built.out, "--force")
    assert cli("export", built.root / source, *flags).exit_code == 0
    built.written()
    assert pcg.load(built.out / "a-001.tmx") == pcg.load(built.out / "a-001.json") == level


def test_generate_names_what_an_earlier_run_left(cli):
    flags = ("generate", "maze.seed", "--size", "9x7", "--format", "txt", "-o", "out", "--count")
    assert "earlier" not in cli(*flags, 3).stderr
    assert "out still holds files of an earlier run: maze-002.txt\n" in cli(*flags, 2).stderr


DUNGEON = 'generator = "dungeon"\nseed = 3\nsize = [30, 24]\nobjectives = {}\n'


@pytest.mark.parametrize("formats", [["txt"], ["txt", "json"], ["txt", "tmx"]])
def test_a_dungeons_text_is_no_source(built, formats):
    built.write(DUNGEON + f"output.formats = {formats}")
    built.written()
    first, text = contents(built.out), built.out / "a-000.txt"
    text.write_text(edit := text.read_text().replace("...", ".$.", 1))
    for _ in ("with its level file", "without"):
        [problem] = built.build().recipes[0].invalid["a-000.txt"]
        assert problem.code == "derived" and "edit a-000.json" in problem.message
        assert text.read_text() == edit
        assert (built.out / "a-000.json").read_bytes() == first["a-000.json"]
        (built.out / "a-000.json").unlink()
    text.unlink()
    built.written()
    assert contents(built.out) == first


def test_edits_that_differ_only_in_a_property_are_a_conflict(built):
    built.write(DUNGEON + 'output.formats = ["json", "tmx"]')
    built.written()
    for name in ("a-000.json", "a-000.tmx"):
        with (built.out / name).open("a") as file:
            file.write("\n")
    assert built.build().ok
    file = built.out / "a-000.json"
    file.write_text(file.read_text().replace('"hp": 16', '"hp": 15', 1))
    assert built.build().recipes[0].invalid["a-000.tmx"][0].code == "conflict"


def test_an_edit_with_another_hero_fails_until_the_advice_is_followed(built, cli):
    recipe = DUNGEON + 'output.formats = ["json", "tmx"]\nhero.hp = '
    built.write(recipe + "40")
    built.written()
    file = built.out / "a-000.tmx"
    file.write_text(file.read_text().replace('type="int" value="16"', 'type="int" value="90"', 1))
    built.write(recipe + "200")
    [problem] = built.build().recipes[0].invalid["a-000.tmx"]
    assert problem.code == "settings" and "its hero" in problem.message
    assert cli(*problem.message.partition("run: pcg ")[2].split()).exit_code == 0
    built.written()
    for name in ("a-000.json", "a-000.tmx"):
        level = pcg.load(built.out / name)
        assert pcg.check(level).ok and level.hero.hp == 200
        assert 90 in [enemy.properties["hp"] for enemy in level.find("enemy")]


def test_the_index_has_each_valid_levels_files_and_fresh_metrics(built, cli):
    def indexed():
        entries = json.loads((built.out / "a-index.json").read_text())["levels"]
        return {entry["name"]: entry for entry in entries}

    built.write(MAPS + "index = true")
    built.written()
    cli("generate", built.recipes / "a.toml", "-o", "generated")
    assert contents("generated")["a-index.json"] == contents(built.out)["a-index.json"]
    assert indexed()["a-002"]["files"]["objects.csv"] == "a-002.objects.csv"
    assert indexed()["a-001"]["metrics"]["loops"] == 0
    built.edit()
    assert not built.build(check=True).ok
    built.written()
    assert built.build(check=True).ok
    for entry in indexed().values():
        measured = pcg.check(built.out / entry["files"]["tmx"]).metrics
        assert entry["metrics"].items() <= measured.items()
        assert entry["metrics"]["loops"] == (entry["index"] == 1)
    built.edit(breaking=True)
    assert not built.build().ok and list(indexed()) == ["a-000", "a-002"]
    (built.out / "a-001.json").unlink()
    built.write(MAPS)
    built.written()
    assert contents(built.out) == built.clean()


NOTES = '<objectgroup id="900" name="notes"/></map>'


def add_to_map(path, layer=NOTES):
    path.write_text(path.read_text().replace("</map>", layer))


def test_an_index_stands_for_its_levels(built, cli):
    built.write(MAZES + '[output]\nformats = ["tmj"]\nindex = true')
    built.written()
    assert cli("check", built.out / "a-index.json").stdout.count(": ok") == 3


def test_a_map_that_is_exported_into_a_build_keeps_its_layers(built, cli):
    shutil.copytree(built.out, "drawn")
    add_to_map(built.root / "drawn/a-001.tmx")
    flags = "--recipe", built.recipes / "a.toml", "-o", built.out
    assert cli("export", "drawn/a-001.tmx", *flags).exit_code == 0
    built.written()
    assert 'name="notes"' in (built.out / "a-001.tmx").read_text()


def test_an_export_into_a_build_leaves_its_project_and_an_edited_tileset(built, cli):
    built.write(MAZES + '[output]\nformats = ["ldtk", "tmx"]\nldtk.project = true')
    built.written()
    for name in ("a.ldtk", "pcg-tileset.tsx"):
        with (built.out / name).open("a") as file:
            file.write("\n")
    assert "saved by an editor" in built.build().recipes[0].kept["a.ldtk"]
    before, flags = contents(built.out), ("--recipe", built.recipes / "a.toml", "-o", built.out)
    assert cli("export", built.out / "a-000.ldtk", *flags, "--force").exit_code == 0
    assert all(contents(built.out)[name] == before[name] for name in ("a.ldtk", "pcg-tileset.tsx"))


def test_a_csv_keeps_the_games_own_properties(built, cli):
    with (built.out / "a-001.objects.csv").open("a") as file:
        file.write("property,,music,,,,,cave.ogg\n")
    assert cli("repair", built.out / "a-001.csv", "--require", "loops=1", "-o", "m").exit_code == 0
    assert "music,,,,,cave.ogg" in (built.root / "m/a-001.objects.csv").read_text()


def test_a_change_to_a_file_that_an_edit_links_to_is_noticed(built):
    tileset = built.root / "props.tsx"
    text = '<tileset name="props" tilewidth="16" tileheight="16" tilecount="1" columns="0">'
    text += '<tile id="0"><image source="rug.png" width="16" height="16"/>{}</tile></tileset>'
    tileset.write_text(text.format(""))
    cells = ",".join(["5000"] * 15 * 11)
    layer = '<tileset firstgid="5000" source="../props.tsx"/><layer id="900" name="rugs" '
    layer += f'width="15" height="11"><data encoding="csv">{cells}</data></layer></map>'
    add_to_map(built.out / "a-001.tmx", layer)
    built.written()
    solid = '<properties><property name="collides" type="bool" value="true"/></properties>'
    tileset.write_text(text.format(solid))
    assert not built.build(check=True).ok and not built.build().ok


def test_a_map_saved_under_another_levels_name_is_judged_as_that_level(built):
    built.write(MAPS + "[require]\nloops = { from = 0, to = 2 }")
    built.written()
    shutil.copy(built.out / "a-000.tmx", file := built.out / "a-002.tmx")
    assert not built.build().ok
    pcg.repair(file, built.recipes / "a.toml").level.save(file)
    built.written()
    assert pcg.check(built.out / "a-002.json", built.recipes / "a.toml").metrics["loops"] == 2


def test_an_edited_map_gets_its_deleted_tileset_back(built):
    built.write(MAPS.replace("count = 3", "count = 1"))
    built.written()
    add_to_map(built.out / "a-000.tmx")
    built.written()
    (built.out / "pcg-tileset.tsx").unlink()
    built.written()
    assert pcg.check(built.out / "a-000.tmx").ok


def test_an_output_option_that_an_edited_map_lacks_is_not_ignored(built, cli):
    add_to_map(file := built.out / "a-001.tmx")
    built.write(MAPS + "tmx.collision = true")
    [problem] = built.build().recipes[0].invalid["a-001.tmx"]
    assert cli(*problem.message.partition("run: pcg ")[2].split()).exit_code == 0
    built.written()
    assert 'name="collision"' in file.read_text() and 'name="notes"' in file.read_text()


def test_an_edited_tileset_that_is_left_keeps_its_image(built):
    with (built.out / "pcg-tileset.tsx").open("a") as file:
        file.write("\n")
    built.write(MAZES)
    assert built.build().left == ["pcg-tileset.tsx"]
    assert (built.out / "pcg-tileset.png").exists()


def test_another_versions_text_gets_its_level_file(built, monkeypatch):
    built.write(DUNGEON + 'output.formats = ["tmx", "txt"]\nrequire.rooms = { min = 4 }')
    with monkeypatch.context() as earlier:
        earlier.setattr("pcg.formats.txt.Text.holds", lambda *_: True)
        for module in (status, targets, update):
            earlier.setattr(module, "__version__", "0.0.1")
        built.written()
    level = pcg.load(built.out / "a-000.tmx")
    assert not built.build(check=True).ok and built.written() == ["a-000"]
    assert pcg.load(built.out / "a-000.txt") == level and built.build(check=True).ok
