"""A metric in plain Python. It can also read the others, as `level.metrics["turns"]`."""

from itertools import groupby


def longest_run(level):
    """The most moves that the solution makes in one direction."""
    return max(len(list(run)) for _, run in groupby(level.solution))
