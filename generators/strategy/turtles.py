"""Bases and resources as coordinates, and rock that turtles draw (after Togelius et al.)."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np

from pcg.core.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError
from pcg.core.generator import Generator, OptionCheck
from pcg.core.genome import Reals
from pcg.core.kernel import kernel
from pcg.core.validation import Table, about
from pcg.kinds.strategy.analysis import over_squares, walled
from pcg.kinds.strategy.batch import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    YARD,
    StrategyBatch,
    distances_from,
)
from pcg.rng import Rng, integers, uniforms

from .checks import deposit_problems, player_problems, symmetry_problems
from .symmetry import SYMMETRIES, Name, images

_TURTLE_GENES = "x", "y", "heading", "curl", "length", "girth", "gap"
_TURTLE = np.dtype([(gene, float) for gene in _TURTLE_GENES])
"""The genes of one ridge, each from 0 to 1. `gap` is how far along it the pass is."""
_BASE_MARGIN, _DEPOSIT_MARGIN = 6, 3
"""The fewest tiles from the map's rim."""
_BASE_CLEARING, _DEPOSIT_CLEARING, _PASS = 5.5, 3.0, 2.0
"""Radii that are kept free of rock."""
_MOST_WASTED = 0.05
_BEARINGS = 64
_COMPASS = np.round([[np.cos(a), np.sin(a)] for a in np.arange(_BEARINGS) * np.pi / 32], 6)
_TILES_IN_A_BATCH = 2**19
_STYLE_TILES = 12_000_000


