"""Damaged experiments and stores, and those past a limit, get one line each."""

import shutil

import pytest

import pcg
from pcg.verbs.compare.design import Design
from support.damage import blame, damaged
from support.experiments import levels_of, rows_of, write_experiment
from support.outside import refusal
from support.stored import TIMES, in_database

pytestmark = pytest.mark.usefixtures("no_figures")

SMALL = 'runs = 2\n[recipe]\ngenerator = "maze"\nsize = [9, 9]\n'
EVERY_KEY = """
question = "Which?"
runs = 2
seed = 1
measure = ["dead_ends", "corners"]
files = ["../shared/factor.txt"]
recipe = { generator = "maze", metrics.corners.python = "../shared/mine.py:corners" }

[vary]
size = [[9, 9]]
search.budget = [20, 30]
require.path_length = [{ min = 4 }]
objectives.both = { turns = "max", dead_ends = "min" }
recipe.other = { seed = 2, options = { perfect = true } }
"""


def test_no_experiment_gives_a_traceback(tmp_path):
    path, finished = write_experiment(tmp_path), 0
    for seed, data in damaged(EVERY_KEY.encode(), "toml", 100 * TIMES):
        path.write_bytes(data)
        with blame(seed, data, pcg.PcgError):
            design = Design(path)
            if design.runs * sum(arm.setup.budget for arm in design.arms) < 1_000:
                finished += bool(pcg.compare(path, tmp_path / "out", workers=1).finding)
    assert finished


def test_a_damaged_store_is_refused_or_gives_the_same_results(tmp_path):
    path = write_experiment(tmp_path, SMALL + "search.budget = 20")
    pcg.compare(path, good := tmp_path / "good", workers=1)
    redone = 0
    for seed in range(25 * TIMES):
        out = shutil.copytree(good, tmp_path / str(seed))
        with blame(seed, in_database(out / "runs.sqlite", seed)):
            redone += pcg.compare(path, out, workers=1).computed
            assert (rows_of(out), levels_of(out)) == (rows_of(good), levels_of(good))
    assert redone


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL + f"[vary]\nseed = {list(range(200_000))}", "limit of 128 arms"),
        (SMALL + "[vary]\n" + "".join(f"a{n} = [1, 2]\n" for n in range(50_000)), "over 32 axes"),
        (SMALL.replace("2", "600_000") + "[vary]\nseed = [1, 2]", "1,000,000 runs"),
        (f"measure = {['turns'] * 33}\n" + SMALL, "length <= 32"),
        (f"question = '{'?' * 501}'\n" + SMALL, "length <= 500"),
        (SMALL + f"[vary.seed]\n{'a' * 101} = 1", "1 to 100"),
        (SMALL + f"[vary]\nseed = {'[' * 40}{']' * 40}", "nested"),
        (SMALL + "#" * 2**22, "4 MiB"),
    ],
    ids=["arms", "axes", "runs", "metrics", "question", "name", "nesting", "file"],
)
def test_past_a_limit_it_refuses_at_once(tmp_path, text, message):
    assert message in refusal("compare", write_experiment(tmp_path, text), "-o", tmp_path / "out")
