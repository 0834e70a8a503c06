import numpy as np
import pytest

import pcg
from pcg.rng import stream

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


def test_crossed_bounds_are_refused():
    with pytest.raises(pcg.InputError, match="low"):
        pcg.Integers(5, 1, 3)
