import doctest
import json
import re
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import pcg
from pcg.core.registry import Registry
from pcg.fitness import interactive
from pcg.fitness.interactive import Model, Preference, Round, breed
from support import judges
from support.mazes import confirm
from support.outside import ROOT

SMALL = {"generator": "maze", "size": (21, 21), "seed": 1}


def most(name):
    return lambda levels: max(levels, key=lambda level: level.metrics[name])


def test_the_example():
    assert doctest.testmod(interactive) == (0, 3)


@pytest.mark.parametrize("seeds", [6, pytest.param(100, marks=pytest.mark.slow)])
def test_five_rounds_of_the_model_beat_twenty_of_plain_breeding_for_simulated_judges(seeds):
    yardstick = judges.yardstick(judges.MAZE, judges.MINDED)
    figures = np.array([judges.race(judges.MAZE, yardstick, seed) for seed in range(seeds)])
    first, model, *plain = figures.mean(axis=0)
    wins = (figures[:, 1:2] >= figures[:, 2:]).mean(axis=0)
    print(
        f"first {first:.2f}, model {model:.2f}, plain {np.round(plain, 2)}, level or ahead {wins}"
    )
    assert first < min(plain) and max(plain) < model
    assert wins.min() >= 0.5


def test_every_level_shown_meets_the_recipe_and_none_is_shown_twice(tmp_path):
    def judge(levels):
        assert len({(level.tiles, level.start, level.exit) for level in levels}) == len(levels) == 9
        for level in levels:
            level.save(tmp_path / "shown.json")
            confirm(tmp_path / "shown.json")
            assert len(level.solution) == 90 and level.metrics["dead_ends"] <= 12
        return {0, 4}

    bred = breed(SMALL, judge, rounds=3, require=["path_length=90", "dead_ends<=12"])
    assert bred.gallery[0] == bred.picks[0]


@pytest.mark.parametrize(
    "recipe",
    [kind.name for kind in Registry().kinds()] + [ROOT / "samples/recipes/melody.toml"],
    ids=lambda recipe: getattr(recipe, "stem", recipe),
)
def test_every_kind_can_be_bred(recipe):
    bred = breed(recipe, lambda levels: levels[1:3], rounds=2, gallery=5, budget=100, seed=1)
    assert len(bred.gallery) == 5
    assert all(pcg.check(level, recipe).ok for level in bred.gallery)


def test_the_same_seed_and_judge_give_the_same_levels():
    first, second = (breed(SMALL, most("turns"), rounds=2, budget=500) for _ in range(2))
    assert first.gallery == second.gallery


@pytest.mark.parametrize(
    "verdict",
    [lambda _: 2, lambda _: {2}, lambda ls: ls[2], lambda ls: [ls[2]], lambda _: np.eye(9)[2]],
)
def test_each_form_of_verdict_names_the_same_pick(verdict):
    bred = breed(SMALL, verdict, rounds=1, budget=100)
    assert bred.picks == [bred.gallery[2]]


@pytest.mark.parametrize("verdict", [9, -1, "2", [1, 2], [float("nan")] * 9])
def test_a_verdict_that_means_nothing_is_named(verdict):
    with pytest.raises(pcg.PluginError, match="the judge returned"):
        breed(SMALL, lambda _: verdict, budget=100)


def test_a_gallery_of_one_level_can_be_scored():
    sketch = ["#####", "#S.?#", "###.#", "###E#", "#####"]
    recipe = {"generator": "maze.direct", "size": (5, 5), "options": {"sketch": sketch}}
    assert len(breed(recipe, lambda _: [1.0], rounds=2, budget=100).gallery) == 1


def test_a_recipe_out_of_reach_is_explained():
    with pytest.raises(pcg.GenerationError, match=r"turns>=260 \(closest"):
        breed(SMALL, most("turns"), require="turns>=260", search={"budget": 200}, budget=200)


