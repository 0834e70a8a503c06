"""Genetic Terrain Programming (after Frade, Fernández de Vega and Cotta)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from pcg.core.arrays import Array
from pcg.core.brief import Brief
from pcg.core.errors import InputError
from pcg.core.generator import Generator, OptionCheck
from pcg.core.genome import Genome
from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem
from pcg.core.validation import Table, about
from pcg.kinds.terrain.expression import (
    HILLS,
    MAX_NODES,
    PRIMITIVES,
    RIDGES,
    Node,
    Tree,
    end_of,
    text_of,
)
from pcg.kinds.terrain.level import TerrainLevel
from pcg.rng import Rng, below

_CODES = [[c for c, p in enumerate(PRIMITIVES) if p.operands == count] for count in range(4)]
_CODES[0] += [HILLS, RIDGES, RIDGES]
"""The primitives to draw from, by their number of operands."""
_SAMPLES_IN_A_BATCH = 2**19
_STYLE_SAMPLES, _MOST_SAMPLES = 4_000_000, 10_000 * 1025**2


class Trees(Genome):
    """A tree of at most `nodes` primitives a row, in prefix order, and then zeros."""

    dtype = np.int16

    def __init__(self, nodes: int) -> None:
        self.nodes, self.width = nodes, 3 * nodes

    def tree(self, row: Array) -> Tree:
        nodes = [(code, a, b) for code, a, b in row.reshape(-1, 3).tolist()]
        return nodes[: end_of(nodes, 0)]

    def row(self, tree: Tree) -> Array:
        return np.array(tree + [(0, 0, 0)] * (self.nodes - len(tree)), self.dtype).ravel()

    def sample(self, count: int, rng: Rng) -> Array:
        least = (self.nodes + 2) // 3
        sizes = [least + below(rng, least) for _ in range(count)]
        return np.array([self.row(_grown(size, rng)) for size in sizes])

    def mutate(self, rows: Array, rng: Rng) -> None:
        for row in rows:
            tree = self.tree(row)
            at = below(rng, len(tree))
            end, spare = end_of(tree, at), self.nodes - len(tree)
            choice = below(rng, 5)
            if choice == 0:
                tree[at:end] = _grown(1 + below(rng, min(5, spare + end - at)), rng)
            elif choice == 1 and spare >= 2:
                tree[at:end] = [_node(2, rng), *tree[at:end], _node(0, rng)]
            elif choice == 2 and spare:
                tree.insert(at, _node(1, rng))
            elif choice == 3 or not PRIMITIVES[tree[at][0]].numbers:
                tree[at] = _node(PRIMITIVES[tree[at][0]].operands, rng)
            else:
                tree[at] = _retuned(tree[at], rng)
            row[:] = self.row(tree)

    def crossover(self, rows: Array, mates: Array, rng: Rng) -> None:
        """A subtree is replaced by one of the mate's, if the result is not too large."""
        for row, mate in zip(rows, mates, strict=True):
            tree, other = self.tree(row), self.tree(mate)
            at, root = below(rng, len(tree)), below(rng, len(other))
            tree[at : end_of(tree, at)] = other[root : end_of(other, root)]
            if len(tree) <= self.nodes:
                row[:] = self.row(tree)

    def fault(self, rows: Array) -> str:
        """Their numbers are checked when the expression is parsed."""
        codes = rows[:, ::3]
        if codes.min() < 0 or codes.max() >= len(PRIMITIVES):
            return f"a primitive is from 0 to {len(PRIMITIVES) - 1}"
        wanted = np.array([primitive.operands - 1 for primitive in PRIMITIVES])[codes].cumsum(1)
        return "" if (wanted < 0).any(axis=1).all() else "a tree lacks an operand"


def _node(operands: int, rng: Rng) -> Node:
    code = _CODES[operands][below(rng, len(_CODES[operands]))]
    numbers = [n.low + below(rng, n.high - n.low + 1) for n in PRIMITIVES[code].numbers] + [0, 0]
    return code, numbers[0], numbers[1]


def _retuned(node: Node, rng: Rng) -> Node:
    """With another first number. A terminal keeps its seed, so it looks much as before."""
    number = PRIMITIVES[node[0]].numbers[0]
    return node[0], number.low + below(rng, number.high - number.low + 1), node[2]


def _grown(size: int, rng: Rng) -> Tree:
    """A random tree of exactly `size` nodes."""
    operands = min(size - 1, (1, 2, 2, 2, 3)[below(rng, 5)])
    tree, left = [_node(operands, rng)], size - 1
    for later in reversed(range(operands)):
        part = 1 + below(rng, left - later) if later else left
        tree += _grown(part, rng)
        left -= part
    return tree


class Gtp(Generator):
    """Genetic Terrain Programming: an expression tree over noise, bred by swapping subtrees."""

    name = "terrain.gtp"
    search = {"budget": 2_000}
    genome: Trees

    class Options(Table):
        nodes: Annotated[int, about("The most primitives in a tree", ge=3, le=MAX_NODES)] = 15

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        self.genome = Trees(options.nodes)
        samples = brief.size[0] * brief.size[1]
        self.batch_limit = max(1, _SAMPLES_IN_A_BATCH // samples)
        self.style_budget = max(8, min(self.style_budget, _STYLE_SAMPLES // samples))
        if not brief.objectives:
            # The search then ends soon after its first success, so a larger budget is rarely spent.
            self.search = {"budget": max(2_000, min(10_000, _MOST_SAMPLES // samples))}

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        def node_problems(level: TerrainLevel) -> list[Problem]:
            if len(level.tree) <= options.nodes:
                return []
            wanted = f"at most {options.nodes} primitives"
            return [OptionProblem("nodes", wanted, f"the expression has {len(level.tree)}")]

        return {"nodes": node_problems}

    def build(self, genome: Array) -> TerrainLevel:
        width, height = self.brief.size
        return TerrainLevel(
            kind=self.kind,
            width=width,
            height=height,
            expression=text_of(self.genome.tree(genome)),
            landscape=self.brief.settings.landscape,
        )

    def encode(self, level: TerrainLevel) -> Array:
        if len(level.tree) > self.genome.nodes:
            raise InputError(f"it has {len(level.tree)} primitives", "raise options.nodes to that")
        return self.genome.row(level.tree)

    def style(self) -> Mapping[str, Any]:
        return {
            "accessible_share": {"draw": [0.45, 0.7]},
            "water_share": {"draw": [0.04, 0.25]},
            # A target, since the steepest terrain of all is one spike in an empty sea.
            "slope": {"target": 22, "weight": 0.7},
            "cliff_share": {"goal": "min", "weight": 0.5},
            "edge_length": {"goal": "min", "weight": 0.05},
        }
