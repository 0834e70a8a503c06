"""Workers are fresh interpreters, as on Windows and macOS, and give what one process gives."""

import json
import subprocess
import sys
import textwrap

import pytest

from support.outside import ROOT, pcg_process

HEAD = """\
import builtins, json, multiprocessing, os, pcg
from loky.backend.context import set_start_method

print("the script runs")
builtins.only_the_parent_has_this = True

class Retry(pcg.Search):
    name = "retry"
    def run(self, task):
        while True:
            task.populate(4)
"""
BODY = """\
multiprocessing.set_start_method("spawn")
{loky}
weight = 3
metrics = {{
    "thrice": lambda level: weight * level.genes[0],
    "from_file": {{"python": "mine.py:doubled"}},
    "inherited": lambda level: hasattr(builtins, "only_the_parent_has_this"),
}}
runs = [
    pcg.generate(
        "vector.digits", seed=1, count=4, workers=workers, plugins=[Retry, {toy!r}],
        metrics=metrics, require={{"thrice": 6}}, search={{"algorithm": "retry"}},
    )
    for workers in (1, 2)
]
print(json.dumps([[[level.genes, level.metrics] for level in run] for run in runs]))
"""
METRICS = """\
import os, subprocess, sys
from helpers import TWO

print("loading")

def doubled(level):
    return TWO * level.genes[0]

def noisy(level):
    print("from Python")
    os.write(1, b"from C")
    subprocess.run([sys.executable, "-S", "-c", "print('from a child')"])
    return 1
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(METRICS)
    (tmp_path / "helpers.py").write_text("TWO = 2")
    return tmp_path


@pytest.mark.parametrize("guarded", [False, True])
def test_a_script_with_plug_ins_and_lambdas(folder, guarded):
    # With a guard, it also works where loky is told to use the standard library's own spawn.
    loky = 'set_start_method("spawn")' if guarded else ""
    body = BODY.format(loky=loky, toy=str(ROOT / "tests/support/toy.py"))
    if guarded:
        body = f'if __name__ == "__main__":\n{textwrap.indent(body, "    ")}'
    (folder / "game.py").write_text(HEAD + body)
    done = subprocess.run([sys.executable, "game.py"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert guarded or done.stdout.count("the script runs") == 1
    alone, spread = json.loads(done.stdout.splitlines()[-1])
    assert [metrics.pop("inherited") for _, metrics in alone] == [1] * 4
    # A forked worker would have the parent's state. One that runs the script's head sets it too.
    assert [metrics.pop("inherited") for _, metrics in spread] == [guarded] * 4
    assert alone == spread
    assert all((genes[0], m["thrice"], m["from_file"]) == (2, 6, 4) for genes, m in spread)


@pytest.mark.parametrize("workers", [1, 2])
def test_nothing_that_a_metric_prints_spoils_the_json(folder, workers):
    (folder / "r.toml").write_text('generator = "maze.seed"\nmetrics.n.python = "mine.py:noisy"')
    command = "generate", "r.toml", "--count", 2, "--format", "json", "--workers", workers
    done = pcg_process(*command, "--json", cwd=folder)
    assert [level["metrics"]["n"] for level in json.loads(done.stdout)["levels"]] == [1, 1]
    assert all(f"from {where}" in done.stderr for where in ("Python", "C", "a child"))
