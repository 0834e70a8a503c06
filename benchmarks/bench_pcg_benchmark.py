"""The PCG Benchmark's four problems, judged and raced by the benchmark's own code.

It needs amidos2006/pcg_benchmark on PYTHONPATH and, for its GA, amidos2006/benchmark_experiments.
"""

import statistics
import time
from pathlib import Path

import numpy as np
from harness import Row, duration, peer, race, side_by_side, timed

import pcg
from pcg.engine.sequence import LevelSequence
from pcg.recipe.resolver import Resolver
from pcg.verbs.check import Checker

RECIPES = sorted(Path(__file__).parents[1].glob("samples/pcg_benchmark/*.toml"))
GA_SECONDS = 10


def judge(path):
    environment = peer("pcg_benchmark").make(path.stem)
    environment.seed(100)
    return environment


def bench_scores():
    for path in RECIPES:
        environment = judge(path)
        seconds, levels = timed(lambda path=path: pcg.generate(path, seed=100, workers=1))
        contents, controls = [v.content for v in levels], [v.control for v in levels]
        assert all(environment.control_space.isSampled(control) for control in controls)
        feasible, unique, controlled, *_ = environment.evaluate(contents, controls)
        scores = [round(100 * score) for score in (feasible, controlled, unique)]
        work = f"{path.stem}: feasible / controlled / unique, of 100"
        result = " / ".join(map(str, scores))
        yield Row(work, "", duration(seconds), result, "100 / 100 / 100", scores == [100] * 3)


def bench_scores_at_the_published_budget():
    """The levels that are finished when 20,000 evaluations have been spent on the whole set."""

    def measure(path):
        spent, levels = {}, []

        def watch(attempt):
            spent[attempt.index, attempt.number] = attempt.evaluations

        resolver = Resolver(pcg.Recipe.load(path).override(seed=100))
        for outcome in LevelSequence(resolver, watch).search_all(range(resolver.keys.count), 1):
            levels += [outcome.level] * (sum(spent.values()) <= 20_000)
        work = f"{path.stem}: finished within 20,000 evaluations in all"
        return Row(work, "", f"{sum(spent.values()):,} for all 100", f"{len(levels)} of 100")

    return map(measure, RECIPES)


def random_contents(environment, path):
    """500 of the benchmark's own, which are noise, and 500 of ours with a few tiles changed."""
    setup, rng = Resolver(pcg.Recipe.load(path)).setup(0), np.random.default_rng(100)
    batch = setup.generator.express(setup.generator.genome.sample(500, pcg.rng.stream(100)))
    ours = np.array([batch.level(row).content for row in range(500)])
    changed = rng.random(ours.shape) < 0.01
    ours[changed] = rng.integers(setup.kind.last_tile + 1, size=changed.sum())
    theirs = [np.array(environment.content_space.sample()).tolist() for _ in range(500)]
    return [setup.kind.from_json({"content": c, "control": {}}) for c in theirs + ours.tolist()]


def bench_evaluations():
    def measure(path):
        environment, checker = judge(path), Checker(path)
        levels = random_contents(environment, path)
        seconds, (_, qualities, infos) = timed(
            lambda: environment.quality([v.content for v in levels])
        )
        kind, agreed = levels[0].kind, 0
        for i, (level, quality, info) in enumerate(zip(levels, qualities, infos, strict=True)):
            metrics = checker.check(level).metrics
            pair = info, infos[i - 1]
            diversity = min(environment._problem.diversity(*p) for p in (pair, pair[::-1]))
            agreed += (
                all(metrics[name] == info[name] for name in ("regions", *kind.controls))
                and abs(metrics["quality"] - quality) < 1e-6
                and abs(kind.difference(level, levels[i - 1]) - diversity) < 1e-6
            )
        work = f"{path.stem}: random levels on which the metrics agree"
        yield Row(work, "", "", f"{agreed:,}", "1,000", agreed == 1000)
        quality = Resolver(pcg.Recipe.load(path)).setup(0).metrics["quality"]
        [ours] = side_by_side(lambda: quality(kind.batch(levels)))
        yield race(f"{path.stem}: an evaluation", "its own", seconds / 1000, ours / 1000, 100)

    return (row for path in RECIPES for row in measure(path))


def bench_first_solution():
    def measure(path):
        ga, began = peer("generators.ga").Generator(judge(path)), time.perf_counter()
        ga.reset(seed=100)
        while ga.best() < 1 and time.perf_counter() - began < GA_SECONDS:
            ga.update()
        theirs = time.perf_counter() - began
        runs = [
            lambda seed=seed: pcg.generate(path, seed=seed, count=1) for seed in range(100, 105)
        ]
        ours = statistics.median(side_by_side(*runs, rounds=1))
        name = "its GA" if ga.best() >= 1 else "its GA, none in"
        return race(f"{path.stem}: a first solution, ours controlled too", name, theirs, ours, 100)

    return map(measure, RECIPES)
