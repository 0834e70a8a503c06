"""What the maze genotypes share: placing the start and the exit, and filling in cut-off floor."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from pcg.core.arrays import Array, BoolArray, ByteArray, Point
from pcg.core.brief import Brief, Limit
from pcg.core.errors import ImpossibleError, InputError
from pcg.core.generator import Generator, OptionCheck
from pcg.core.genome import Genome, Joined
from pcg.core.kind import Kind
from pcg.core.validation import about
from pcg.formats.sketch import Sketch, SketchOptions, read_sketch, sketch_checks, sketch_size
from pcg.kinds.grid.kind import end_problems, wall_problems
from pcg.kinds.grid.level import GridLevel
from pcg.kinds.maze import MazeBatch

from .checks import checkpoint_problems, fixed_end_problems
from .ends import FREE, EndGenes, EndRules, place_ends
from .pins import Pins

_TILES_IN_A_BATCH = 2**21
_STYLE_TILES = 60_000_000
"""Style stops after this many tiles have been evaluated, so that a huge maze is still quick."""
_NO_GENES = np.zeros((0, 3), np.int32)
_BLIND_TO_ENDS = {"dead_ends", "dead_end_length", "junctions", "loops", "floor_share", "symmetry"}


class MazeOptions(SketchOptions):
    start: Annotated[Point | None, about("Fix the start at [x, y]")] = None
    exit: Annotated[Point | None, about("Fix the exit at [x, y]")] = None
    checkpoints: Annotated[
        tuple[Point, ...], about("Tiles that must be reachable, as [[x, y], ...]", max_length=64)
    ] = ()


class MazeGenerator(Generator):
    """A genotype gives a `layout` genome and `carve`s it; genes for the two ends are added here."""

    Options = MazeOptions

    def __init__(self, brief: Brief, options: MazeOptions) -> None:
        self.sketch = read_sketch(options, brief)
        if self.sketch:
            options = _with_pinned_ends(options, self.sketch)
        super().__init__(brief, options)
        self.width, self.height = brief.size
        area = self.width * self.height
        self.batch_limit = max(1, min(256, _TILES_IN_A_BATCH // area))
        self.style_budget = max(8, min(self.style_budget, _STYLE_TILES // area))
        self._ends = self._rules_for_ends()
        self.genome = self.layout()
        self._genes = None
        if not (options.start and options.exit):
            ends = EndGenes(self.width, self.height)
            self.genome = self._genes = Joined([self.genome, ends], weights=[9, 1])
        self._pins = Pins(self.sketch, self.lattice()) if self.sketch else None

    @classmethod
    def size_for(cls, options: MazeOptions, kind: Kind[Any], folder: Path) -> Point | None:
        return sketch_size(options, kind, folder)

    @property
    def has_fixed_tiles(self) -> bool:
        """A fixed tile may open a wall that the genotype never would."""
        options = self.options
        return bool(options.start or options.exit or options.checkpoints or self.sketch)

    def layout(self) -> Genome:
        raise NotImplementedError

    def carve(self, layouts: Array, tiles: ByteArray) -> None:
        """Set each maze's floor to 1 in `tiles`, which is (count, height, width) and all 0."""
        raise NotImplementedError

    def lattice(self) -> BoolArray | None:
        """The only tiles that `carve` can make floor, as [y, x], if it keeps to a lattice."""
        return None

    def encode_with(self, level: GridLevel, layout_of: Callable[[BoolArray], Array]) -> Array:
        """The genome of a level: `layout_of` encodes its floor, and the ends' genes are added."""
        if (level.width, level.height) != (self.width, self.height):
            raise InputError(
                f"it is {level.width}x{level.height}, but the size is {self.width}x{self.height}",
                "leave the size out",
            )
        if problems := end_problems(level) + wall_problems(level):
            first = problems[0]
            raise InputError(
                f"{first.message} at {first.at}" if first.at else first.message, "mend it"
            )
        layout = layout_of(level.walkable)
        if self._genes is None:
            return layout
        start, exit = (level.find(type)[0] for type in ("start", "exit"))
        other = start if self.options.exit else exit
        ends = np.array([[start.x, start.y, -(other.y * self.width + other.x)]], np.int32)
        row: Array = self._genes.join([layout[None], ends])[0]
        return row

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        return {
            **sketch_checks(options, brief),
            "start": lambda level: fixed_end_problems(level, "start", options.start),
            "exit": lambda level: fixed_end_problems(level, "exit", options.exit),
            "checkpoints": lambda level: checkpoint_problems(level, options.checkpoints),
        }

    def style(self) -> Mapping[str, Any]:
        return {
            "decisions": "max",
            "dead_end_length": "max",
            "exit_depth": {"goal": "max", "weight": 0.5},
            "spread": {"goal": "max", "weight": 0.3},
            "floor_share": {"target": 0.5, "weight": 4},
        }

    def limits(self) -> Mapping[str, Limit]:
        start, exit = self.options.start, self.options.exit
        if not (start and exit):
            return {}
        gap = abs(start[0] - exit[0]) + abs(start[1] - exit[1])
        band = self.brief.band("path_length")
        if (
            math.isfinite(band.low)
            and band.high < math.ceil(band.low) + 1
            and (math.ceil(band.low) - gap) % 2
        ):
            raise ImpossibleError(
                f"path_length{band} is impossible: every route from {start} to {exit} has an "
                f"{'odd' if gap % 2 else 'even'} length",
                "change it by 1, or move an end",
            )
        return {"path_length": Limit("the fixed start and exit are that far apart", low=gap)}

    def express(self, genomes: Array) -> MazeBatch:
        count = len(genomes)
        layouts, genes = self._genes.split(genomes) if self._genes else (genomes, _NO_GENES)
        tiles = np.zeros((count, self.height, self.width), np.uint8)
        self.carve(layouts, tiles)
        if self._pins:
            self._pins.stamp(tiles)
        distance = np.empty(tiles.shape, np.int32)
        flat_tiles, flat_distance = tiles.reshape(count, -1), distance.reshape(count, -1)
        starts, exits, flaws = np.empty(count, np.int64), np.empty(count, np.int64), np.zeros(count)
        queue = np.empty(self.width * self.height, np.uint32)
        place_ends(flat_tiles, flat_distance, genes, self._ends, queue, (starts, exits, flaws))
        if self._pins:
            ends = ((starts, self.options.start), (exits, self.options.exit))
            self._pins.add_flaws(flat_distance, [end for end, fixed in ends if not fixed], flaws)
        return MazeBatch(self.kind, flaws, distance, starts, exits, self._ends.checkpoints)

    def _tile(self, option: str, point: Point | None) -> int:
        if point is None:
            return FREE
        x, y = point
        if not (0 < x < self.width - 1 and 0 < y < self.height - 1):
            raise InputError(
                f"[{x}, {y}] is not inside the outer wall",
                f"x goes from 1 to {self.width - 2} and y from 1 to {self.height - 2}",
                place=f"options.{option}",
            )
        if self.sketch and self.sketch.wall[y, x]:
            raise InputError(f"[{x}, {y}] is a pinned wall", "move it", place=f"options.{option}")
        return y * self.width + x

    def _rules_for_ends(self) -> EndRules:
        checkpoints = np.array(
            [self._tile("checkpoints", at) for at in self.options.checkpoints], np.int64
        )
        start, exit = self._tile("start", self.options.start), self._tile("exit", self.options.exit)
        if start == exit != FREE:
            raise InputError(
                "the start and the exit are the same tile", "move one", place="options"
            )
        band, area = self.brief.band("path_length"), self.width * self.height
        shortest, longest = math.ceil(max(band.low, 1)), math.floor(min(band.high, area))
        # The ends are kept well apart, unless the recipe asks for something that this could harm.
        harmless = _BLIND_TO_ENDS | {"path_length"}
        objective = self.brief.objectives.get("path_length")
        apart = harmless >= {*self.brief.require, *self.brief.objectives}
        apart &= objective is None or objective.goal == "max"
        gap = min((self.width + self.height) // 4, longest // 2) if apart else 0
        return EndRules(
            self.width, start, exit, checkpoints, shortest, longest, gap, 80 if apart else 0
        )


def _with_pinned_ends(options: MazeOptions, sketch: Sketch) -> MazeOptions:
    """A start, exit or checkpoint in the sketch is fixed there, as if the options said so."""
    for entity in sketch.entities:
        if entity.type not in ("start", "exit", "checkpoint"):
            raise InputError(
                f"a maze cannot pin the {entity.type} at {entity.at}",
                "remove it",
                place="options.sketch",
            )
    checkpoints = dict.fromkeys([*options.checkpoints, *sketch.places("checkpoint")])
    places: dict[str, Any] = {"checkpoints": tuple(checkpoints)}
    for end in ("start", "exit"):
        for at in sketch.places(end):
            if getattr(options, end) not in (None, at):
                raise InputError(
                    f"the sketch has it at {at}", "leave one of them out", place=f"options.{end}"
                )
            places[end] = at
    return msgspec.structs.replace(options, **places)
