"""What is run, what is stored, and what is done again."""

import json

import pytest

import pcg
from pcg.verbs.compare.design import Design
from pcg.verbs.compare.running import Experiment, ExperimentError
from support.experiments import EXPERIMENT, PLUGIN, levels_of, rows_of, write_experiment

pytestmark = pytest.mark.usefixtures("no_figures")

MAZE = {"generator": "maze", "size": [11, 11], "search": {"budget": 100}}


def test_every_combination_runs_on_the_same_seeds_and_is_measured_by_all(experiment, tmp_path):
    results = pcg.compare(experiment, tmp_path / "out")
    header = (tmp_path / "out/runs.csv").read_text().splitlines()[0]
    assert header == (
        "search,objectives,run,seed,status,evaluations,seconds,path_length,dead_ends,corners"
    )
    rows = results.runs
    arms = [(s, o) for s in ("es", "ga") for o in ("long", "bushy")]
    assert [(row["search"], row["objectives"]) for row in rows[::4]] == arms
    assert [row["seed"] for row in rows] == [row["seed"] for row in rows[:4]] * 4
    assert {(row["status"], row["evaluations"]) for row in rows} == {("ok", 300)}
    for row in rows:
        file = tmp_path / f"out/levels/{row['search']}-{row['objectives']}-{row['run']:03}.json"
        report = pcg.check(pcg.load(file))
        assert report.ok
        assert report.metrics["path_length"] == row["path_length"]
        assert 2 * report.metrics["turns"] == row["corners"]


def test_a_rows_seed_gives_its_level_again(experiment, tmp_path):
    row = pcg.compare(experiment, tmp_path / "out").runs[-1]
    search = {"algorithm": "ga", "budget": 300}
    wish = {"size": (15, 15), "objectives": {"dead_ends": "max"}, "search": search}
    stored = pcg.load(tmp_path / "out/levels/ga-bushy-003.json")
    assert pcg.generate("maze", seed=row["seed"], **wish) == [stored]


def test_only_new_work_is_done(experiment, tmp_path):
    out = tmp_path / "out"
    assert pcg.compare(experiment, out).computed == 16
    assert pcg.compare(experiment, out).computed == 0
    assert pcg.compare(experiment, out, runs=5).computed == 4
    assert pcg.compare(experiment, out, runs=5, measure=["loops", "corners"]).computed == 0
    text = EXPERIMENT.replace("long =", "lengthy =") + 'twisty = { turns = "max" }\n'
    assert pcg.compare(write_experiment(tmp_path, text), out).computed == 8
    pcg.compare(experiment, tmp_path / "fresh")
    assert rows_of(out) == rows_of(tmp_path / "fresh")
    assert levels_of(out) == levels_of(tmp_path / "fresh")


@pytest.mark.parametrize("change", ["recipe", "plug-in", "data", "version"])
def test_old_results_are_never_mixed_in(experiment, tmp_path, monkeypatch, change):
    pcg.compare(experiment, tmp_path / "out", runs=1)
    if change == "version":
        monkeypatch.setattr("pcg.verbs.compare.keys.__version__", "99")
    else:
        file, text = {
            "recipe": (experiment, EXPERIMENT.replace("[15, 15]", "[15, 17]")),
            "plug-in": (tmp_path / "shared/mine.py", PLUGIN.replace("turns", "loops")),
            "data": (tmp_path / "shared/factor.txt", "3"),
        }[change]
        file.write_text(text)
    assert pcg.compare(experiment, tmp_path / "out", runs=1).computed == 4


def test_an_edit_during_an_experiment_stops_it_before_it_is_mixed_in(experiment, tmp_path):
    def edit():
        (tmp_path / "shared/mine.py").write_text(PLUGIN.replace("turns", "loops"))

    with (
        Experiment(Design(experiment), tmp_path / "out") as underway,
        pytest.raises(pcg.InputError, match=r"mine\.py was changed"),
    ):
        underway.run(1, None, advance=edit)
    assert pcg.compare(write_experiment(tmp_path), tmp_path / "out").computed == 15


