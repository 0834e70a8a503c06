"""The commands know no kind by name: each works on kinds that came after it."""

import csv
import io

import pytest
from PIL import Image

from support import outside
from support.studio import Studio

PLUGINS = outside.ROOT / "samples/plugins"
KINDS = {
    "strategy": ("", "fairness"),
    "terrain": ("size = [65, 65]", "slope"),
    "structure": (f"plugins = ['{PLUGINS}/structures.py']", "blocks"),
    "weapon": (f"plugins = ['{PLUGINS}/weapons.py']", "spread"),
    "flower": (f"plugins = ['{PLUGINS}/flowers.py']", "pattern"),
    "plant": (f"plugins = ['{PLUGINS}/plants.py']", "fit"),
}


@pytest.fixture(params=KINDS)
def metric(request, tmp_path):
    """Writes own.toml, which maximises the metric."""
    keys, metric = KINDS[request.param]
    (tmp_path / "own.toml").write_text(
        f"generator = '{request.param}'\nseed = 1\ncount = 2\n{keys}\n"
        f"objectives = {{ {metric} = 'max' }}\nsearch = {{ budget = 150 }}\n"
    )
    return metric


def test_build_writes_what_generate_does_and_then_is_up_to_date(metric, cli, tmp_path):
    assert cli("generate", "own.toml", "--workers", 1, "-o", "made").exit_code == 0
    assert cli("build", "own.toml", "-o", "built", "--check").exit_code == 1
    elsewhere = {"cwd": tmp_path, "env": {"PYTHONHASHSEED": "123"}}
    done = outside.pcg_process("build", "own.toml", "--workers", 2, "-o", "built", **elsewhere)
    assert done.returncode == 0, done.stderr
    assert cli("build", "own.toml", "-o", "built", "--check").exit_code == 0
    for name in ("own-001.json", "own-001.png"):
        [built] = (tmp_path / "built").rglob(name)
        assert built.read_bytes() == (tmp_path / "made" / name).read_bytes()


def test_compare_measures_every_run(metric, cli, tmp_path):
    (tmp_path / "trial.toml").write_text(
        f"recipe = 'own.toml'\nruns = 2\nseed = 1\nmeasure = ['{metric}']\n[vary.search]\n"
        "es = { algorithm = 'es', budget = 100 }\nrandom = { algorithm = 'random', budget = 100 }\n"
    )
    assert cli("compare", "trial.toml", "--workers", 1, "-o", "out").exit_code == 0
    runs = list(csv.DictReader((tmp_path / "out/runs.csv").read_text().splitlines()))
    assert [(run["status"], float(run[metric]) > 0) for run in runs] == [("ok", True)] * 4


def test_the_studio_shows_picks_and_breeds(metric, tmp_path):
    with Studio(tmp_path, "own.toml") as studio:
        first = studio.generation()
        pick = first["levels"][1]
        studio.mark(pick, picked=True)
        second = studio.generation(parent=first["id"])
        assert len(second["levels"]) > 4
        assert studio.content(second["levels"][0]) == studio.content(pick)
        picture = studio.http.get(f"levels/{pick['id']}/picture").content
        assert len(Image.open(io.BytesIO(picture)).getcolors(2**24)) > 10
