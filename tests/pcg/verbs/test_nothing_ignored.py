"""What a user writes takes effect or is refused, and what they wrote is never replaced."""

import json
import multiprocessing
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

import pcg
from support.builds import contents

WITH_A_TABLE = """generator = "maze"
seed = 1
count = 2
size = [21, 21]
objectives = {}
[level.1]
seed = 9
size = [15, 15]
require = { path_length = 50, loops = 2 }
search = { budget = 30000 }
"""
GAUNTLET = "#########\n#SmmmmmE#\n#########\n"


def test_a_flag_beats_a_levels_own_table_key_by_key(cli):
    Path("r.toml").write_text(WITH_A_TABLE)
    flags = "--require path_length=60 --size 17x17 --seed 4 --budget 25000 --format json -o out"
    assert cli("generate", "r.toml", *flags.split()).exit_code == 0
    level = pcg.load("out/r-001.json")
    assert (level.width, level.metrics["path_length"], level.metrics["loops"]) == (17, 60, 2)
    assert (level.provenance["seed"], level.provenance["recipe"]["search"]["budget"]) == (4, 25000)


def test_a_drawn_seed_does_not_beat_a_levels_own():
    keys = {"size": (9, 9), "count": 2, "objectives": {}, "level": {"1": {"seed": 9}}}
    assert pcg.generate("maze", **keys)[1].provenance["seed"] == 9


def test_a_table_past_the_count_is_refused_unless_a_flag_cut_it_off(cli):
    Path("r.toml").write_text(WITH_A_TABLE)
    assert cli("generate", "r.toml", "--count", 1, "--format", "json").exit_code == 0
    Path("r.toml").write_text(WITH_A_TABLE.replace("count = 2", ""))
    result = cli("build", "r.toml", "-o", "out")
    assert result.exit_code == 2 and "r.toml: level.1: there is no such level" in result.stderr
    assert next(pcg.stream("r.toml", start=1)).width == 15


@pytest.mark.parametrize(
    ("kind", "format"), [("track", "svg"), ("track", "png"), ("maze", "png"), ("dungeon", "png")]
)
def test_the_route_is_drawn_in_every_picture(cli, kind, format):
    flags = ("generate", kind, "--seed", 1, "--budget", 300, "--count", 2, "--format", format)
    assert (
        cli(*flags, "-o", "plain").exit_code == cli(*flags, "-o", "way", "--route").exit_code == 0
    )
    assert not contents("plain").items() & contents("way").items()


def test_a_route_or_an_option_without_its_format_is_refused(cli):
    result = cli("generate", "maze.seed", "--format", "json", "--route")
    assert result.exit_code == 2 and "add png" in result.stderr
    Path("m.txt").write_text("####\n#SE#\n####\n")
    result = cli("export", "m.txt", "--format", "json", "--option", "png.route=true", "-o", "out")
    assert result.exit_code == 2 and "png is not among the formats" in result.stderr


@pytest.mark.parametrize("command", ["export --format json,tmx", "repair"])
def test_a_level_is_judged_and_written_with_the_recipes_hero(cli, command):
    Path("h.txt").write_text(GAUNTLET)
    Path("strong.toml").write_text('generator = "dungeon"\nhero.hp = 100')
    assert not pcg.check("h.txt").ok
    assert cli(*command.split(), "h.txt", "--recipe", "strong.toml", "-o", "out").exit_code == 0
    for path in Path("out").glob("h.*"):
        assert pcg.load(path).hero.hp == 100 and pcg.check(path).ok


def test_export_holds_a_level_to_the_recipes_requirements(cli):
    Path("m.txt").write_text("####\n#SE#\n####\n")
    Path("r.toml").write_text('generator = "maze"\nrequire.path_length = 5')
    result = cli("export", "m.txt", "--recipe", "r.toml", "--format", "json", "-o", "out")
    assert result.exit_code == 1 and "path_length" in result.stderr
    assert not Path("out/m.json").exists()


def test_a_dungeons_text_comes_with_its_level_file_and_stands_for_it_until_edited(cli):
    flags = "--seed 1 --count 3 --require enemies=50 --budget 500 --format txt -o out"
    assert cli("generate", "dungeon", *flags.split()).exit_code == 0
    for text in sorted(Path("out").glob("*.txt")):
        assert pcg.load(text) == pcg.load(text.with_suffix(".json"))
        assert pcg.check(text, require="rooms>=4").ok
    text.write_text(text.read_text().replace("...", ".$.", 1))
    assert pcg.load(text).rooms == ()


def test_a_mazes_text_needs_no_level_file(cli):
    assert cli("generate", "maze.seed", "--format", "txt", "-o", "out").exit_code == 0
    assert sorted(path.name for path in Path("out").glob("m*")) == ["maze-000.txt"]


