"""Every search beats retrying, and gives the same bytes for the same seed."""

import itertools
import random

import moocore
import numpy as np
import pytest
from PIL import Image

import pcg
from pcg.core.registry import Registry
from pcg.core.search import Scores
from pcg.engine.attempt import Attempt
from pcg.recipe.resolver import Resolver
from pcg.recipe.user_code import load_file
from pcg.rng import stream
from pcg.search.es import EvolutionStrategy
from support.outside import ROOT, pcg_process

PLUGINS = [str(ROOT / "tests/support/toy.py"), str(ROOT / "samples/plugins/searches.py")]
SEARCHES = Registry([load_file(ROOT / "samples/plugins/searches.py")]).searches()
NAMES = [search.name for search in SEARCHES if search.name != "exhaustive"]
REAL_VALUED = [search.name for search in SEARCHES if search.genomes == (pcg.Reals,)]
SEEDS = range(5)
TINY = {"size": (6, 5), "options": {"start": (1, 1), "exit": (4, 3)}}


def recipe(generator, algorithm, budget, **keys):
    search = {"algorithm": algorithm, "budget": budget} | keys.pop("search", {})
    return pcg.Recipe(generator, plugins=PLUGINS, search=search, **{"seed": 1} | keys)


def vectors(algorithm, budget=1500, **keys):
    goals = {"require": {"first": {"min": 2}}, "objectives": {"miss": "min"}}
    return recipe("vector.reals", algorithm, budget, **goals | keys)


def best(wish, metric):
    return [pcg.generate(wish, seed=seed)[0].metrics[metric] for seed in SEEDS]


@pytest.mark.parametrize("name", [n for n in NAMES if n not in (*REAL_VALUED, "random")])
def test_it_finds_longer_mazes_than_random(name):
    ours, baseline = (
        best(recipe("maze.direct", n, 4000, size=(21, 21), objectives={"turns": "max"}), "turns")
        for n in (name, "random")
    )
    assert min(ours) > max(baseline)


@pytest.mark.parametrize("name", REAL_VALUED)
def test_it_gets_near_the_constrained_optimum_where_random_does_not(name):
    """The nearest point to (1, 1, ...) whose first gene is 2 or more misses by exactly 1."""
    misses = best(vectors(name, 3000), "miss")
    assert 1 <= min(misses) <= max(misses) < 1.5 < min(best(vectors("random", 3000), "miss"))


@pytest.mark.parametrize("name", ["nsga2", "sms-emoa"])
def test_its_front_covers_nearly_all_of_the_true_one(name):
    def volume(algorithm, seed):
        goals = {"objectives": {"miss": "min", "other_miss": "min"}, "options": {"width": 4}}
        front = pcg.generate(
            recipe("vector.reals", algorithm, 4000, seed=seed, **goals), front=True
        )
        points = [[level.metrics[name] for name in goals["objectives"]] for level in front]
        return moocore.hypervolume(points, ref=[16, 16])

    # The true front is sqrt(x) + sqrt(y) = 4, which leaves a sixth of the square uncovered.
    assert min(volume(name, s) for s in range(2)) > 0.98 * 256 * 5 / 6 > volume("random", 0)


def test_sms_emoa_drops_the_point_that_adds_the_least_area():
    search = Registry().search("sms-emoa")(None)
    worth = search.worth(np.array([[0, 10], [1, 4], [2, 3.9], [6, 1], [10, 0]], float), room=4)
    assert worth.tolist() == [1, 5 * 6, -1, 4 * 3, 1]


@pytest.mark.parametrize("name", NAMES)
def test_same_bytes_and_no_global_random_state(name, tmp_path):
    files = []
    for host_seed in (1, 2):
        random.seed(host_seed)
        np.random.seed(host_seed)
        pcg.generate(vectors(name, 600))[0].save(tmp_path / "level.json")
        files.append((tmp_path / "level.json").read_bytes())
        assert random.random() == random.Random(host_seed).random()
        assert np.random.random() == np.random.RandomState(host_seed).random()
    assert files[0] == files[1]


def test_same_bytes_in_other_processes_on_another_cpu(tmp_path):
    """Two workers with another hash seed, and without the vector instructions that NumPy picks."""
    names = [name for name in NAMES if name != "cma-es"]
    levels = "".join(f'level.{n}.search.algorithm = "{name}"\n' for n, name in enumerate(names))
    (tmp_path / "all.toml").write_text(
        f'generator = "vector.reals"\nplugins = {PLUGINS}\nseed = 1\ncount = {len(names)}\n'
        f'objectives = {{ miss = "min", first = "max" }}\nsearch.budget = 900\n{levels}'
    )
    features = " ".join(np._core._multiarray_umath.__cpu_dispatch__)
    env = {"PYTHONHASHSEED": "7", "NPY_DISABLE_CPU_FEATURES": features}
    done = pcg_process("generate", "all.toml", "-o", "there", "--workers", 2, env=env, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    for number, level in enumerate(pcg.generate(tmp_path / "all.toml", workers=1)):
        level.save(tmp_path / "here.json")
        theirs = (tmp_path / f"there/all-{number:03}.json").read_bytes()
        assert (tmp_path / "here.json").read_bytes() == theirs, names[number]


@pytest.mark.parametrize("name", NAMES)
def test_it_spends_its_budget_on_a_single_gene_and_a_flat_landscape(name):
    wish = vectors(name, 2500, options={"width": 1}, require={"flat": 1})
    wish = wish.override(metrics={"flat": {"formula": "0 * first"}})
    with pytest.raises(pcg.GenerationError, match="in 2,500 evaluations"):
        pcg.generate(wish)


def test_one_that_does_not_suit_names_those_that_do():
    with pytest.raises(pcg.InputError, match=r"needs Reals\); use one of .*\bes, .*ga") as caught:
        pcg.generate("maze.direct", search={"algorithm": "de"})
    assert "pso" not in str(caught.value)


def longest_route_by_brute_force():
    inside = list(itertools.product(range(1, 5), range(1, 4)))
    longest = 0
    for walls in itertools.product([False, True], repeat=len(inside)):
        unseen = {tile for tile, wall in zip(inside, walls, strict=True) if not wall}
        edge, moves = {(1, 1)} & unseen, 0
        while edge and (4, 3) not in edge:
            unseen -= edge
            steps = [(x + a, y + b) for x, y in edge for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))]
            edge, moves = unseen.intersection(steps), moves + 1
        longest = max(longest, moves if edge else 0)
    return longest


