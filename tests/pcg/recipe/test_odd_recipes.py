"""Whatever a recipe says, it gives sound levels that meet it, or a message that says why not."""

import json
import random
import re
from pathlib import Path

import pytest

import pcg
from pcg.recipe.toml_text import document
from support.damage import blame, damaged, in_tree
from support.mazes import confirm
from support.recipes import GENERATORS, Author

OUR_FAULT = re.compile(r"raised \w+|the shape|genes to evaluate|not a finite number$", re.MULTILINE)


def hold_to_its_recipe(path):
    data = json.loads(Path(path).read_text("utf-8"))
    recipe = data["provenance"]["recipe"]
    report = pcg.check(path, {key: value for key, value in recipe.items() if key != "objectives"})
    assert report.ok, report.problems
    for name, wish in recipe.get("require", {}).items():
        wish = wish if isinstance(wish, dict) else {"target": wish}
        value = report.metrics[name]
        low, high = wish.get("min", value), wish.get("max", value)
        if "target" in wish:
            margin = wish.get("within", abs(wish["target"]) / 100)
            low, high = wish["target"] - margin, wish["target"] + margin
        assert low - abs(low) * 1e-8 <= value <= high + abs(high) * 1e-8, name
    if data["kind"] == "maze":
        confirm(data)


def run_odd_recipe(cli, author):
    """Returns the exit status."""
    text, flags = document(author.recipe()), author.flags()
    Path("odd.toml").write_text(text, "utf-8")
    with blame(flags, text.encode(), allowed=()):
        done = cli("generate", "odd.toml", *flags, "--workers", 1, "--json")
        assert done.exit_code in (0, 1, 2) and not OUR_FAULT.search(done.stderr), done.stderr
        assert ("error: " in done.stderr) == bool(done.exit_code)
        levels = json.loads(done.stdout)["levels"] if done.stdout else []
        assert levels or done.exit_code
        for level in levels[:3]:
            hold_to_its_recipe(next(file for file in level["files"] if file.endswith(".json")))
    return done.exit_code


def run_damaged_recipe(author, seed):
    """It searches for one batch of evaluations, whatever the count and the budget have become."""

    def stop(_):
        raise pcg.CancelledError("that will do")

    rng = random.Random(seed)
    data = in_tree(author.recipe(), rng)
    with blame(seed, repr(data).encode(), allowed=()):
        try:
            pcg.generate(data, watch=stop)
        except pcg.PcgError as error:
            assert str(error) and not OUR_FAULT.search(str(error))


@pytest.mark.parametrize("generator", GENERATORS)
def test_odd_recipes(cli, generator):
    statuses = (run_odd_recipe(cli, Author(generator, seed)) for seed in range(60))
    # It goes on until three have given levels, so that refusals alone cannot pass it.
    assert all(0 in statuses for _ in range(3))


@pytest.mark.parametrize("generator", GENERATORS)
def test_damaged_recipes(generator):
    for seed in range(25):
        run_damaged_recipe(Author(generator, seed), seed)


@pytest.mark.slow
@pytest.mark.parametrize("generator", GENERATORS)
def test_many_more_recipes(cli, generator):
    for seed in range(100, 160):
        run_odd_recipe(cli, Author(generator, seed, budget=300, daring=0.05))
    for seed in range(100, 400):
        run_damaged_recipe(Author(generator, seed), seed)


def test_damaged_files(tmp_path):
    good = document(Author("maze.tree", 3).recipe()).encode()
    for seed, data in damaged(good, "lines", count=300):
        (tmp_path / "odd.toml").write_bytes(data)
        with blame(seed, data, allowed=(pcg.InputError, pcg.ImpossibleError)):
            pcg.stream(tmp_path / "odd.toml")