class _Layouts(Reals):
    """A row has four parts: how far all bases are turned round the rim, a distance for each of a
    base's deposits, a bearing and a distance for every single base and deposit, and the turtles."""

    def __init__(self, bases: int, deposits: int, turtles: int) -> None:
        self._bases = bases
        self._starts = np.cumsum([1, deposits, 2 * bases * (1 + deposits)])
        super().__init__(0, 1, int(self._starts[-1]) + len(_TURTLE_GENES) * turtles)

    def parts(self, rows: Array) -> list[Array]:
        """Views of those four. The third is [row, base, it or a deposit, bearing or reach]."""
        turn, reaches, own, turtles = np.split(rows, self._starts, axis=1)
        own = own.reshape(len(rows), self._bases, -1, 2)
        return [turn, reaches, own, turtles]

    def sample(self, count: int, rng: Rng) -> Array:
        """Bases start evenly spaced, with deposits equally far off, so only rock is unfair."""
        rows = super().sample(count, rng)
        _, _, own, _ = self.parts(rows)
        own[:, :, 0], own[..., 1] = own[:, :1, 0], own[:, :1, :, 1]
        return rows

    def mutate(self, rows: Array, rng: Rng) -> None:
        """Genes end up as tiles, so the standard mutation's finer steps would change nothing."""
        count = len(rows)
        for changed in (count, count // 2, count // 4):
            places = np.arange(changed), integers(rng, self.width, changed)
            steps = (uniforms(rng, changed) - 0.5) * 2 / (1 << integers(rng, 4, changed))
            rows[places] = 1 - np.abs(1 - np.abs(rows[places] + steps))


class Turtles(Generator):
    """Bases round the rim, deposits around each base, and ridges with a pass through them."""

    name = "strategy.turtles"
    genome: _Layouts
    search: Mapping[str, Any] = {"algorithm": "es", "mu": 4, "patience": 1500}

    class Options(Table):
        players: Annotated[int, about("Bases", ge=MIN_PLAYERS, le=MAX_PLAYERS)] = 2
        symmetry: Annotated[Name, about("With none, fairness is searched for")] = "none"
        minerals: Annotated[int, about("Deposits for each player", ge=1, le=8)] = 3
        gas: Annotated[int, about("Deposits for each player", ge=1, le=8)] = 2
        ridges: Annotated[int, about("Of rock; 0 suits them to the size", ge=0, le=256)] = 0

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        self.width, self.height = brief.size
        area, players = self.width * self.height, options.players
        each = options.minerals + options.gas
        if area < (least := players * (150 + 30 * each)):
            side = math.isqrt(least - 1) + 1
            raise InputError(
                f"{players} players with {each} deposits each need {side}x{side} tiles",
                place="size",
            )
        self._images = images(options.symmetry, players, brief.size)
        self._mirrored = SYMMETRIES[options.symmetry].mirrored
        self._bases = players // len(self._images)
        self._resources = np.array([0] * options.minerals + [1] * options.gas)
        # The first deposit of each resource is at home; the later ones may lie ever further out.
        counts = options.minerals, options.gas
        ranks = np.concatenate([np.arange(count) / max(count - 1, 1) for count in counts])
        # Past four, bases crowd the rim, so deposits keep as near home as their number allows.
        self._crowd, furthest = max(1, players / 4), 0.7 * math.sqrt(area / players)
        self._roam = np.clip(1.5 * (each - 1), furthest / self._crowd, furthest) * ranks
        self._scale = math.sqrt(math.sqrt(area) / 64)
        ridges = options.ridges or round(math.sqrt(area) / 4)
        self.genome = _Layouts(self._bases, each, math.ceil(ridges / len(self._images)))
        self.batch_limit = max(1, min(256, _TILES_IN_A_BATCH // (area * players)))
        self.style_budget = max(400, min(1200, _STYLE_TILES // area)) * max(1, self._bases - 1)
        if any(name.startswith("win_") for name in brief.require):
            # Playing a candidate costs as much as a hundred others: style less, and restart sooner.
            # Lucky matches pass for progress, so they must not earn a hopeless map more patience.
            self.style_budget, self.search = 40, {**self.search, "patience": 300, "steady": True}

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        return {
            "players": lambda level: player_problems(level, options.players),
            "symmetry": lambda level: symmetry_problems(level, options.symmetry),
            "minerals": lambda level: deposit_problems(level, "minerals", options.minerals),
            "gas": lambda level: deposit_problems(level, "gas", options.gas),
        }

    def style(self) -> Mapping[str, Any]:
        return {
            "fairness": {"goal": "max", "weight": 2 * self._crowd**2},
            "base_distance": {"goal": "max", "weight": 0.3},
            "spread": {"goal": "max", "weight": 0.3},
            "choke_points": {"target": 3 + self.options.players * 3 // 2, "weight": 0.6},
            "contested_resources": {"target": self.options.players, "weight": 0.3},
            "build_room": {"goal": "max", "weight": 0.2},
            "floor_share": {"target": 0.7, "weight": 2},
        }

    def limits(self) -> Mapping[str, Limit]:
        each = len(self._resources)
        reason = "there are no more; raise options.minerals or options.gas"
        return {
            "safe_resources": Limit(reason, high=each),
            "contested_resources": Limit(reason, high=each * self.options.players),
        }

    def express(self, genomes: Array) -> StrategyBatch:
        count = len(genomes)
        *placing, turtles = self.genome.parts(genomes.clip(0, 1))
        bases, deposits = self._places(*placing)
        rock, cleared = drawn = np.zeros((2, count, self.height, self.width), np.uint8)
        _draw(turtles.copy().view(_TURTLE), self._scale, bases, deposits, rock, cleared)
        for image in self._images[1:]:
            drawn |= drawn.reshape(2 * count, -1).take(image, axis=1).reshape(drawn.shape)
        floor = cleared | 1 - rock
        # Splinters of rock are swept away, and cracks less than three tiles wide are filled in.
        solid = over_squares(np.bitwise_and, 1 - walled(floor), 1)
        floor = walled(floor | 1 - over_squares(np.bitwise_or, solid, 2))
        floor = over_squares(np.bitwise_or, over_squares(np.bitwise_and, floor, 1), 1)

        bases, deposits = (
            self._images.T[t].swapaxes(1, 2).reshape(count, -1) for t in (bases, deposits)
        )
        distance = distances_from(bases, floor)
        reached = distance[:, 0] >= 0
        things = np.concatenate([bases, deposits], axis=1)
        flaws = (~np.take_along_axis(reached, things, 1)).sum(1) + self._crowding(things)
        # What the bases cannot reach becomes rock, unless that would waste much of the map.
        wasted = floor.sum(axis=(1, 2), dtype=np.int32) - np.count_nonzero(reached, axis=1)
        flaws = flaws + (wasted / reached.shape[1] - _MOST_WASTED).clip(0)
        resources = np.tile(self._resources, (count, self.options.players))
        floor = reached.view(np.uint8).reshape(floor.shape)
        return StrategyBatch(self.kind, flaws, floor, bases, deposits, resources, distance)

    def _places(
        self, turn: FloatArray, reaches: FloatArray, own: FloatArray
    ) -> tuple[IntArray, IntArray]:
        """The tiles of one copy's bases and deposits. Each has its `own` bearing and reach.

        Most of a deposit's reach is shared with the matching deposit of every other base, so that
        maps start out nearly fair, and stay so under most mutations.
        """
        bearing, reach = own[..., 0], own[..., 1]
        sector = (np.arange(self._bases) + 0.25 + 0.5 * bearing[..., 0]) / self.options.players
        half = np.array([self.width - 1, self.height - 1]) / 2
        outwards = _on_diamond(sector + (0 if self._mirrored else turn))
        outwards /= np.abs(outwards).max(axis=-1, keepdims=True)
        bases = (half + outwards * (half - _BASE_MARGIN) * (0.8 + 0.2 * reach[..., :1])).round()

        shared = reaches[:, None]
        moves = (
            2 * YARD + 1 + 2 * shared + self._roam * (0.2 + 0.55 * shared + 0.25 * reach[..., 1:])
        )
        # The first deposit has its own bearing, and the others keep away from it.
        laps = bearing[..., 1:2] + (0.15 + 0.7 * bearing[..., 1:])
        laps[..., 0] = bearing[..., 1]
        east, south = np.moveaxis(_on_diamond(laps), -1, 0)
        across = (east * moves.round()).round()
        steps = np.stack([across, np.copysign(moves.round() - np.abs(across), south)], axis=-1)
        # A step that would leave the map is taken the other way, which is as far.
        room, homes = half - _DEPOSIT_MARGIN, bases[:, :, None] - half
        steps[np.abs(homes + steps) > room] *= -1
        deposits = half + (homes + steps).clip(-room, room)
        tiles = (p.round().astype(np.int64) @ (1, self.width) for p in (bases, deposits))
        return next(tiles), next(tiles).reshape(len(own), -1)

    def _crowding(self, things: IntArray) -> IntArray:
        """Things in a base's yard, or so near each other that they would look like one."""
        y, x = np.divmod(things.astype(np.int32), self.width)
        gaps = np.maximum(*(np.abs(axis[:, None] - axis[:, :, None]) for axis in (x, y)))
        near: IntArray = (gaps <= YARD).sum(axis=(1, 2)) - things.shape[1]
        return near // 2


def _on_diamond(laps: FloatArray) -> FloatArray:
    """Points with |x| + |y| = 1, going clockwise from the top."""
    waves = np.stack([laps + 0.75, laps + 0.5], axis=-1) % 1
    return np.asarray(np.abs(waves - 0.5) * 4 - 1)


@kernel(allocates=False)
def _draw(
    turtles: Array,
    scale: float,
    bases: IntArray,
    deposits: IntArray,
    rocks: ByteArray,
    clearings: ByteArray,
) -> None:
    """Marks one copy's ridges, and the passes and yards that are kept free of them."""
    count, height, width = rocks.shape
    for i in range(count):
        rock, cleared = rocks[i], clearings[i]
        for turtle in turtles[i]:
            x, y = turtle.x * (width - 1), turtle.y * (height - 1)
            heading, steps = turtle.heading * _BEARINGS, int(2 + 26 * scale * turtle.length)
            gap = int(1.3 * turtle.gap * steps)
            for step in range(steps):
                # It sways and swells as it goes, and tapers at both ends.
                sway = _COMPASS[int(step * 7 + turtle.girth * 200) % _BEARINGS, 0]
                swell = _COMPASS[int(step * 11 + turtle.curl * 200) % _BEARINGS, 0]
                taper = min(1.0, 0.7 + 0.15 * min(step, steps - 1 - step))
                girth = (2.0 + 2 * turtle.girth * turtle.girth + 0.5 * swell) * taper * scale
                east, south = _COMPASS[int(heading + 4 * sway + 64 * _BEARINGS) % _BEARINGS]
                _disc(rock, x, y, girth)
                if step == gap and steps > 8:
                    for across in range(-int(girth) - 1, int(girth) + 2):
                        _disc(cleared, x - south * across, y + east * across, _PASS)
                x, y = x + 1.3 * east, y + 1.3 * south
                heading += (turtle.curl - 0.5) * 2.4 / scale
        for tile in bases[i]:
            _disc(cleared, float(tile % width), float(tile // width), _BASE_CLEARING)
        for tile in deposits[i]:
            _disc(cleared, float(tile % width), float(tile // width), _DEPOSIT_CLEARING)


@kernel(allocates=False)
def _disc(grid: ByteArray, x: float, y: float, radius: float) -> None:
    height, width = grid.shape
    for row in range(max(math.ceil(y - radius), 0), min(math.floor(y + radius) + 1, height)):
        half = math.sqrt(max(radius * radius - (row - y) * (row - y), 0.0))
        for column in range(max(math.ceil(x - half), 0), min(math.floor(x + half) + 1, width)):
            grid[row, np.uint64(column)] = 1
