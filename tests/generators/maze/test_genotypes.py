import random

import pytest

import pcg
from support.mazes import confirm, confirm_level

GENOTYPES = [
    f"maze.{name}" for name in ("direct", "chromatic", "positive", "negative", "tree", "seed")
]


def test_twenty_mazes_meet_a_tight_recipe(cli, tmp_path):
    result = cli(
        *("generate", "maze", "--size", "41x31", "--count", 20, "--seed", 11, "-o", "out"),
        *("--require", "path_length=240", "--require", "dead_ends<=30"),
    )
    assert result.exit_code == 0
    files = sorted(tmp_path.glob("out/maze-0*.json"))
    assert len({pcg.load(file).tiles for file in files}) == 20
    for file in files:
        measured = confirm(file)
        assert measured["path_length"] == 240
        assert measured["dead_ends"] <= 30


@pytest.mark.parametrize("generator", GENOTYPES)
@pytest.mark.parametrize("size", [(5, 5), (6, 6), (5, 40), (33, 6), (20, 15)])
def test_any_size_gives_a_maze_with_true_metrics(generator, size):
    [maze] = pcg.generate(generator, size=size, seed=1, search={"budget": 300})
    assert (maze.width, maze.height) == size
    measured = confirm_level(maze)
    assert {name: maze.metrics[name] for name in measured} == pytest.approx(measured)


@pytest.mark.parametrize("generator", GENOTYPES)
@pytest.mark.parametrize(
    "options",
    [
        {"start": (2, 2)},
        {"exit": (14, 3)},
        {"start": (1, 1), "exit": (14, 11), "checkpoints": [(8, 6)]},
    ],
)
def test_fixed_tiles_are_kept(generator, options):
    [maze] = pcg.generate(generator, size=(16, 13), seed=2, options=options, objectives={})
    confirm_level(maze)
    assert maze.start == options.get("start", maze.start)
    assert maze.exit == options.get("exit", maze.exit)
    assert [entity.at for entity in maze.find("checkpoint")] == options.get("checkpoints", [])


@pytest.mark.parametrize("generator", GENOTYPES)
def test_the_ends_land_well_apart_by_default(generator):
    mazes = pcg.generate(generator, size=(25, 19), seed=3, count=5)
    assert min(maze.metrics["spread"] for maze in mazes) >= 11


@pytest.mark.parametrize("length", [1, 2, 3, 60, 61])
def test_short_and_odd_routes_can_be_had(length):
    [maze] = pcg.generate("maze", size=(21, 21), seed=4, require={"path_length": length})
    assert confirm_level(maze)["path_length"] == length


@pytest.mark.parametrize("search", ["es", "ga"])
def test_the_default_maze_is_perfect_and_fills_its_lattice(search):
    [maze] = pcg.generate("maze", size=(21, 15), seed=5, search={"algorithm": search})
    assert confirm_level(maze)["loops"] == 0
    assert maze.walkable.sum() == 2 * 10 * 7 - 1


def random_recipe(rng):
    width, height = rng.randint(5, 30), rng.randint(5, 30)
    tops = {"path_length": width * height // 2, "dead_ends": 40, "loops": 10, "spread": 40}
    require = {}
    for name in rng.sample(sorted(tops), rng.randint(0, 3)):
        low, high = sorted(rng.randint(0, tops[name]) for _ in range(2))
        require[name] = rng.choice([low, {"min": low}, {"max": high}, {"min": low, "max": high}])
    ends = rng.sample(["start", "exit"], rng.choice([0, 0, 1, 2]))
    wishes = rng.sample(["turns", "symmetry", "decisions", "reconvergence"], rng.randint(0, 2))
    return {
        "generator": rng.choice(GENOTYPES),
        "size": (width, height),
        "seed": rng.randrange(10**6),
        "count": rng.randint(1, 2),
        "options": {end: (rng.randint(1, width - 2), rng.randint(1, height - 2)) for end in ends},
        "require": require,
        "objectives": {n: rng.choice(["max", "min", {"target": 3}]) for n in wishes} or None,
        "search": {
            "algorithm": rng.choice(["es", "ga", "nsga2", "random"]),
            "budget": rng.choice([1, 50, 600]),
        },
    }


def test_a_thousand_random_recipes_give_valid_levels_or_say_why_not():
    rng = random.Random(1)
    made = 0
    for _ in range(1000):
        recipe = random_recipe(rng)
        try:
            levels = pcg.generate(recipe)
            assert len(levels) == recipe["count"]
        except pcg.InputError as error:
            assert "same tile" in str(error)
            continue
        except pcg.GenerationError as error:
            assert any(word in str(error) for word in ("impossible", "closest", "unlike")), recipe
            levels = error.levels
        for level in levels:
            made += 1
            measured = confirm_level(level)
            for name, band in recipe["require"].items():
                band = band if isinstance(band, dict) else {"min": band, "max": band}
                assert band.get("min", 0) <= measured[name] <= band.get("max", 10**6), recipe
    assert made > 500