def test_exhaustive_finds_the_optimum_that_brute_force_does():
    wish = recipe("maze.direct", "exhaustive", 4096, objectives={"path_length": "max"}, **TINY)
    assert best(wish, "path_length") == [longest_route_by_brute_force()] * len(SEEDS)
    assert pcg.generate(wish) == pcg.generate(wish)


def test_exhaustive_tries_each_genome_once_and_so_beats_random():
    seen = []
    noted = pcg.batch_metric(name="noted")(lambda b: seen.extend(map(tuple, b.rows)) or b.flaws)
    wish = recipe("vector.digits", "exhaustive", 672, objectives={"miss": "min", "noted": "min"})
    pcg.generate(wish, plugins=[noted])
    space = set(itertools.product(range(-2, 5), range(6), [3], *[(0, 1)] * 4))
    assert set(seen) == space and len(space) == 672
    wish = wish.override(objectives={"miss": "min"})
    assert set(best(wish, "miss")) == {4}
    assert max(best(wish.override(search={"algorithm": "random"}), "miss")) > 4


def test_exhaustive_proves_a_recipe_impossible_and_refuses_a_large_space():
    no_walls_but_a_detour = {"floor_share": {"min": 0.39}, "path_length": 7}
    wish = recipe("maze.direct", "exhaustive", 4096, require=no_walls_but_a_detour, **TINY)
    with pytest.raises(pcg.GenerationError, match=r"all 4,096 genomes .* impossible"):
        pcg.generate(wish)
    with pytest.raises(pcg.InputError, match="4,096 genomes, and the budget is 4,095; raise"):
        pcg.generate(wish, search={"budget": 4095})
    with pytest.raises(pcg.InputError, match=r"about 10\^\d+ genomes"):
        pcg.generate("maze.direct", search={"algorithm": "exhaustive"})


def test_map_elites_keeps_the_best_that_it_saw_in_each_cell():
    attempt = Attempt(Resolver(vectors("map-elites", 64 * 30, search={"cells": 8})).setup(0), 0)
    seen, evaluate = [], attempt.evaluate
    attempt.evaluate = lambda rows: (evaluate(rows), seen.extend(rows.copy()))[0]
    elites = attempt.run().elites
    assert list(elites.features) == ["last", "other_miss"]
    expected = {}
    for row in (row for row in seen if row[0] >= 2):
        cell = tuple(np.array([row[-1], ((row + 1) ** 2).sum()]) // elites.widths)
        expected[cell] = min(expected.get(cell, np.inf), ((row - 1) ** 2).sum())
    assert dict(zip(map(tuple, elites.cells), elites.cost, strict=True)) == pytest.approx(expected)
    assert (np.ptp(elites.cells, axis=0) < 8).all() and len(expected) > 16


@pytest.mark.parametrize("features", [["path_length", "dead_ends"], ["symmetry"]])
def test_map_elites_writes_its_levels_and_a_picture_of_its_grid(cli, tmp_path, features):
    (tmp_path / "grid.toml").write_text(
        'generator = "maze"\nsize = [15, 15]\noutput.formats = ["json"]\n'
        f'search = {{ algorithm = "map-elites", features = {features}, cells = 4, budget = 900 }}'
    )
    assert cli("generate", "grid.toml", "--front", "--seed", 1, "-o", "out").exit_code == 0
    levels = [pcg.load(path) for path in (tmp_path / "out").glob("grid-*.json")]
    cells = {tuple(level.metrics[name] for name in features) for level in levels}
    assert 2 <= len(cells) == len(levels) <= 4 ** len(features)
    assert len(Image.open(tmp_path / "out/grid-grid.png").getcolors(2**24)) > 50


def test_map_elites_names_an_unknown_feature():
    with pytest.raises(pcg.InputError, match="did you mean 'turns'"):
        pcg.generate("maze", search={"algorithm": "map-elites", "features": ["turn"]})


@pytest.mark.parametrize(("steady", "restarts"), [(False, [0, 200]), (True, [0, 110, 130])])
def test_es_waits_as_long_as_its_climb_took_unless_it_is_steady(steady, restarts):
    class Plateau:
        """Every evaluation is a gain, up to the hundredth."""

        genome, rng, batch_size, evaluations = pcg.Bits(4), stream(1), 10, 0

        def populate(self, count):
            began.append(self.evaluations)
            if len(began) == len(restarts):
                raise StopIteration
            rows = self.genome.sample(count, self.rng)
            return rows, self.evaluate(rows)

        def evaluate(self, rows):
            self.evaluations += len(rows)
            cost = np.full(len(rows), -min(self.evaluations, 100.0))
            return Scores(0 * cost, cost[:, None], cost, cost[:, None])

    began = []
    with pytest.raises(StopIteration):
        EvolutionStrategy(EvolutionStrategy.Options(patience=10, steady=steady)).run(Plateau())
    assert began == restarts