def test_a_python_function_is_known_by_its_code(tmp_path):
    def measured(function):
        recipe = MAZE | {"metrics": {"mine": function}}
        results = pcg.compare(recipe=recipe, runs=2, measure=["mine"], output=tmp_path)
        return results.computed, [row["mine"] for row in results.runs]

    one, two = (lambda level: 1), (lambda level: 2)
    assert [measured(one), measured(one), measured(two)] == [(2, [1, 1]), (0, [1, 1]), (2, [2, 2])]


def test_a_metric_that_raises_fails_its_own_runs_and_they_are_retried(cli, tmp_path):
    experiment = write_experiment(tmp_path, EXPERIMENT + 'bad = { fragile = "max" }\n')
    for already in (0, 16):
        result = cli("compare", experiment, "-o", "out")
        assert result.exit_code == 2
        assert f"24 runs ({already} from before)" in result.stdout
        assert (
            "arm es, bad, 4 runs: metric 'fragile': raised RuntimeError: no good" in result.stderr
        )
    statuses = {(row["objectives"], row["status"]) for row in rows_of(tmp_path / "out")}
    assert statuses == {("long", "ok"), ("bushy", "ok"), ("bad", "error")}
    with pytest.raises(ExperimentError) as caught:
        pcg.compare(experiment, "out")
    assert len(caught.value.results.runs) == 24


def test_infeasible_runs_stay_count_and_are_not_retried(tmp_path):
    recipe = MAZE | {"size": [21, 21], "objectives": {"dead_ends": "max"}}
    vary = {"require": {"easy": {"path_length": {"min": 9}}, "hard": {"turns": {"min": 150}}}}
    results = pcg.compare({"recipe": recipe, "runs": 8, "vary": vary}, tmp_path)
    assert [(row["status"], row["dead_ends"]) for row in results.runs[8:]] == [
        ("infeasible", None)
    ] * 8
    assert "“easy” succeeds most often: 8 of 8 runs, against 0 of 8 runs for “hard”." in (
        results.finding
    )
    assert pcg.compare({"recipe": recipe, "runs": 8, "vary": vary}, tmp_path).computed == 0


def test_arms_without_a_budget_get_the_same_one(tmp_path):
    recipe = {"generator": "maze", "size": [11, 11], "objectives": {"turns": "max"}}
    vary = {"search": {"stated": {"budget": 70}, "unstated": {"algorithm": "ga"}}}
    results = pcg.compare(recipe=recipe, runs=1, vary=vary, output=tmp_path)
    assert [row["evaluations"] for row in results.runs] == [70, 70]


def test_axes_as_lists_of_seeds_and_of_several_keys(tmp_path):
    several = {"a": {"generator": "maze.direct", "objectives": {}}, "b": {"generator": "maze.seed"}}
    vary = {"size": [[9, 9], [9, 11]], "seed": [1, 2], "recipe": several}
    rows = pcg.compare(recipe=MAZE, runs=2, vary=vary, output=tmp_path).runs
    assert list(rows[-1].items())[:3] == [("size", "9x11"), ("vary.seed", "2"), ("recipe", "b")]
    assert len({row["seed"] for row in rows}) == 4
    level = json.loads((tmp_path / "levels/9x11-2-b-001.json").read_text())
    assert (level["height"], level["provenance"]["recipe"]["generator"]) == (11, "maze.seed")


def test_two_axes_may_set_different_keys_of_one_table():
    vary = {"search": {"ga": {"algorithm": "ga"}}, "recipe": {"brief": {"search": {"budget": 70}}}}
    [arm] = Design(recipe=MAZE, vary=vary).arms
    assert (arm.setup.search.name, arm.setup.budget) == ("ga", 70)


