import numpy as np
import pytest

import pcg
from pcg.core.goals import Band, parse_expressions
from support.outside import refusal


def test_expressions():
    assert parse_expressions(["a=150", "b >= 1.5", "b<=9", "c=-2..1e3"]) == {
        "a": 150,
        "b": {"min": 1.5, "max": 9},
        "c": {"min": -2, "max": 1000},
    }


@pytest.mark.parametrize("expressions", [["a>3"], ["a"], ["a=x"], ["a>=1..2"], ["a=1", "a=2"]])
def test_bad_expressions(expressions):
    with pytest.raises(pcg.InputError):
        parse_expressions(expressions)


def test_overrides_go_key_by_key_but_objectives_replace():
    recipe = pcg.Recipe(
        "maze",
        require={"turns": 5, "loops": 1},
        objectives={"spread": "max"},
        search={"algorithm": "es", "mu": 3, "budget": 10},
    )
    changed = recipe.override(
        require="loops>=2", objectives={"turns": "min"}, search={"algorithm": "ga"}
    )
    assert changed.data == {
        "generator": "maze",
        "require": {"turns": 5, "loops": {"min": 2}},
        "objectives": {"turns": "min"},
        "search": {"algorithm": "ga", "budget": 10},
    }
    assert recipe.data["require"]["loops"] == 1


def test_a_recipe_saved_on_windows_reads_the_same(tmp_path):
    text = 'generator = "maze"\n\n[require]\nloops = 2\n'
    (tmp_path / "a.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert pcg.Recipe.load(tmp_path / "a.toml").data == {
        "generator": "maze",
        "require": {"loops": 2},
    }


@pytest.mark.parametrize("written", [5 / 3, 1.66666667])
def test_a_real_value_is_compared_to_nine_digits(written):
    thirds = {"thirds": {"formula": "path_length / 30"}}
    require = {"thirds": {"min": written, "max": written}}
    [maze] = pcg.generate("maze", size=(15, 15), seed=1, metrics=thirds, require=require)
    assert (len(maze.solution), maze.metrics["thirds"]) == (50, 1.66666667)
    assert 1.66666668 not in Band(written, written)
    assert 1_234_567_890 not in Band(1_234_567_891)


@pytest.mark.parametrize("search", ["es", "sms-emoa", "map-elites"])
def test_vast_values_overflow_nothing(search):
    keys = {
        "metrics": {"vast": {"formula": "turns * 1e80"}, "flat": {"formula": "1e299"}},
        "objectives": {"vast": "max", "flat": {"target": 1e-300}},
        "search": {"algorithm": search, "budget": 200},
    }
    if search == "map-elites":
        keys["search"]["features"] = ["vast", "flat"]
    with np.errstate(all="raise"):
        levels = pcg.generate("maze", size=(11, 11), seed=1, front=True, **keys)
    assert all(m.metrics["vast"] == pytest.approx(m.metrics["turns"] * 1e80) for m in levels)


MAZE = 'generator = "maze"\n'
PAST_A_LIMIT = {
    "4 MiB": lambda: MAZE + "#" * 2**22,
    "nested more than 32": lambda: f"{MAZE}options.pin = {'[' * 40}{']' * 40}",
    "nested too deeply": lambda: f"{MAZE}options.pin = {'[' * 10**6}",
    "seed: expected a finite number": lambda: f"{MAZE}seed = 0x{'f' * 10**6}",
    "count: expected a whole number <= 1000000": lambda: f"{MAZE}count = 1_000_001",
    "budget: expected a whole number <= 1000000000": lambda: f"{MAZE}search.budget = {10**9 + 1}",
    "attempts: expected a whole number <= 10000": lambda: f"{MAZE}variety.attempts = 10_001",
    "mu: expected a whole number <= 1000": lambda: f"{MAZE}search.mu = 1_001",
    "lambda: expected a whole number <= 10000": lambda: f"{MAZE}search.lambda = 10_001",
    "limit of 256 MiB": lambda: f"{MAZE}size = [4096, 4096]\nsearch.lambda = 10_000",
    "population: expected a whole number <= 1000": lambda: (
        'generator = "track.polar"\nsearch = { algorithm = "pso", population = 1_001 }'
    ),
    "length <= 64": lambda: f"{MAZE}options.checkpoints = {[[1, 1]] * 65}",
    "min: expected a number <= 1": lambda: f"{MAZE}require.turns.min = 2e15",
    "to 4096x4096": lambda: f"{MAZE}size = [4097, 5]",
    "at most 100 operations": lambda: f'{MAZE}metrics.a.formula = "{"-" * 490}1"',
    "at most 500 characters": lambda: f'{MAZE}metrics.a.formula = "{"(" * 10**6}"',
    "defines at most 100": lambda: MAZE + "".join(f"metrics.a{i} = 1\n" for i in range(101)),
    "at most 1,000 levels": lambda: f"{MAZE}search.start_from = {['a.json'] * 1001}",
    "a key has over 32 parts": lambda: f"{MAZE}{'a.' * 10**6}a = 1",
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_a_recipe_past_a_limit_is_refused_under_a_cap(message, tmp_path):
    (tmp_path / "big.toml").write_text(PAST_A_LIMIT[message]())
    assert message in refusal("generate", "big.toml", cwd=tmp_path, megabytes=400, seconds=10)


def test_the_longest_chain_of_the_deepest_formulas_is_measured():
    metrics = {"m0": {"formula": "-" * 100 + "turns"}}
    metrics |= {f"m{i}": {"formula": f"m{i - 1} + 1"} for i in range(1, 100)}
    [maze] = pcg.generate("maze.seed", metrics=metrics, require={"m99": {"min": 0}})
    assert maze.metrics["m99"] == maze.metrics["turns"] + 99


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        (
            {"require": {"seed": 3}},
            "'seed'; it belongs at the top of the recipe, above any [table]",
        ),
        (
            {"output": {"count": 3}},
            "'count'; it belongs at the top of the recipe, above any [table]",
        ),
        ({"keys": 2}, "'keys'; it belongs under [require]"),
        ({"options": {"rooms": 9}}, "'rooms'; it belongs under [require]"),
        ({"require": {"floor": 3}}, "'floor'; it belongs under [options]"),
        ({"objectives": {"floor": "max"}}, "did you mean 'floor_share'?"),
        ({"budget": 50}, "'budget'; it belongs under [search]"),
        ({"size": [30, 30], "output": {"png": {"size": 9}}}, "choose from route, width"),
        ({"generator": "cave"}, "did you mean 'dungeon.cave'?"),
        ({"require": "rooms>10"}, "rooms>10: write >= and the last value that will do"),
    ],
)
def test_a_common_slip_is_told_its_fix(keys, fix):
    with pytest.raises(pcg.InputError) as caught:
        pcg.generate({"generator": "dungeon"} | keys)
    assert fix in str(caught.value)
