"""What holds for every generator, search, metric and format, a plug-in's among them."""

import math
import random

import numpy as np
import pytest

import pcg
from pcg.core.registry import Registry
from pcg.recipe.resolver import Resolver
from pcg.recipe.user_code import load_file
from pcg.rng import stream
from support.outside import ROOT

SAMPLES = [
    path
    for path in sorted(ROOT.glob("samples/plugins/*.py"))
    if "pcg.Kind" in path.read_text("utf-8")
]
REGISTRY = Registry([*map(load_file, SAMPLES)])
GENERATORS = [generator.name for generator in REGISTRY.generators()]
KINDS = [kind.name for kind in REGISTRY.kinds()]


def recipe(generator, **keys):
    return pcg.Recipe(generator, plugins=SAMPLES, seed=5, **keys)


@pytest.mark.parametrize("search", ["es", "ga", "nsga2", "random", "sms-emoa", "hill-climb"])
@pytest.mark.parametrize("generator", GENERATORS)
def test_every_generator_runs_under_every_general_search(generator, search):
    kind = REGISTRY.kind(generator.partition(".")[0])
    wish = recipe(generator, objectives={kind.headline[0]: "max"})
    wish = wish.override(search={"algorithm": search, "budget": 300})
    states = random.getstate(), np.random.get_state()[1].tolist()
    [level] = pcg.generate(wish)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == states
    assert not kind.verify(level, generated=True)
    assert pcg.generate(wish) == [level]


@pytest.mark.parametrize("generator", GENERATORS)
def test_expression_is_pure_and_does_not_depend_on_the_batch(generator):
    made = Resolver(recipe(generator)).setup(0).generator
    rng = stream(1)
    genomes = made.genome.sample(6, rng)
    made.genome.crossover(genomes, genomes[::-1].copy(), rng)
    made.genome.mutate(genomes, rng)
    before = genomes.copy()
    batch = made.express(genomes)
    assert np.array_equal(genomes, before)
    for row in range(6):
        alone = made.express(genomes[row : row + 1])
        assert alone.flaws[0] == batch.flaws[row]
        assert batch.flaws[row] or alone.level(0) == batch.level(row)


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_level_file_holds_the_level_and_check_measures_the_same(generator, tmp_path):
    [level] = pcg.generate(recipe(generator))
    level.save(tmp_path / "level.json")
    loaded = pcg.load(tmp_path / "level.json", recipe=recipe(generator))
    assert loaded == level
    assert level.kind.difference(level, loaded) == pytest.approx(0, abs=1e-6)
    report = pcg.check(loaded, recipe(generator))
    assert report.ok
    assert report.metrics.items() >= level.metrics.items()
    declared = REGISTRY.metrics(level.kind)
    for name in report.metrics.keys() & declared.keys():
        value, metric = report.metrics[name], declared[name]
        assert math.isfinite(value) and metric.low <= value <= metric.high, name
        assert isinstance(value, int) or not metric.whole, name


@pytest.mark.parametrize("kind", KINDS)
def test_every_plug_in_describes_itself(kind):
    kind = REGISTRY.kind(kind)
    assert all(metric.summary for metric in REGISTRY.metrics(kind).values())
    plugins = [*REGISTRY.generators(), *REGISTRY.searches(), *REGISTRY.formats()]
    assert all(plugin.__doc__ for plugin in [*plugins, *REGISTRY.agents(kind)])