@pytest.mark.parametrize("name", ["maze-001.objects.csv", "pcg-tileset.tsx", "maze-sheet.png"])
def test_generate_refuses_before_it_writes_anything(cli, name):
    flags = [
        "generate",
        "maze.seed",
        "--count",
        "2",
        "--format",
        "json,csv,tmx,png",
        "-o",
        "out",
        "--seed",
    ]
    cli(*flags, 1)
    with Path("out", name).open("ab") as file:
        file.write(b"\n")
    before, result = contents("out"), cli(*flags, 2)
    assert result.exit_code == 2 and f"{name} has been edited" in result.stderr
    assert contents("out") == before


def test_a_link_stays_a_link(cli):
    flags = ["generate", "maze.seed", "--format", "json", "-o", "out", "--seed"]
    cli(*flags, 1)
    Path("out/maze-000.json").rename("shipped.json")
    Path("out/maze-000.json").symlink_to("../shipped.json")
    assert cli(*flags, 2).exit_code == 0
    assert Path("out/maze-000.json").is_symlink()
    assert pcg.load("shipped.json").provenance["seed"] == 2


@pytest.mark.parametrize(("flag", "name"), [("--heatmap", "a.png"), ("--gif", "a.gif")])
def test_play_replaces_only_its_own_unedited_pictures(cli, flag, name):
    Path("m.txt").write_text("#####\n#S.E#\n#####\n")
    for _ in range(2):
        assert cli("play", "m.txt", flag, name).exit_code == 0
    with Image.open(name) as picture:
        picture.verify()
    with Image.open(name) as picture:
        picture.rotate(90).save(name, comment=picture.info.get("comment", b""))
    before, result = Path(name).read_bytes(), cli("play", "m.txt", flag, name)
    assert result.exit_code == 2 and "--force" in result.stderr
    assert Path(name).read_bytes() == before
    assert cli("play", "m.txt", flag, name, "--force").exit_code == 0


def test_threads_that_share_a_stream_get_each_level_once():
    levels = pcg.stream("maze", seed=1, size=(15, 15))
    with ThreadPoolExecutor(4) as threads:
        got = threads.map(lambda _: next(levels).provenance["index"], range(12))
    assert sorted(got) == list(range(12))


def test_generate_works_in_a_multiprocessing_pool():
    keys = {"seed": 1, "count": 3, "size": (9, 9), "workers": 2}
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        inside = pool.apply(pcg.generate, ("maze.seed",), keys)
    assert inside == pcg.generate("maze.seed", **keys | {"workers": 1})


FIRST_USE = """
import json, random, numpy, pcg
from pcg.core.registry import Registry

def state():
    return random.getstate(), numpy.random.get_state()[1].tolist()

before, changed = state(), []
for search in Registry().searches():
    if search.name != "exhaustive":
        keys = {"algorithm": search.name, "budget": 200}
        goals = {"length": "max", "lap_time": "min"}
        [track] = pcg.generate("track.polar", seed=1, search=keys, objectives=goals)
        track.save("track.png")
        changed += [search.name] if state() != before else []
pcg.generate("maze.seed", count=2, workers=2)
print(json.dumps([changed, state() == before]))
"""


def test_no_first_use_changes_the_hosts_random_state(tmp_path):
    command = sys.executable, "-c", FIRST_USE
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert json.loads(done.stdout or "null") == [[], True], done.stderr


def test_a_tracks_csv_without_its_heights_comes_with_its_level_file(cli):
    recipe = 'generator = "track"\nobjectives = {}\noptions.hills = 20\noutput.formats = ["csv"]'
    Path("t.toml").write_text(recipe + "\noutput.csv.heights = false")
    assert cli("generate", "t.toml", "--seed", 1, "-o", "out").exit_code == 0
    assert pcg.load("out/t-000.csv").has_heights
    Path("out/t-000.json").unlink()
    assert not pcg.load("out/t-000.csv").has_heights


@pytest.mark.parametrize("command", ["generate", "build"])
def test_one_recipes_art_does_not_replace_anothers_of_the_same_name(cli, command):
    tileset = '<tileset name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">'
    tileset += '<image source="t.png" width="16" height="8"/></tileset>'
    for name, colour in (("ice", "blue"), ("fire", "red")):
        Path(name).mkdir()
        Path(name, "t.tsx").write_text(tileset)
        Image.new("RGB", (16, 8), colour).save(Path(name, "t.png"))
        Path(name, f"{name}.toml").write_text(
            'generator = "maze.seed"\nseed = 1\noutput.formats = ["tmx"]\n'
            'output.tmx = { tileset = "t.tsx", tiles = { wall = 0, floor = 1 } }'
        )
    for colour in ("blue", "white"):  # Its own art may change.
        Image.new("RGB", (16, 8), colour).save("ice/t.png")
        assert cli(command, "ice/ice.toml", "-o", "out").exit_code == 0
    result = cli(command, "fire/fire.toml", "-o", "out")
    assert result.exit_code == 2 and "ice" in result.stderr and "t.png" in result.stderr
    assert Path("out/t.png").read_bytes() == Path("ice/t.png").read_bytes()
