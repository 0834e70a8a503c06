"""Same recipe, seed and version: same bytes.

After a change that is meant to alter levels: PCG_UPDATE_GOLDEN=1 pytest tests/test_same_bytes.py
"""

import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pcg
from pcg.core.registry import Registry
from support.outside import pcg_process

GOLDEN = Path(__file__).with_name("golden.json")
KINDS = [kind.name for kind in Registry().kinds()]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fingerprint(generator, search=None):
    [level] = pcg.generate(generator, seed=2027, search={"algorithm": search})
    content = json.dumps([level.kind.to_json(level), level.metrics], sort_keys=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def test_the_golden_catalogue():
    found = {generator.name: fingerprint(generator.name) for generator in Registry().generators()}
    found |= {f"maze {name}": fingerprint("maze", name) for name in ("ga", "nsga2", "random")}
    if os.environ.get("PCG_UPDATE_GOLDEN"):
        GOLDEN.write_text(json.dumps(found, indent=2, sort_keys=True) + "\n")
    assert found == json.loads(GOLDEN.read_text())


@pytest.mark.parametrize("kind", KINDS)
def test_workers_hash_seed_folder_and_cpu_change_nothing(kind, cli, tmp_path):
    command = "generate", kind, "--seed", 9, "--count", 3
    assert cli(*command, "--workers", 1, "-o", "here").exit_code == 0
    others = {
        "two workers": (2, {"PYTHONHASHSEED": "123"}),
        "any cpu": (1, {"NUMBA_CPU_NAME": "generic", "PYTHONHASHSEED": "7"}),
    }
    for folder, (workers, env) in others.items():
        done = pcg_process(*command, "--workers", workers, "-o", tmp_path / folder, env=env)
        assert done.returncode == 0, done.stderr
        assert files(tmp_path / folder) == files(tmp_path / "here")


@pytest.mark.parametrize("kind", KINDS)
def test_two_threads_at_once(kind):
    def run(seed):
        return [
            (level, level.metrics) for level in pcg.generate(kind, seed=seed, count=2, workers=1)
        ]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(run, [1, 2, 1, 2])) == [run(1), run(2)] * 2


def test_a_level_does_not_depend_on_the_count(cli, tmp_path):
    for count in (4, 9):
        cli("generate", "maze", "--seed", 3, "--count", count, "-o", count)
    for name in ("maze-003.json", "maze-003.png"):
        assert files(tmp_path / "4")[name] == files(tmp_path / "9")[name]


def test_a_level_is_made_again_from_its_provenance():
    level = pcg.generate("maze", count=3, require="path_length=100")[2]
    assert pcg.generate(level.provenance["recipe"], count=3)[level.provenance["index"]] == level


def test_no_absolute_path_is_recorded(tmp_path):
    (tmp_path / "m.py").write_text("def one(level): return 1")
    [level] = pcg.generate("maze.seed", metrics={"one": {"python": f"{tmp_path}/m.py:one"}})
    assert level.provenance["recipe"]["metrics"] == {"one": {"python": "m.py:one"}}