@pytest.mark.parametrize(
    "axis",
    [
        "[vary]\nsearch.budget = [100, 1000]",
        '[vary]\n"search.budget" = [100, 1000]',
        "[vary.search]\nbudget = [100, 1000]",
    ],
)
def test_a_key_inside_a_table_is_an_axis(tmp_path, axis):
    text = 'runs = 1\nrecipe = { generator = "maze", size = [9, 9], objectives.turns = "max" }\n'
    results = pcg.compare(write_experiment(tmp_path, text + axis), tmp_path / "out")
    spent = [(row["search.budget"], row["evaluations"]) for row in results.runs]
    assert spent == [("100", 100), ("1000", 1000)]
    assert [arm.name for arm in results.design.arms] == ["budget 100", "budget 1000"]
    assert "different budgets" not in results.report.read_text("utf-8")


def test_an_algorithms_options_hold_whichever_axis_comes_first():
    vary = {"search": {"population": [6], "algorithm": ["ga"]}, "require": {"turns": [{"min": 3}]}}
    [arm] = Design(recipe=MAZE | {"search": {"algorithm": "es"}}, vary=vary).arms
    assert (arm.name, arm.setup.search.options.population) == ("population 6, ga, turns min=3", 6)
    assert arm.setup.brief.require["turns"].low == 3


def test_requirements_that_are_written_out_are_one_value():
    [arm] = Design(recipe=MAZE, vary={"require": {"both": ["turns>=3", "loops=0"]}}).arms
    assert (arm.name, list(arm.setup.brief.require)) == ("both", ["turns", "loops"])


def test_arms_that_differ_only_in_name_are_pointed_out(tmp_path):
    vary = {"search": {"es": {"algorithm": "es"}, "ga": {}, "real": {"algorithm": "ga"}}}
    finding = pcg.compare(recipe=MAZE, runs=1, vary=vary, output=tmp_path).finding
    assert "“es” and “ga” have the same recipe and seeds: they differ only in name." in finding


def test_the_finding_tells_of_failures_that_no_test_can_show(tmp_path):
    hard = {"hard": {"path_length": 47}}
    keys = {"recipe": MAZE | {"search": {"budget": 1}}, "runs": 2, "output": tmp_path}
    finding = pcg.compare(vary={"require": hard | {"easy": {}}}, **keys).finding
    assert finding[-1] == "2 of 4 runs gave a verified level; “hard” gave none."
    finding = pcg.compare(vary={"require": hard}, **keys).finding
    assert finding[-1].startswith("“hard”: no maze met path_length=47")


@pytest.mark.parametrize("population", [4, 60])
def test_the_effort_to_a_first_level_does_not_depend_on_the_batch(tmp_path, population):
    seen = []

    def ordinal(level):
        seen.append(None)
        return len(seen)

    keys = {"metrics": {"ordinal": ordinal}, "require": {"ordinal": {"min": 6}}}
    keys["search"] = {"algorithm": "ga", "population": population, "budget": 100}
    recipe = MAZE | keys | {"objectives": {"turns": "max"}}
    [sample] = pcg.compare(recipe=recipe, runs=1, output=tmp_path).samples
    assert sample.effort.tolist() == [6]


def test_a_persons_file_is_replaced_only_with_force(cli, experiment, tmp_path):
    cli("compare", experiment, "-o", "out")
    (tmp_path / "out/runs.csv").write_text("my notes")
    refused = cli("compare", experiment, "-o", "out")
    assert (refused.exit_code, (tmp_path / "out/runs.csv").read_text()) == (2, "my notes")
    assert "--force" in refused.stderr
    assert cli("compare", experiment, "-o", "out", "--force").exit_code == 0
    assert len(rows_of(tmp_path / "out")) == 16


