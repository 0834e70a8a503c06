import json
from pathlib import Path

import pcg
from pcg.art.tiles.tileset import tileset
from support.editors import crypt, edited, paint


def test_it_converts_and_does_so_again_with_the_same_bytes(cli):
    crypt().save("in/crypt.json")
    for folder in ("a", "b"):
        result = cli("export", "in/crypt.json", "--format", "tmx,tmj,ldtk,csv,png", "-o", folder)
        assert (result.exit_code, result.stderr.count("warning")) == (0, 0)
    files = {path.name: path.read_bytes() for path in Path("a").glob("[!.]*")}
    assert files == {path.name: path.read_bytes() for path in Path("b").glob("[!.]*")}
    suffixes = ["csv", "ldtk", "objects.csv", "png", "tmj", "tmx"]
    assert sorted(files) == [f"crypt.{s}" for s in suffixes] + [
        "pcg-tileset.png",
        "pcg-tileset.tsx",
    ]
    assert pcg.load("a/crypt.ldtk") == crypt()


def test_an_edited_map_is_solved_and_measured_afresh_and_not_overwritten(cli):
    crypt().save("crypt.json")
    cli("export", "crypt.json", "--format", "tmx", "-o", "out")
    with edited(Path("out/crypt.tmx")) as root:
        paint(root, "terrain", 14, 4, tileset()["wall"])
        paint(root, "features", 4, 4, tileset()["barrel"])
    assert cli("export", "out/crypt.tmx", "--format", "json", "-o", "out").exit_code == 0
    data = json.loads(Path("out/crypt.json").read_text())
    assert data["metrics"]["path_length"] == pcg.check("out/crypt.tmx").metrics["path_length"] > 32
    assert "difficulty" not in data["metrics"]
    assert len(data["solution"]) >= data["metrics"]["path_length"]

    refused = cli("export", "crypt.json", "--format", "tmx", "-o", "out")
    assert (refused.exit_code, "has been edited" in refused.stderr) == (2, True)
    assert cli("export", "crypt.json", "--format", "tmx", "-o", "out", "--force").exit_code == 0


def test_a_bad_file_does_not_stop_the_rest_and_a_broken_level_needs_force(cli):
    Path("shut.txt").write_text("#####\n#S#E#\n#####\n")
    result = cli("export", "gone.json", "shut.txt", "--format", "tmx", "-o", "out")
    assert result.exit_code == 2
    assert "error: gone.json" in result.stderr
    assert "error: shut.txt: unsolvable at (3, 1)" in result.stderr
    assert cli("export", "shut.txt", "--format", "tmx", "-o", "out").exit_code == 1
    assert not list(Path("out").iterdir())
    result = cli("export", "shut.txt", "--format", "tmx", "-o", "out", "--force")
    assert result.exit_code == 0
    assert "warning: shut.txt: there is no way" in result.stderr
    assert pcg.load("out/shut.tmx") == pcg.load("shut.txt")


def test_files_that_would_share_a_name_are_refused(cli):
    for name in ("a/level.json", "b/level.json"):
        crypt().save(name)
    result = cli("export", "a/level.json", "b/level.json", "--format", "tmx", "-o", "out")
    assert (result.exit_code, "same name" in result.stderr) == (2, True)
    assert not Path("out").exists()


def test_a_recipe_gives_formats_and_a_tileset_beside_it(cli):
    crypt().save("recipes/art/crypt.tmx")
    Path("maze.txt").write_text("#####\n#S.E#\n#####\n")
    Path("recipes/maze.toml").write_text(
        'generator = "maze"\n[output]\nformats = ["tmx"]\n[output.tmx]\n'
        f'tileset = "art/pcg-tileset.tsx"\ntiles = {{ wall = "wall", floor = {tileset()["moss"]} }}'
    )
    assert cli("export", "maze.txt", "--recipe", "recipes/maze.toml", "-o", "out").exit_code == 0
    assert "tile_meanings" in Path("out/maze.tmx").read_text()
    assert pcg.load("out/maze.tmx") == pcg.load("maze.txt")


def test_options_on_the_command_line(cli):
    crypt().save("crypt.json")
    command = "export", "crypt.json", "--format", "tmx", "-o", "out", "--option"
    assert cli(*command, "tmx.collision=true").exit_code == 0
    assert 'name="collision"' in Path("out/crypt.tmx").read_text()
    assert "did you mean 'collision'" in cli(*command, "tmx.colision=true").stderr
    assert "write FORMAT.KEY=VALUE" in cli(*command, "collision").stderr


def test_stored_metrics_that_no_longer_hold_are_measured_again(cli, tmp_path):
    ends = [{"type": "start", "x": 0, "y": 0}, {"type": "exit", "x": 2, "y": 0}]
    for stored, kept in ((2, True), (9, False)):
        metrics = {"path_length": stored, "mine": 1}
        level = {"kind": "maze", "tiles": ["..."], "entities": ends, "metrics": metrics}
        (tmp_path / "a.json").write_text(json.dumps(level))
        assert cli("export", "a.json", "--format", "json", "-o", stored).exit_code == 0
        written = json.loads((tmp_path / f"{stored}/a.json").read_text())["metrics"]
        assert (written["path_length"], "mine" in written) == (2, kept)
