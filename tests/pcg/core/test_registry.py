import json
import shutil

import pytest

import pcg
from pcg.recipe.user_code import load_file
from support.outside import ROOT, pcg_process

MELODY = ROOT / "samples/plugins/melody.py"


def test_plug_ins_can_be_passed_through_the_api():
    melody = load_file(MELODY)
    plugins = [melody.Melody, melody.leaps]
    [tune] = pcg.generate(melody.Notes, plugins=plugins, seed=1, require={"leaps": 0})
    assert tune.metrics == {"leaps": 0}
    assert tune.notes.endswith("C")


def test_plug_ins_can_be_installed_as_an_entry_point(tmp_path):
    shutil.copy(MELODY, tmp_path)
    (info := tmp_path / "tunes-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: tunes\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pcg.plugins]\ntunes = melody\n")
    options = {"env": {"PYTHONPATH": str(tmp_path)}, "cwd": tmp_path}
    made = pcg_process("generate", "melody", "--require", "leaps=3", "-o", "out", **options)
    assert made.returncode == 0, made.stderr
    checked = pcg_process("check", "out/melody-000.json", "--json", **options)
    assert json.loads(checked.stdout)[0]["metrics"]["leaps"] == 3

    (tmp_path / "r.toml").write_text('generator = "melody"\nseed = 1')
    (tmp_path / "m.toml").write_text('generator = "maze.seed"\nseed = 1')
    command = "build", "r.toml", "m.toml", "-o", "built", "--json"
    for version, expected in (("1", ["r-000", "m-000"]), ("1", []), ("2", ["r-000"])):
        (info / "METADATA").write_text(f"Name: tunes\nVersion: {version}\n")
        recipes = json.loads(pcg_process(*command, **options).stdout)["recipes"]
        assert [stem for recipe in recipes for stem in recipe["written"]] == expected


def test_plug_ins_and_lambdas_reach_the_workers():
    keys = {"plugins": [MELODY], "seed": 1, "count": 3, "require": {"highs": 5}}
    keys["metrics"] = {"highs": lambda tune: tune.notes.count("c")}
    assert pcg.generate("melody", workers=2, **keys) == pcg.generate("melody", workers=1, **keys)


def test_a_level_file_never_runs_the_code_that_it_names(cli, tmp_path):
    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    [maze] = pcg.generate("maze.seed")
    maze.provenance["recipe"] |= {"plugins": ["mine.py"], "metrics": {"m": {"python": "mine.py:m"}}}
    maze.save("maze.json")
    assert cli("check", "maze.json").exit_code == 0
    assert not (tmp_path / "ran").exists()


def test_a_broken_plug_in_file_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.py").write_text("x = 1\ny = x / 0\n")
    with pytest.raises(pcg.PluginError, match=r"ZeroDivisionError.*bad\.py, line 2"):
        pcg.generate("maze", plugins=[tmp_path / "bad.py"])