def test_a_damaged_store_is_named(cli, experiment, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/runs.sqlite").write_text("not a database, but long enough to be read as one")
    result = cli("compare", experiment, "-o", "out")
    assert result.exit_code == 2
    assert "runs.sqlite" in result.stderr and "delete it" in result.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('dead_ends = "max"', 'dead_end = "max"', "arm es, bushy: objectives: unknown maze metric"),
        ('"ga"', '"pso"', "arm ga, long: search: pso does not suit"),
        ('"ga"', '"ga", populaton = 9', "did you mean 'population'"),
        ('"ga"', '"ga", budget = "lots"', "arm ga, long: search.budget: expected a whole number"),
        ('"corners"]', '"corner"]', "measure: unknown maze metric 'corner'"),
        ("runs = 4", "run = 4", "did you mean 'runs'"),
        ("runs = 4", "runs = 0", "runs: expected a whole number >= 1"),
        ("runs = 4", "runs = 900_000", "over the limit"),
        ("[vary.search]", "[vary.serch]", "did you mean 'search'"),
        ("[vary.search]", "[vary.count]", "'count' concerns several levels"),
        ("[vary.search]", "[vary.size]\n[vary.search]", "vary.size: give it at least one value"),
        ('{ algorithm = "ga" }', '"ga"', "vary.search: ga: each value is a named table, as in"),
        ('long = { path_length = "max" }', 'path_length = "max"', "as in: long = {"),
        (
            "[vary.search]",
            '[vary.recipe]\nlucky = { search = { algorithm = "random" } }\n[vary.search]',
            "vary.recipe and vary.search both set search.algorithm",
        ),
        (
            "[vary.search]",
            '[vary.recipe]\ntwisty = { objectives = { turns = "max" } }\n[vary.search]',
            "vary.recipe and vary.objectives both set objectives",
        ),
        ("[vary.search]", "[metrics]\n[vary.search]", "move it there, as recipe.metrics"),
        ("[vary.search]", "[vary.search]\nalgorithm = ['es']", "both set search.algorithm"),
        ("factor.txt", "gone.txt", "files: there is no file"),
        ("[recipe]", "[vary.recipe]", "it has no recipe"),
    ],
)
def test_a_mistake_is_reported_before_any_run(cli, tmp_path, old, new, message):
    experiment = write_experiment(tmp_path, EXPERIMENT.replace(old, new))
    result = cli("compare", experiment, "-o", "out")
    assert result.exit_code == 2
    assert "trial.toml: " in result.stderr and message in result.stderr
    assert not (tmp_path / "out").exists()


def test_an_impossible_arm_is_refused_before_any_run(tmp_path):
    vary = {"require": {"fine": {"path_length": 20}, "absurd": {"path_length": 5000}}}
    with pytest.raises(pcg.ImpossibleError, match="arm absurd: path_length=5000 is impossible"):
        pcg.compare(recipe=MAZE, vary=vary, output=tmp_path / "out")


def test_a_recipe_file_keeps_its_own_folder_and_loses_its_count(tmp_path):
    write_experiment(tmp_path)
    (tmp_path / "shared/base.toml").write_text(
        'generator = "maze"\ncount = 9\nsize = [9, 9]\nmetrics.corners.python = "mine.py:corners"'
    )
    (tmp_path / "e.toml").write_bytes(
        b'\xef\xbb\xbfrecipe = "shared/base.toml"\r\nruns = 2\r\nmeasure = ["corners"]\r\n'
    )
    assert [row["status"] for row in pcg.compare(tmp_path / "e.toml", tmp_path / "o").runs] == [
        "ok"
    ] * 2


def test_runs_that_end_in_an_error_do_not_hide_a_difference(tmp_path):
    def shaky(level):
        if level.metrics["path_length"] > 60 and level.metrics["dead_ends"] % 2:
            raise RuntimeError("no good")
        return 0

    recipe = {"generator": "maze", "size": [15, 15], "metrics": {"shaky": shaky}}
    vary = {"require": {"long": {"path_length": {"min": 80}}, "short": {"path_length": 20}}}
    recipe |= {"objectives": {"path_length": "max"}, "search": {"budget": 500}}
    measure = ["path_length", "shaky"]
    with pytest.raises(pcg.ExperimentError) as caught:
        pcg.compare(recipe=recipe, vary=vary, runs=30, measure=measure, output=tmp_path)
    results = caught.value.results
    assert 10 < sum(row["status"] == "error" for row in results.runs) < 22
    assert results.finding[0].startswith("“long” gives the highest path_length")
