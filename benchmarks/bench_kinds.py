"""Terrain's evaluator against deap.gp, and what strategy maps cost."""

import sys
from pathlib import Path

import numpy as np
from deap import gp
from harness import Row, duration, race, side_by_side

import pcg
from pcg.fitness.simulation.strategy.wins import matches
from pcg.generators.terrain.gtp import Trees
from pcg.kinds.terrain.evaluator import evaluate
from pcg.kinds.terrain.expression import text_of
from pcg.rng import stream

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.terrain import primitive_set

TREES = 12


def terrain_race(side):
    """The same trees, noise and 32-bit arithmetic on both sides, from a parsed tree to heights."""
    genome, primitives = Trees(15), primitive_set(side)
    trees = [genome.tree(row) for row in genome.sample(TREES, stream(1))]
    peers = [gp.PrimitiveTree.from_string(text_of(tree), primitives) for tree in trees]

    def theirs():
        return [gp.compile(tree, primitives) for tree in peers]

    def ours():
        return [evaluate(tree, (side, side), (side, side)) for tree in trees]

    assert np.allclose(theirs(), ours(), atol=2e-3)
    times = (time / TREES for time in side_by_side(theirs, ours, rounds=3))
    return race(f"A terrain's tree, {side}²", "deap.gp over NumPy", *times, 10)


def match_cost(players):
    [level] = pcg.generate("strategy", seed=1, options={"players": players})
    batch = level.kind.batch([level])
    [seconds] = side_by_side(lambda: matches(batch, 0, 1000, stream(1)))
    return Row(f"A strategy match, {players} players", "", duration(seconds / 1000), "")


def bench_terrain():
    yield from map(terrain_race, (65, 129, 257))


def bench_strategy():
    yield from map(match_cost, (2, 4))
