"""What the genotypes of rooms share: from a layout to corridors, locks, contents and a batch."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np

from pcg.core.arrays import Array, ByteArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.genome import Genome, Joined
from pcg.core.level import Problem
from pcg.kinds.dungeon.batch import DungeonBatch, empty_table
from pcg.kinds.dungeon.level import DungeonLevel

from .contents.furnishing import furnish
from .contents.locks import ALL_ROOM_COLUMNS, trace_routes
from .contents.spawning import KEYS, LOOPS, ROLE_METRICS, SMALL, VAULTS, Population
from .layout.corridors import OUR_DOOR_COLUMNS, PAIRS_A_ROOM, dig
from .layout.pins import DungeonGenerator, patches_of
from .layout.requirements import Programme
from .layout.slots import ABSENT, SHAPE, SLOT_COLUMNS
from .library.shapes import END, SPOTS, WALKABLE, WALL_CODE, library_of
from .options import RoomOptions

_REACH = 14
"""How far apart two rooms may be for a corridor to be tried, unless the map is sparse."""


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


class RoomGenerator(DungeonGenerator):
    """A genotype gives a `layout` genome; genes for loops, keys and contents are added here."""

    Options: ClassVar[type[RoomOptions]] = RoomOptions
    space = 1.0
    """How much of the map a room gets, against what is usual for its size."""

    def __init__(self, brief: Brief, options: Any) -> None:
        super().__init__(brief, options)
        self.patches = patches_of(self.sketch, options) if self.sketch else []
        sources = (options.templates,) if isinstance(options.templates, str) else options.templates
        pinned = [patch.template for patch in self.patches]
        self.library = library_of(sources, brief.folder, options.corridor_width, pinned)
        roles = [patch.role for patch in self.patches]
        self.programme = Programme(brief, options, self.library, roles, self.space)
        self.slots, self.shapes = self.programme.slots, self.library.shapes
        self._template_names = [template.name for template in self.library.templates]
        self.population = Population(brief, options, self.slots.fewest, self.pinned_things)
        dials = self.population.dials
        steered = self.population.steered
        weights = [1, 2 if steered else 0.1 * dials.width - 0.09]
        self.genome = self._genes = Joined([self.layout(), dials], weights)
        if steered:  # Playing a dungeon costs as much as laying out 300.
            self.style_budget = 0
        elif not self.constructive:
            self.search = {"mu": 1, "lambda": min(16, max(8, self.batch_limit))}

    def layout(self) -> Genome:
        raise NotImplementedError

    def place(self, genes: Array) -> IntArray:
        """For each row of the layout genome, a table of slots. By default it is one already."""
        return genes.reshape(len(genes), -1, SLOT_COLUMNS)

    def reshape(self, grids: ByteArray, dials: IntArray, things: IntArray) -> None:
        """Change the furnished dungeons in ways that open no passage and close none."""

    def style(self) -> Mapping[str, Any]:
        rooms = self.slots.fewest
        return {
            "largest_void": {"goal": "min", "weight": 2},
            "floor_share": {"draw": [0.38, 0.44], "weight": 4},
            "room_variety": {"goal": "max", "weight": 1.5},
            "corridor_share": {"draw": [0.04, 0.08], "weight": 4},
            "key_distance": {"target": 16, "weight": 4},
            "exit_depth": {"goal": "max", "weight": 0.5},
            "dead_end_rooms": {"draw": [0.2 * rooms, 0.32 * rooms], "weight": 1},
            "loops": {"target": int(self.population.dials.least[LOOPS]), "weight": 2},
            "keys": {"target": int(self.population.dials.least[KEYS]), "weight": 2},
        }

    def verify(self, level: DungeonLevel) -> list[Problem]:
        faults = self.programme.faults(level.rooms)
        return [*(Problem("structure", fault) for fault in faults), *super().verify(level)]

    def limits(self) -> Mapping[str, Limit]:
        spots = len(self.slots.table) * int(
            (self.shapes.table[:, END] - self.shapes.table[:, SPOTS]).max()
        )
        full = Limit("the rooms have places for no more; ask for more rooms", high=spots)
        limits = dict.fromkeys((*ROLE_METRICS.values(), *self.brief.settings.entities), full)
        for name, limit in (*self.programme.limits().items(), *self.population.limits().items()):
            band = self.brief.band(name)
            if name not in limits or band.low > limit.high or band.high < limit.low:
                limits[name] = limit
        return limits

    def express(self, genomes: Array) -> DungeonBatch:
        genes, turned = self._genes.split(genomes)
        layouts, dials = self.place(genes), self.population.dials.settings(turned)
        grids = np.zeros((len(layouts), self.height, self.width), np.uint8)
        if self.sketch:
            grids[:, self.sketch.wall] = WALL_CODE
        batch = NamedRooms(self.kind, self.brief.settings, self.population.cast, grids)
        self._dig(batch, layouts, dials, grids)
        stops = self._furnish(batch, layouts, dials)
        self.reshape(grids, dials, batch.things)
        batch.floor = (grids >= WALKABLE).view(np.uint8)
        if self.sketch:
            batch.flaws += (batch.floor & self.sketch.wall).sum(axis=(1, 2)) / 16
        trace_routes(batch, stops)
        grids &= WALKABLE - 1
        grids += (grids == 0).view(np.uint8) * np.uint8(WALL_CODE)
        batch.tiles, batch.legend, batch.names = grids, self.library.legend, self.programme.names
        batch.templates, batch.tags = self._template_names, self.programme.pools.tags
        return batch

    def _dig(
        self, batch: DungeonBatch, layouts: IntArray, dials: IntArray, grids: ByteArray
    ) -> None:
        count, most, _ = layouts.shape
        slots, loops = self.slots, dials[:, LOOPS].copy()
        locks = np.maximum(dials[:, KEYS], dials[:, SMALL]) + dials[:, VAULTS]
        # A missing room outweighs any number of missing links.
        batch.flaws += (layouts[:, : slots.required, SHAPE] == ABSENT).sum(axis=1) * 4 * most
        links = max(most + int(loops.max()), len(slots.links))
        batch.rooms, batch.room_counts = rooms = empty_table(count, most, ALL_ROOM_COLUMNS)
        batch.doors, batch.door_counts = doors = empty_table(count, 2 * links, OUR_DOOR_COLUMNS)
        pairs = np.empty((PAIRS_A_ROOM * most + len(slots.links), 3), np.int64)
        reach = max(_REACH, math.isqrt(batch.area // slots.fewest)) + 2 * slots.corridor
        parts = slots.table, slots.links, self.shapes, self.programme.pools.shape_tags
        dug = grids, *rooms, *doors, batch.flaws
        dig(layouts, *parts, loops, locks, slots.corridor, reach, pairs, *dug)

    def _furnish(self, batch: DungeonBatch, layouts: IntArray, dials: IntArray) -> IntArray:
        """Returns the stops of each dungeon's route."""
        wanted = self.population.counts(dials, batch.room_counts)
        keys = int(dials[:, [KEYS, SMALL]].max())
        locks = keys + int(dials[:, VAULTS].max())
        self.population.stock(batch, keys + locks + int(wanted.sum(axis=1).max()))
        stops = np.zeros((len(batch), keys + 3), np.int64)
        plan = dials, wanted, self.population.troupe, self.shapes, self.slots.corridor, self.width
        dug = batch.rooms, batch.room_counts, batch.doors, batch.door_counts
        filled = batch.things, batch.thing_counts, stops, batch.flaws
        furnish(layouts, *plan, *dug, *filled, np.zeros(1, np.uint64))
        return stops
