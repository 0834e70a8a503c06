import json
import os
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image

from pcg.core.registry import Registry
from support.mazes import confirm
from support.outside import heed_interrupts, pcg_process


def names(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def test_one_level_is_shown_and_each_run_gets_a_fresh_folder(cli, tmp_path):
    results = [cli("generate", "maze", "--size", "11x7") for _ in range(2)]
    assert "█" * 22 in results[0].stdout and "path_length" in results[0].stdout
    assert names(tmp_path / "levels") == ["maze-1", "maze-2"]
    seed = json.loads((tmp_path / "levels/maze-1/maze-000.json").read_text())["provenance"]["seed"]
    assert f"--seed {seed}" in results[0].stderr


def test_flags_override_a_recipe_and_files_take_its_name(cli, tmp_path):
    (tmp_path / "crypt.toml").write_text(
        'generator = "maze"\n[require]\npath_length = 50\nloops = 1'
    )
    arguments = "--require", "path_length=60", "--count", 2, "--format", "json,txt,png", "--json"
    result = cli("generate", "crypt.toml", *arguments, "-o", "out")
    levels = [f"crypt-00{i}.{suffix}" for i in (0, 1) for suffix in ("json", "png", "txt")]
    assert names(tmp_path / "out") == [*levels, "crypt-sheet.png"]
    assert (
        confirm(tmp_path / "out/crypt-001.json").items() >= {"path_length": 60, "loops": 1}.items()
    )
    assert [level["index"] for level in json.loads(result.stdout)["levels"]] == [0, 1]


def test_a_front_comes_with_its_plot(cli, tmp_path):
    wishes = "--maximize", "path_length", "--maximize", "dead_ends", "--budget", 2000
    assert cli("generate", "maze", "--size", "15x15", *wishes, "--front", "-o", "f").exit_code == 0
    assert len(list(tmp_path.glob("f/maze-0*.json"))) > 3
    assert Image.open(tmp_path / "f/maze-front.png").width > 500


def test_only_our_own_unedited_files_are_replaced(cli, tmp_path):
    command, file = ("generate", "maze.seed", "-o", "out"), tmp_path / "out/maze-000.json"
    assert [cli(*command).exit_code for _ in range(2)] == [0, 0]
    file.write_text("mine")
    refused = cli(*command)
    assert (refused.exit_code, file.read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert cli(*command, "--force").exit_code == 0
    confirm(file)


def test_the_impossible_is_refused_at_once(cli, tmp_path):
    result = cli("generate", "maze", "--size", "21x21", "--require", "path_length>=5000")
    assert result.exit_code == 1
    assert "at most 279" in result.stderr
    assert names(tmp_path) == []


def test_running_out_of_budget_writes_no_level(cli, tmp_path):
    result = cli("generate", "maze", "--size", "21x21", "--require", "turns>=190", "--budget", 500)
    assert result.exit_code == 1
    assert "turns>=190 (closest: " in result.stderr
    assert names(tmp_path) == []


def test_when_one_level_fails_the_others_are_written(cli, tmp_path):
    recipe = 'generator = "maze"\ncount = 3\n[level.1]\nrequire.turns = 590\nsearch.budget = 50'
    (tmp_path / "a.toml").write_text(recipe)
    result = cli("generate", "a.toml", "--format", "json", "-o", "out")
    assert (result.exit_code, names(tmp_path / "out")) == (1, ["a-000.json", "a-002.json"])
    assert "level 1: " in result.stderr


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ('generator = "maze"\nsieze = [9, 9]', "unknown key 'sieze'; did you mean 'size'?"),
        ('generater = "maze"', "did you mean 'generator'?"),
        ('generator = "maze.tre"', "did you mean 'maze.tree'?"),
        ('generator = "maze"\nrequire.path_lenght = 9', "did you mean 'path_length'?"),
        ('generator = "maze"\nrequire.loops.mni = 9', "require.loops: unknown key 'mni'"),
        ('generator = "maze"\noptions.strat = [1, 1]', "did you mean 'start'?"),
        ('generator = "maze"\noptions.start = [0, 1]', "not inside the outer wall"),
        ('generator = "maze"\nsearch.bugdet = 1', "did you mean 'budget'?"),
        ('generator = "maze"\ncount = "two"', "count: expected a whole number, got text"),
        ('generator = "maze"\nsize = [4, 9]', "from 5x5"),
        ('generator = "maze"\nrequire.loops = { min = 5, max = 2 }', "min (5) is above max (2)"),
        ('generator = "maze"\nobjectives.loops = "most"', 'expected "max", "min"'),
        ('generator = "maze"\noutput.formats = ["pgn"]', "did you mean 'png'?"),
        ('generator = "maze"\nplugins = ["gone.py"]', "gone.py: cannot read it"),
        ("generator = maze", "line 1"),
    ],
)
def test_a_mistake_in_a_recipe_gets_one_line(recipe, cause, cli, tmp_path):
    (tmp_path / "r.toml").write_text(recipe)
    result = cli("generate", "r.toml")
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert line.startswith("error: r.toml: ") and cause in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone.toml"], "gone.toml: cannot read it"),
        (["maz"], "did you mean 'maze'?"),
        (["maze", "--size", "big"], "WIDTHxHEIGHT"),
        (["maze", "--front"], "two or more objectives"),
        (["maze", "-o", "file/out"], "cannot write to this folder"),
    ],
)
def test_a_mistake_in_the_arguments_gets_one_line(arguments, cause, cli, tmp_path):
    (tmp_path / "file").touch()
    result = cli("generate", *arguments, "--seed", 1)
    [line] = result.stderr.splitlines()
    assert result.exit_code == 2
    assert cause in line


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_leaves_no_partial_file(workers, tmp_path):
    arguments = ["generate", "maze", "--count", "5000", "--workers", str(workers), "-o", tmp_path]
    process = subprocess.Popen(
        [sys.executable, "-m", "pcg", *arguments],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=heed_interrupts,
    )
    while not (tmp_path / "maze-002.png").exists() and process.poll() is None:
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in errors
    for path in tmp_path.iterdir():
        if path.suffix == ".png":
            Image.open(path).load()
        elif path.name not in (".pcg-manifest.json", ".pcg-lock"):
            confirm(path)


