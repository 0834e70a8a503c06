"""A kind that is not a grid, with a generator, two metrics and a search, in plain Python."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

import pcg

SCALE = "CDEFGABc"


@dataclass(eq=False, kw_only=True)
class Tune(pcg.Level):
    notes: str


class Melody(pcg.Kind):
    """A short tune that ends on C."""

    name = "melody"
    level_type = Tune
    headline = ("leaps", "variety")

    def verify(self, level, *, generated=False):
        if set(level.notes) - set(SCALE) or not level.notes.endswith("C"):
            return [pcg.Problem("unresolved", "the tune must keep to the scale, and end on C")]
        return []


class Notes(pcg.Generator):
    """A gene for each note."""

    name = "melody.notes"

    class Options(pcg.Table):
        length: Annotated[int, pcg.about("Notes", ge=1, le=1000)] = 16

    def __init__(self, brief, options):
        super().__init__(brief, options)
        self.genome = pcg.Integers(0, len(SCALE) - 1, options.length)

    def build(self, genome):
        return Tune(kind=self.kind, notes="".join(SCALE[gene] for gene in genome))


@pcg.metric(kinds=("melody",), whole=True, costly=False)
def leaps(tune):
    """Intervals of more than one step."""
    return sum(abs(SCALE.index(a) - SCALE.index(b)) > 1 for a, b in pairwise(tune.notes))


@pcg.metric(kinds=("melody",), whole=True, costly=False)
def variety(tune):
    """Different notes."""
    return len(set(tune.notes))


class HillClimb(pcg.Search):
    """Keeps one genome, and takes any mutant that is no worse."""

    name = "hill-climb"

    def run(self, task):
        best, scores = task.populate(1)
        record = scores.violation[0], scores.cost[0]
        while True:
            mutant = best.copy()
            task.genome.mutate(mutant, task.rng)
            scores = task.evaluate(mutant)
            if (scores.violation[0], scores.cost[0]) <= record:
                best, record = mutant, (scores.violation[0], scores.cost[0])
