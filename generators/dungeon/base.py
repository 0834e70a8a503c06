"""What the genotypes of rooms share: from a layout to corridors, locks, contents and a batch."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np

from pcg.arrays import Array, ByteArray, IntArray
from pcg.kinds.dungeon.batch import THING_COLUMNS, DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.plugin.generator import Generator
from pcg.plugin.genome import Genome, Joined
from pcg.recipe.brief import Brief, Limit

from .contents import place_enemies, place_items
from .corridors import OUR_DOOR_COLUMNS, PAIRS_A_ROOM, connect, stamp
from .library import WALKABLE, WALL_CODE, Library, library_of
from .locks import ALL_ROOM_COLUMNS, hang, lock_up, measure_routes
from .options import LayoutOptions, RoomOptions
from .population import KEYS, LOOPS, SMALL, THREAT, VAULTS, Population
from .slots import ABSENT, SHAPE, SLOT_COLUMNS, Programme

_TILES_IN_A_BATCH = 2**19
_STYLE_TILES = 40_000_000
"""Style stops after this many tiles have been evaluated, so that a huge dungeon is still quick."""
_COSTLY_STYLE = 0


@dataclasses.dataclass(eq=False, kw_only=True)
class NamedRooms(DungeonBatch):
    """Rooms that `options.graph` names carry their names among their tags."""

    names: Sequence[str]

    def level(self, row: int) -> DungeonLevel:
        level = super().level(row)
        if len(self.names) == len(level.rooms):
            level.rooms = tuple(
                msgspec.structs.replace(room, tags=tuple(dict.fromkeys((name, *room.tags))))
                for name, room in zip(self.names, level.rooms, strict=True)
            )
        return level


class RoomGenerator(Generator):
    """A genotype gives a `layout` genome; genes for loops, keys and contents are added here."""

    Options: ClassVar[type[LayoutOptions]] = RoomOptions
    reach = 14
    """How far apart two rooms may be for a corridor to be tried between them."""

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        self.width, self.height = brief.size
        self.library = self.rooms_to_use()
        self.programme = Programme(brief, options, self.library)
        self.slots, self.shapes = self.programme.slots, self.library.shapes
        self.population = Population(brief, options, self.programme)
        dials = self.population.dials
        self.plays = dials.low[THREAT] != dials.high[THREAT]
        """Whether the recipe asks for something that the enemies may decide."""
        free = int((dials.low != dials.high).sum()) - 1
        weights = [1, 1] if self.plays else [1, 0.1 * free + 0.01]
        self.genome = self._genes = Joined([self.layout(), dials], weights)
        area = self.width * self.height
        self.batch_limit = max(1, min(256, _TILES_IN_A_BATCH // area))
        style = _COSTLY_STYLE if self.plays else self.style_budget
        self.style_budget = min(style, _STYLE_TILES // area)

    def rooms_to_use(self) -> Library:
        sources = self.options.templates
        sources = (sources,) if isinstance(sources, str) else sources
        return library_of(sources, self.brief.folder, self.options.corridor_width)

    def layout(self) -> Genome:
        raise NotImplementedError

    def place(self, genes: Array) -> IntArray:
        """For each row of the layout genome, a table of slots. By default it is one already."""
        return genes.reshape(len(genes), -1, SLOT_COLUMNS)

    def reshape(self, grids: ByteArray, dials: IntArray, rooms: IntArray, counts: IntArray) -> None:
        """Change the connected floor in ways that open no passage and close none."""

    def style(self) -> Mapping[str, Any]:
        leaves = self.slots.fewest
        return {
            "largest_void": {"goal": "min", "weight": 2},
            "floor_share": {"goal": "max", "weight": 4},
            "room_variety": {"goal": "max", "weight": 1.5},
            "corridor_share": {"draw": [0.04, 0.08], "weight": 4},
            "exit_depth": {"goal": "max", "weight": 0.5},
            "dead_end_rooms": {"draw": [0.2 * leaves, 0.32 * leaves], "weight": 1},
            "loops": {"target": int(self.population.dials.low[LOOPS]), "weight": 2},
            "keys": {"target": int(self.population.dials.low[KEYS]), "weight": 2},
        }

    def limits(self) -> Mapping[str, Limit]:
        ours, theirs = self.programme.limits(), self.population.limits()
        tighter = {
            n: limit for n, limit in ours.items() if n in theirs and limit.high < theirs[n].high
        }
        return {**ours, **theirs, **tighter}

    def express(self, genomes: Array) -> DungeonBatch:
        genes, dials = self._genes.split(genomes)
        layouts = self.place(genes)
        count, most, _ = layouts.shape
        slots, shapes, stride = self.slots, self.shapes, self.width
        flaws = (layouts[:, : slots.required, SHAPE] == ABSENT).sum(axis=1) * float(4 * most)

        grids = np.zeros((count, self.height, self.width), np.uint8)
        rooms = np.zeros((count, most, ALL_ROOM_COLUMNS), np.int64)
        room_counts, door_counts, thing_counts, starts = np.zeros((4, count), np.int64)
        stamp(layouts, slots.table, shapes, self.programme.shape_tags, grids, rooms, room_counts)

        loops = dials[:, LOOPS].astype(np.int64)
        links = max(most + int(loops.max()), len(slots.links))
        doors = np.zeros((count, 2 * links, OUR_DOOR_COLUMNS), np.int64)
        pairs = np.empty((PAIRS_A_ROOM * most + len(slots.links), 3), np.int64)
        reach = (
            self.reach
            + 2 * slots.corridor
            + max(0, int((grids[0].size / slots.fewest) ** 0.5) - 14)
        )
        graph = rooms, room_counts, doors, door_counts
        connect(
            layouts,
            slots.table,
            slots.links,
            shapes,
            loops,
            slots.corridor,
            reach,
            grids,
            *graph,
            pairs,
            flaws,
        )
        hang(*graph)
        self.reshape(grids, dials, rooms, room_counts)

        counts = self.population.counts(dials, room_counts)
        keys = int(dials[:, KEYS : SMALL + 1].max())
        most_things = 2 * keys + int(dials[:, VAULTS].max()) + int(counts.sum(axis=1).max())
        things = np.zeros((count, most_things + 1, THING_COLUMNS), np.int64)
        stops = np.zeros((count, keys + 3), np.int64)
        filled = rooms, room_counts, doors, things, thing_counts
        lock_up(layouts, dials, shapes, slots.corridor, stride, *filled, stops, flaws)
        cast = dials, counts, self.population.troupe, shapes, stride
        for place in (place_enemies, place_items):
            place(*cast, rooms, room_counts, things, thing_counts, flaws, np.zeros(1, np.uint64))

        floor = (grids >= WALKABLE).view(np.uint8)
        lengths, area = np.full(count, np.nan), grids[0].size
        scratch = np.empty(area, np.uint8), np.empty(area, np.int32), np.empty(area, np.uint32)
        measure_routes(floor.reshape(count, -1), stride, stops, *scratch, starts, lengths)
        grids &= WALKABLE - 1
        grids += (grids == 0).view(np.uint8) * np.uint8(WALL_CODE)
        return NamedRooms(
            kind=self.kind,
            settings=self.brief.settings,
            cast=self.population.cast,
            flaws=flaws,
            path_lengths=lengths,
            floor=floor,
            starts=starts,
            exits=stops[:, 0].copy(),
            things=things,
            thing_counts=thing_counts,
            rooms=rooms,
            room_counts=room_counts,
            doors=doors,
            door_counts=door_counts,
            templates=[template.name for template in self.library.templates],
            tags=self.programme.tags,
            tiles=grids,
            legend=self.library.legend,
            names=self.programme.names,
        )
