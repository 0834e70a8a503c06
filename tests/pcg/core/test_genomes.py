import itertools

import numpy as np
import pytest

import pcg
from pcg.generators.maze.tree import SpanningTree
from pcg.recipe.resolver import Resolver
from pcg.rng import stream
from support.recipes import GENERATORS

BOUNDED = [
    (pcg.Bits(40, columns=8), 0, 1),
    (pcg.Integers([-3, 5, 7], [3, 5, 1000]), [-3, 5, 7], [3, 5, 1000]),
    (pcg.Integers(-(2**31), 2**31 - 1, 2), -(2**31), 2**31 - 1),
    (pcg.Reals(-1, 2.5, 6), -1, 2.5),
]


@pytest.mark.parametrize(("genome", "low", "high"), BOUNDED)
def test_operators_keep_genes_in_bounds_and_change_them(genome, low, high):
    rng = stream(1)
    rows = genome.sample(200, rng)
    for _ in range(20):
        before, mates = rows.copy(), rows[::-1].copy()
        genome.crossover(rows, mates, rng)
        assert ((rows == before) | (rows == mates)).all()
        crossed = rows.copy()
        genome.mutate(rows, rng)
        assert (rows != crossed).any(axis=1).mean() > 0.6
        assert ((low <= rows) & (rows <= high)).all()


def test_a_joined_genome_mutates_one_part_by_weight():
    genome, rng = pcg.Joined([pcg.Seed(), pcg.Bits(3), pcg.Seed()], [3, 0, 1]), stream(2)
    rows = genome.sample(2000, rng)
    before = genome.split(rows)
    genome.mutate(rows, rng)
    changed = [(a != b).any(axis=1) for a, b in zip(before, genome.split(rows), strict=True)]
    assert (np.sum(changed, axis=0) == 1).all()
    assert np.mean(changed, axis=1) == pytest.approx([0.75, 0, 0.25], abs=0.03)


@pytest.mark.parametrize(
    ("high", "cause"), [(-1, "above"), (np.array([2**40]), "32 bits"), (2.5, "whole")]
)
def test_bounds_that_cannot_be_are_refused(high, cause):
    with pytest.raises(pcg.InputError, match=cause):
        pcg.Integers(0, high, 3)


@pytest.mark.parametrize("generator", GENERATORS)
def test_built_in_operators_make_no_row_that_would_be_refused(generator):
    genome, rng = Resolver(pcg.Recipe(generator)).setup(0).generator.genome, stream(3)
    rows = genome.sample(16, rng)
    for _ in range(20):
        assert genome.fault(rows) == ""
        genome.crossover(rows, rows[::-1].copy(), rng)
        genome.mutate(rows, rng)


def test_the_rows_that_pass_for_trees_are_as_many_as_the_rooted_spanning_trees():
    genome = SpanningTree(3, 2, False, 0)
    rows = np.array(list(itertools.product(range(6), repeat=6)), np.uint8)
    # By Kirchhoff's theorem, a 3x2 grid has 15 spanning trees.
    assert sum(not genome.fault(row[None]) for row in rows) == 15 * 6
