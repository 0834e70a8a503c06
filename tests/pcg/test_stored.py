"""What an earlier release stored still opens. What a later one stored is refused, and unharmed."""

import contextlib
import json
from types import SimpleNamespace

import pytest

import pcg
from pcg.engine.attempt import Attempt
from pcg.verbs.build.project import build
from pcg.verbs.compare.store import Store
from support.builds import contents
from support.stored import as_written, execute
from support.studio import InProcess


@pytest.fixture
def old(tmp_path, monkeypatch):
    """The files of 0.1.0, as a later release finds them."""
    for module in (
        "verbs.build.status",
        "verbs.build.targets",
        "verbs.build.update",
        "verbs.studio.project",
    ):
        monkeypatch.setattr(f"pcg.{module}.__version__", "99")
    monkeypatch.setattr("pcg.verbs.compare.keys.__version__", "99")
    monkeypatch.chdir(folder := as_written("0.1.0", tmp_path))
    return folder


def test_a_build_keeps_its_levels_and_its_edit(old, monkeypatch):
    before = contents(old / "built")
    monkeypatch.delattr(Attempt, "run")
    for check in (True, False):
        [report] = build([old / "hedges.toml"], old / "built", check=check).recipes
        assert report.ok
    assert report.kept == {"hedges-000": "made by pcg 0.1.0", "hedges-001": "edited by hand"}
    changed = {name for name, _ in contents(old / "built").items() ^ before.items()}
    assert changed == {".pcg-manifest.json"}


def test_a_dungeon_whose_text_was_edited_lives_on_in_its_level_file(old, monkeypatch):
    before = contents(old / "crypt")
    monkeypatch.delattr(Attempt, "run")
    for check in (True, False, True):
        [report] = build([old / "crypt.toml"], old / "crypt", check=check).recipes
        assert report.ok and report.kept == {"crypt-000": "edited by hand"}
    changed = {name for name, _ in contents(old / "crypt").items() ^ before.items()}
    assert changed == {".pcg-manifest.json"}
    file = old / "crypt/crypt-000.json"
    file.write_text(file.read_text().replace('"treasure"', '"potion"', 1))
    assert build([old / "crypt.toml"], old / "crypt").recipes[0].written == ["crypt-000"]
    assert pcg.load(old / "crypt/crypt-000.txt") == pcg.load(file)


@pytest.mark.parametrize("suffix", ["json", "tmx", "ldtk", "csv"])
@pytest.mark.parametrize("name", ["drawn", "stamped"])
def test_a_games_own_portals_gates_and_switches_stay_inert(old, name, suffix):
    """In `drawn` they lack a mechanism's properties. `stamped` says that 0.1.0 wrote it."""
    stored = json.loads((old / f"own-objects/{name}.json").read_text())["entities"]
    level = pcg.load(old / f"own-objects/{name}.{suffix}")
    level.save(old / f"own-objects/again.{suffix}")
    level.save(old / "anew.tmj")
    for one in (level, pcg.load(old / f"own-objects/again.{suffix}"), pcg.load(old / "anew.tmj")):
        entities = one.kind.to_json(one)["entities"]
        assert [{k: v for k, v in e.items() if k != "inert"} for e in entities] == stored
        report = pcg.check(one)
        assert report.ok and report.metrics["path_length"] == 8


def test_a_map_keeps_the_games_own_object_on_a_wall(old):
    file = old / "own-objects/stamped.tmx"
    file.write_text(file.read_text().replace('"switch"', '"lamp"'))
    assert [lamp.at for lamp in pcg.load(file).find("lamp")] == [(5, 0)]


def test_a_maze_may_have_such_objects_and_a_recipe_may_name_its_own_so(old):
    assert len(pcg.load(old / "own-objects/maze.json").entities) == 6
    names = ("portal", "gate", "gates", "secrets")
    recipe = {"generator": "dungeon", "size": [24, 20], "require": dict.fromkeys(names, 1)}
    [level] = pcg.generate(recipe | {"entities": {name: {"role": "inert"} for name in names}})
    assert sorted(e.properties["name"] for e in level.find("inert")) == sorted(names)


def test_an_experiment_store_is_added_to(old):
    runs = execute(old / "results/runs.sqlite", "SELECT arm, seed FROM runs")
    assert pcg.compare("trial.toml", "results", workers=1).computed == len(runs) == 2
    with contextlib.closing(Store(old / "results")) as store:
        for key, seed in runs:
            arm = SimpleNamespace(key=key, seed=int)
            level = json.loads(store.level(arm, seed))
            assert store.record(arm, seed).metrics["path_length"] == len(level["solution"])


def test_a_studio_shows_its_work_and_breeds_from_its_taste(old):
    with InProcess("hedges.toml", old / "studio.db") as studio:
        [liked] = studio.get("favourites")
        assert (liked["picked"], liked["rating"]) == (True, 5)
        assert liked["play_metrics"]["play_time"] == 12.5
        assert studio.content(liked)["tiles"][1:3] == ["#.......#", "#.#.#####"]
        assert liked in studio.get("generations/1")["levels"]
        child = studio.generation(parent=1, budget=50)
        assert studio.get(f"generations/{child['id']}/taste")["choices"] == 1


def test_a_taste_gives_the_score_that_it_gave(old):
    [[file]] = execute(old / "studio.db", "SELECT file FROM levels WHERE favourite")
    (old / "liked.json").write_text(file)
    recipe = {"generator": "maze", "metrics": {"taste": {"model": "taste.json"}}}
    assert pcg.check("liked.json", recipe).metrics["taste"] == pytest.approx(-0.932114)


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("built/.pcg-manifest.json", "build hedges.toml -o built --force"),
        ("results/runs.sqlite", "compare trial.toml -o results --force"),
        ("studio.db", "studio --db studio.db --port 0 --no-browser"),
        ("taste.json", "generate liked.toml"),
    ],
)
def test_a_later_version_is_refused_and_left_alone(cli, old, file, command):
    path = old / file
    (old / "liked.toml").write_text('generator = "maze"\nmetrics.taste.model = "taste.json"')
    if path.suffix == ".json":
        path.write_text(json.dumps({"format": "pcg-model", "version": 2, "made": "otherwise"}))
    else:
        execute(path, "PRAGMA user_version = 2")
    before, result = path.read_bytes(), cli(*command.split())
    assert result.exit_code == 2 and path.read_bytes() == before
    assert path.name in result.stderr and "version 2, not 1; upgrade pcg" in result.stderr
