"""Mazes against textbook deap, stock pymoo and mazelib."""

import random
import statistics
import time
from collections import deque

import numpy as np
from harness import Row, duration, peer, race, side_by_side, timed

import pcg
from pcg.recipe.resolver import Resolver

SIDE = 32
INNER = SIDE - 2
MU, LAMBDA, EVALUATIONS = 10, 100, 10_000
SEEDS = range(100, 105)
BIT_MAZE = {
    "generator": "maze.direct",
    "size": (SIDE, SIDE),
    "options": {"start": (1, 1), "exit": (INNER, INNER)},
}


def longest_route(walls):
    """The textbook fitness: a breadth-first search from corner to corner."""
    distance = {(0, 0): 0}
    queue = deque([(0, 0)])
    while queue:
        x, y = here = queue.popleft()
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            inside = 0 <= nx < INNER and 0 <= ny < INNER
            if inside and not walls[ny * INNER + nx] and (nx, ny) not in distance:
                distance[nx, ny] = distance[here] + 1
                queue.append((nx, ny))
    return (distance.get((INNER - 1, INNER - 1), 0),)


def textbook_es(seed):
    from deap import algorithms, base, creator, tools

    if not hasattr(creator, "Maze"):
        creator.create("Longest", base.Fitness, weights=(1.0,))
        creator.create("Maze", list, fitness=creator.Longest)
    random.seed(seed)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", longest_route)
    toolbox.register("mutate", tools.mutFlipBit, indpb=4 / INNER**2)
    toolbox.register("select", tools.selBest)
    fresh = [creator.Maze(random.random() < 0.25 for _ in range(INNER**2)) for _ in range(LAMBDA)]
    generations = EVALUATIONS // LAMBDA - 1
    last, _ = algorithms.eaMuPlusLambda(
        fresh, toolbox, MU, LAMBDA, 0, 1, generations, verbose=False
    )
    return max(maze.fitness.values[0] for maze in last)


def our_es(seed, **keys):
    search = {"algorithm": "es", "mu": MU, "lambda": LAMBDA, "budget": EVALUATIONS}
    return pcg.generate(BIT_MAZE, seed=seed, search=search, **keys)[0].metrics["path_length"]


def bench_es():
    theirs, ours, to_match = [], [], []
    for seed in SEEDS:
        seconds, quality = timed(lambda: textbook_es(seed))  # noqa: B023
        goal = {"require": {"path_length": {"min": quality}}, "objectives": {}}
        whole, matched = side_by_side(
            lambda: our_es(seed, objectives={"path_length": "max"}),  # noqa: B023
            lambda: pcg.generate(BIT_MAZE, seed=seed, **goal),  # noqa: B023
        )
        theirs.append(seconds)
        ours.append(whole)
        to_match.append(matched)
    theirs, ours, to_match = map(statistics.median, (theirs, ours, to_match))
    work = f"{MU}+{LAMBDA} ES on a 32x32 bit maze"
    yield race(f"{work}: an evaluation", "deap", theirs / EVALUATIONS, ours / EVALUATIONS, 100)
    yield race(f"{work}: reaching deap's final route", "deap", theirs, to_match, 100)


TWO_OBJECTIVES = {"path_length": "max", "dead_ends": "max"}


def stock_nsga2(seed):
    """pymoo's own algorithm and operators, on our compiled evaluation."""
    from pymoo.algorithms.moo.nsga2 import NSGA2
    from pymoo.core.problem import Problem
    from pymoo.operators.crossover.pntx import TwoPointCrossover
    from pymoo.operators.mutation.bitflip import BitflipMutation
    from pymoo.optimize import minimize

    setup = Resolver(pcg.Recipe(**BIT_MAZE)).setup(0)

    class Mazes(Problem):
        def _evaluate(self, x, out, *args, **kwargs):
            batch = setup.generator.express(np.ascontiguousarray(x, np.uint8))
            values = [setup.metrics[name](batch) for name in TWO_OBJECTIVES]
            out["F"], out["G"] = -np.nan_to_num(np.column_stack(values)), batch.flaws

    algorithm = NSGA2(
        pop_size=100,
        sampling=np.random.default_rng(seed).random((100, INNER**2)) < 0.25,
        crossover=TwoPointCrossover(),
        mutation=BitflipMutation(),
        eliminate_duplicates=False,  # Its default would triple pymoo's time.
    )
    problem = Mazes(n_var=INNER**2, n_obj=2, n_ieq_constr=1, xl=0, xu=1, vtype=bool)
    return minimize(problem, algorithm, ("n_eval", EVALUATIONS), seed=seed).F


def our_nsga2(seed):
    search = {"algorithm": "nsga2", "population": 100, "budget": EVALUATIONS}
    front = pcg.generate(BIT_MAZE, seed=seed, objectives=TWO_OBJECTIVES, search=search, front=True)
    return -np.array([[level.metrics[name] for name in TWO_OBJECTIVES] for level in front], float)


def bench_nsga2():
    from pymoo.indicators.hv import HV

    stock_nsga2(0), our_nsga2(0)
    runs = [(timed(lambda s=s: stock_nsga2(s)), timed(lambda s=s: our_nsga2(s))) for s in SEEDS]
    seconds = [statistics.median(run[side][0] for run in runs) / EVALUATIONS for side in (0, 1)]
    volume = HV(ref_point=np.zeros(2))
    theirs, ours = (statistics.mean(volume(run[side][1]) for run in runs) for side in (0, 1))
    yield race("NSGA-II on the same maze: an evaluation", "pymoo", *seconds, 3)
    work = "NSGA-II: hypervolume at equal evaluations"
    yield Row(
        work, f"pymoo {theirs:.0f}", f"{ours:.0f}", f"{ours / theirs:.2f}x", "1x", ours >= theirs
    )


def bench_plain_maze():
    backtracker = peer("mazelib.generate.BacktrackingGenerator").BacktrackingGenerator
    for side, count, target in ((33, 100, 2), (129, 10, 10)):
        theirs, batch, singly = side_by_side(
            lambda s=side, n=count: [backtracker(s // 2, s // 2).generate() for _ in range(n)],
            lambda s=side, n=count: pcg.generate("maze.seed", size=(s, s), count=n, workers=1),
            lambda s=side, n=count: [pcg.generate("maze.seed", size=(s, s)) for _ in range(n)],
        )
        work = f"A verified perfect maze, {side}x{side}"
        yield race(f"{work}, in a batch", "mazelib", theirs / count, batch / count, target)
        yield race(f"{work}, a call each", "mazelib", theirs / count, singly / count, target)


def bench_default_maze():
    pcg.generate("maze")
    for size in ((41, 31), (129, 97)):
        began = time.perf_counter()
        pcg.generate("maze", size=size, seed=100, count=10, workers=1)
        each = duration((time.perf_counter() - began) / 10)
        yield Row(f"A default maze, {size[0]}x{size[1]}, with style", "", each, "")