@pytest.mark.parametrize(
    ("liking", "words"),
    [
        (lambda m: m["b"], "higher b"),
        (lambda m: -m["b"], "lower b"),
        (lambda m: -abs(m["b"] - 50), r"b around (4[5-9]|5[0-5])"),
    ],
)
def test_it_says_what_is_liked_despite_slips(liking, words):
    rng, rounds = np.random.default_rng(1), []
    for number in range(15):
        shown = [
            dict(zip("abcde", rng.integers(0, 100, 5).tolist(), strict=True)) for _ in range(9)
        ]
        pick = (min if number % 5 == 0 else max)(shown, key=liking)
        rounds.append(Round(shown, [float(metrics is pick) for metrics in shown]))
    assert re.fullmatch(f"You seem to like {words}.", Preference(rounds, "abcde").describe())


def test_with_no_picks_it_claims_nothing():
    preference = breed(SMALL, lambda _: None, budget=100).preference
    assert preference.describe() == "No clear taste yet."
    with pytest.raises(pcg.InputError, match="no taste to save"):
        preference.model()


def test_a_saved_taste_steers_generate_and_compare(cli, tmp_path):
    breed(SMALL, most("dead_ends")).preference.save("taste.json")
    recipe = 'generator = "maze"\nsize = [21, 21]\n[metrics]\ntaste = { model = "taste.json" }\n'
    (tmp_path / "r.toml").write_text(recipe)
    found = {}
    for goal in ("maximize", "minimize"):
        assert (
            cli("generate", "r.toml", f"--{goal}", "taste", "--seed", 1, "-o", goal).exit_code == 0
        )
        found[goal] = pcg.load(f"{goal}/r-000.json").metrics
    assert found["maximize"]["dead_ends"] > 2 * found["minimize"]["dead_ends"]
    assert found["maximize"]["taste"] == pytest.approx(Model.load("taste.json")(found["maximize"]))

    (tmp_path / "e.toml").write_text(
        'recipe = "r.toml"\nruns = 2\nseed = 1\nmeasure = ["taste"]\n'
        '[vary.objectives]\nliked = { taste = "max" }\n[vary.search]\nes = { budget = 200 }\n'
    )
    assert cli("compare", "e.toml", "-o", "out", "--workers", 1).exit_code == 0
    assert (tmp_path / "out/runs.csv").read_text().count(",ok,") == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "pcg-level"}, "not a saved model"),
        ({"curves": {"turns": [[2, 0], [1, 1]]}}, "curves.turns: put its points in rising order"),
        ({"curves": {"turns": [[1, 0], [2, float("nan")]]}}, "m.json: it is not valid JSON"),
        ({"curves": {"rooms": [[1, 0], [2, 1]]}}, "unknown metric 'rooms'"),
    ],
)
def test_a_bad_model_file_is_named(change, cause, tmp_path):
    good = json.loads(Model({"turns": [(1, 0), (2, 1)]}).text())
    (tmp_path / "m.json").write_text(json.dumps(good | change))
    with pytest.raises(pcg.InputError, match=cause):
        pcg.generate("maze", metrics={"taste": {"model": tmp_path / "m.json"}})


def test_a_kind_with_no_metrics_is_bred_by_eye_alone():
    @dataclass(eq=False, kw_only=True)
    class Swatch(pcg.Level):
        rgb: list[int]

    class Colour(pcg.Kind):
        name, level_type = "colour", Swatch

    class Channels(pcg.Generator):
        name, genome = "colour.channels", pcg.Integers(0, 255, 3)

        def build(self, genome):
            return Swatch(kind=self.kind, rgb=genome.tolist())

    def reddest(swatches):
        return max(swatches, key=lambda s: s.rgb[0] - s.rgb[1] - s.rgb[2])

    red, green, blue = breed(Channels, reddest, plugins=[Colour], rounds=25, seed=1).best.rgb
    assert red > 220 and green < 35 and blue < 35


def test_a_run_that_nobody_steers_does_not_load_the_interactive_code():
    code = "import pcg, sys; pcg.generate('maze'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "pcg.fitness" in loaded
    assert "interactive" not in loaded
