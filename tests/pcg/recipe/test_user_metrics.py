import math
import sys
import time

import pytest

import pcg
from pcg.kinds.dungeon.game import Game


def generate(metric, **keys):
    keys = {"size": (15, 11), "seed": 1, "search": {"budget": 400}} | keys
    return pcg.generate("maze", metrics={"mine": metric}, **keys)[0]


def test_a_formula_is_searched_like_any_metric():
    maze = generate({"formula": "path_length - 2 * max(turns, 3)"}, require={"mine": 20})
    assert len(maze.solution) - 2 * max(maze.metrics["turns"], 3) == maze.metrics["mine"] == 20


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("path_lenght / 2", "did you mean 'path_length'"),
        ("turns.real", "not allowed"),
        ("'a' * 9", "not allowed"),
        ("open(turns)", "unknown function"),
        ("turns +", "cannot read"),
        ("mine + 1", "circle"),
        ("1 + " * 200 + "1", "at most 500"),
    ],
)
def test_a_bad_formula_is_refused_before_the_search(formula, cause):
    with pytest.raises(pcg.InputError, match=cause):
        generate({"formula": formula})


def test_a_python_metric_reads_others_and_never_sees_a_level_twice():
    seen = []

    def mine(level):
        seen.append((level.tiles, level.start, level.exit))
        assert level.metrics["path_length"] == len(level.solution) >= 40
        return level.metrics["dead_ends"]

    maze = generate(mine, require={"path_length": {"min": 40}}, objectives={"mine": "max"})
    assert maze.metrics["mine"] == maze.metrics["dead_ends"]
    assert len(set(seen)) == len(seen) > 50


def test_a_count_gets_no_tolerance_but_a_real_value_gets_one_percent():
    [maze] = pcg.generate("maze", seed=1, require={"path_length": 200})
    for value, ok in ((200, True), (201, False), (201.5, True), (202.5, False)):
        recipe = pcg.Recipe("maze", metrics={"mine": lambda _, v=value: v}, require={"mine": 200})
        assert pcg.check(maze, recipe).ok == ok


def test_a_command_gets_the_level_and_prints_a_number():
    script = "import json, sys; print('log'); print(len(json.load(open(sys.argv[1]))['solution']))"
    command = {"command": [sys.executable, "-S", "-c", script, "{level}"]}
    maze = generate(command, require={"mine": {"min": 10}}, objectives={})
    assert maze.metrics["mine"] == len(maze.solution)


def python(script, **more):
    return {"command": [sys.executable, "-S", "-c", script], **more}


@pytest.mark.parametrize(
    ("metric", "cause"),
    [
        (lambda level: 1 / 0, "ZeroDivisionError"),
        (lambda level: math.nan, "NaN"),
        (lambda level: None, "returned None"),
        (lambda level: level.metrics["mine"], "still being measured"),
        (lambda level: level.metrics["turnz"], "did you mean 'turns'"),
        ({"python": lambda level: time.sleep(1), "timeout": 0.05}, "timed out"),
        ({"formula": "turns / (loops - loops)"}, "infinity"),
        ({"formula": "9 ** 9 ** 9"}, "infinity"),
        (python("import time; time.sleep(30)", timeout=0.2), "timed out"),
        (python("import sys; sys.exit('no licence')"), "exited with 1: no licence"),
        (python("print('soon')"), "not a number"),
        (python("print('nan')"), "NaN"),
    ],
)
def test_a_failing_metric_is_named(metric, cause):
    with pytest.raises(pcg.PcgError, match=f"'mine'.*{cause}"):
        generate(metric, objectives={"mine": "max"})


@pytest.mark.parametrize(
    "keys",
    [
        {"objectives": {"moves": "max"}},
        {"objectives": {"twice": "max"}},
        {"require": {"moves": {"max": 999}}, "objectives": {"enemies": "max"}},
    ],
)
@pytest.mark.parametrize("costly", [True, False])
def test_a_python_metric_sees_only_dungeons_that_can_be_won(keys, costly):
    def moves(level):
        game = Game(level)
        game.move(level.solution)
        assert game.outcome == "won"
        return len(level.solution)

    metrics = {"moves": {"python": moves, "costly": costly}, "twice": {"formula": "2 * moves"}}
    keys = keys | {"require": {"enemies": {"min": 14}} | keys.get("require", {})}
    [level] = pcg.generate(
        "dungeon.direct", seed=1, hero={"hp": 12}, metrics=metrics, search={"budget": 300}, **keys
    )
    assert level.metrics["moves"] == len(level.solution)


def test_check_does_not_give_a_python_metric_a_dungeon_that_cannot_be_won(tmp_path):
    (tmp_path / "map.txt").write_text("SmmmmmE")
    recipe = {"generator": "dungeon", "metrics": {"moves": lambda level: len(level.solution)}}
    report = pcg.check(tmp_path / "map.txt", recipe)
    assert [problem.code for problem in report.problems] == ["unwinnable"]
    assert (report.metrics["path_length"], report.metrics.get("moves")) == (6, None)
