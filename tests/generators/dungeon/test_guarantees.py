"""Dungeons from random recipes, judged by the referee, which shares no code with the rules."""

import random

import numpy as np
import pytest

import pcg
from pcg.core.errors import GenerationError, ImpossibleError
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from support import referee

SHOWPIECE = ["rooms=14..18", "keys=3", "loops>=2", "path_length=200..210"]
TIGHT = ["rooms=16", "keys=3", "loops=3", "path_length=401"]


def assert_sound(level):
    assert referee.broken_guarantees(level, generated=True) == set()
    assert referee.replay(level).outcome == "won"
    assert referee.fewest_moves(level) == level.metrics["path_length"]


def random_recipe(seed):
    """One that is meant to be possible, though some are not."""
    dice = random.Random(seed)
    generator = dice.choice(["rooms", "rooms", "tree", "templates", "cave", "direct"])
    options, require, more = {"floor": dice.choice([1, 1, 2, 4, 9])}, {}, {}
    if generator == "direct":
        size = dice.randint(9, 24), dice.randint(9, 18)
        keys = dice.randint(0, 2)
    else:
        size = dice.randint(28, 56), dice.randint(24, 44)
        rooms = max(4, size[0] * size[1] // dice.randint(160, 260))
        keys = dice.randint(0, min(5, rooms // 2))
        options["corridor_width"] = dice.choice([1, 1, 1, 2, 3])
        if dice.random() < 0.5:
            require["rooms"] = {"min": rooms - 1, "max": rooms + 1}
        if dice.random() < 0.4:
            require["loops"] = dice.randint(0, rooms // 5)
        if generator != "cave" and dice.random() < 0.2:
            require[dice.choice(["shop_rooms", "boss_rooms", "treasure_rooms"])] = 1
    require["keys"] = keys
    require["small_keys"] = small = dice.choice([0, dice.randint(0, keys)])
    if generator != "direct" and keys > small and dice.random() < 0.2:
        require["locks"] = keys + 1
    if dice.random() < 0.3:
        require["enemies"] = dice.randint(0, 6)
    if dice.random() < 0.2:
        more["hero"] = {"hp": dice.randint(5, 100), "attack": dice.randint(2, 9)}
    elif dice.random() < 0.3:
        more["fights"] = False
        more["entities"] = {
            "lich": {"role": "enemy", "hp": 9000, "attack": 99, "behavior": "chase"}
        }
    return pcg.Recipe(
        f"dungeon.{generator}",
        seed=seed,
        size=size,
        options=options,
        require=require,
        objectives={},
        search={"budget": 3000},
        **more,
    )


@pytest.mark.parametrize("count", [60, pytest.param(10_000, marks=pytest.mark.slow)])
def test_no_dungeon_from_a_random_recipe_breaks_a_guarantee(count):
    made = tried = small_keys = 0
    while made < count:
        tried += 1
        try:
            [level] = pcg.generate(random_recipe(tried))
        except (GenerationError, ImpossibleError):
            continue
        assert_sound(level)
        made += 1
        small_keys += level.metrics["small_keys"] > 0
    print(f"{made} dungeons from {tried} recipes, {small_keys} with small keys")
    assert made > 0.9 * tried and small_keys > count / 10


@pytest.mark.parametrize("generator", ["rooms", "tree", "templates", "cave", "direct"])
def test_what_a_genotype_calls_sound_is_sound_without_verification(generator):
    recipe = pcg.Recipe(f"dungeon.{generator}", seed=1, require=["keys=3", "small_keys=2"])
    made = Resolver(recipe).setup(0).generator
    rng = stream(2)
    genomes, checked = made.genome.sample(48, rng), 0
    for _ in range(6):
        made.genome.crossover(genomes, genomes[::-1].copy(), rng)
        made.genome.mutate(genomes, rng)
        batch = made.express(genomes)
        for row in np.flatnonzero(batch.flaws == 0)[:2]:
            level = batch.level(row)
            assert referee.fewest_moves(level) == batch.path_lengths[row]
            assert not level.kind.verify(level.kind.finish(level), generated=True)
            checked += 1
    assert checked >= 4


@pytest.mark.parametrize("count", [4, pytest.param(50, marks=pytest.mark.slow)])
def test_the_showpiece(count):
    levels = pcg.generate("dungeon", seed=1, count=count, require=SHOWPIECE, workers=1)
    assert len({level.tiles for level in levels}) == count
    for level in levels:
        assert_sound(level)
        links = sum(len(room.doors) for room in level.rooms) // 2
        assert 14 <= len(level.rooms) <= 18 and links - len(level.rooms) + 1 >= 2
        assert len(level.find("key")) == 3 and 200 <= level.metrics["path_length"] <= 210
        assert level.metrics["largest_void"] <= 10


@pytest.mark.parametrize("seeds", [5, pytest.param(100, marks=pytest.mark.slow)])
def test_a_tight_recipe_is_met_on_every_seed(seeds):
    for seed in range(seeds):
        [level] = pcg.generate("dungeon", seed=seed, require=TIGHT, objectives={})
        assert referee.fewest_moves(level) == 401


def test_a_large_dungeon():
    [level] = pcg.generate("dungeon", seed=1, size=(256, 256), require="rooms=200", objectives={})
    assert len(level.rooms) == 200 and referee.replay(level).outcome == "won"