@pytest.mark.parametrize("kind", [kind.name for kind in Registry().kinds()])
def test_the_recipe_from_init_runs_and_so_does_its_style_when_uncommented(kind, cli, tmp_path):
    text = cli("init", kind).stdout
    head, mark, rest = text.partition("# [objectives]\n")
    style, gap, tail = rest.partition("\n\n")
    lines = [line[2:] for line in style.splitlines() if line.split()[2:3] == ["="]]
    for recipe in (text, head + mark[2:] + "\n".join(lines) + gap + tail):
        (tmp_path / "r.toml").write_text(recipe)
        result = cli("generate", "r.toml", "--count", 1, "--budget", 5000)
        assert result.exit_code == 0, result.stderr


def test_a_name_too_long_for_a_file_is_an_unknown_generator(cli):
    assert "unknown generator" in cli("generate", "x" * 5000).stderr


def test_a_level_too_wide_to_show_says_so(cli):
    assert (
        "too large to show in 240 columns" in cli("generate", "maze.seed", "--size", "241x9").stdout
    )
    assert "too large" not in cli("generate", "maze.seed", "--size", "239x9").stdout


def test_init_writes_ascii_whatever_the_code_page():
    done = pcg_process("init", "dungeon", env={"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert done.stdout.isascii()
    assert "Walkable tiles / all tiles" in done.stdout


def test_a_level_that_a_format_refuses_fails_alone(cli, tmp_path):
    (tmp_path / "fussy.py").write_text(
        "import pcg\n"
        "class Fussy(pcg.Format):\n"
        "    name, suffix, writes = 'fussy', '.fussy', ('maze',)\n"
        "    def write(self, level, stem):\n"
        "        if stem.endswith('1'):\n"
        "            raise pcg.GenerationError('it is too odd')\n"
        "        return b''\n"
    )
    (tmp_path / "r.toml").write_text('generator = "maze.seed"\nplugins = ["fussy.py"]\ncount = 3')
    result = cli("generate", "r.toml", "--format", "json,fussy", "-o", "out")
    assert result.exit_code == 1 and "level 1: it is too odd" in result.stderr
    assert names(tmp_path / "out") == ["r-000.fussy", "r-000.json", "r-002.fussy", "r-002.json"]
