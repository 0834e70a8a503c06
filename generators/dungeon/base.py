"""What the genotypes of rooms share: from a layout to corridors, locks, contents and a batch."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np

from pcg.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.plugin.genome import Genome, Joined
from pcg.plugin.level import Problem
from pcg.recipe.brief import Brief, Limit

from .contents import place_enemies, place_items
from .corridors import OUR_DOOR_COLUMNS, PAIRS_A_ROOM, connect, stamp
from .library import END, SPOTS, WALKABLE, WALL_CODE, library_of
from .locks import ALL_ROOM_COLUMNS, hang, lock_up, routes
from .options import RoomOptions
from .pins import DungeonGenerator, patches_of
from .population import KEYS, LOOPS, ROLE_METRICS, SMALL, VAULTS, Population
from .programme import Programme
from .slots import ABSENT, SHAPE, SLOT_COLUMNS

_REACH = 14
"""How far apart two rooms may be for a corridor to be tried, unless the map is sparse."""

_Dug = tuple[ByteArray, IntArray, IntArray, IntArray, IntArray]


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

    def _dig(self, layouts: IntArray, loops: IntArray, flaws: FloatArray) -> _Dug:
        count, most, _ = layouts.shape
        slots, shapes, tags = self.slots, self.shapes, self.programme.pools.shape_tags
        grids = np.zeros((count, self.height, self.width), np.uint8)
        if self.sketch:
            grids[:, self.sketch.wall] = WALL_CODE
        links = max(most + int(loops.max()), len(slots.links))
        rooms = np.zeros((count, most, ALL_ROOM_COLUMNS), np.int64)
        doors = np.zeros((count, 2 * links, OUR_DOOR_COLUMNS), np.int64)
        room_counts, door_counts = np.zeros((2, count), np.int64)
        pairs = np.empty((PAIRS_A_ROOM * most + len(slots.links), 3), np.int64)
        reach = max(_REACH, math.isqrt(grids[0].size // slots.fewest)) + 2 * slots.corridor
        rules = slots.table, slots.links, shapes, loops, slots.corridor, reach
        dug = grids, rooms, room_counts, doors, door_counts
        stamp(layouts, slots.table, shapes, tags, grids, rooms, room_counts)
        connect(layouts, *rules, *dug, pairs, flaws)
        hang(rooms, room_counts, doors, door_counts)
        return dug

    def express(self, genomes: Array) -> DungeonBatch:
        genes, turned = self._genes.split(genomes)
        layouts, dials = self.place(genes), self.population.dials.settings(turned)
        count, most, _ = layouts.shape
        slots, shapes, stride = self.slots, self.shapes, self.width
        # A missing room outweighs any number of missing links.
        flaws = (layouts[:, : slots.required, SHAPE] == ABSENT).sum(axis=1) * float(4 * most)
        loops = dials[:, LOOPS].copy()
        grids, rooms, room_counts, doors, door_counts = self._dig(layouts, loops, flaws)

        counts = self.population.counts(dials, room_counts)
        keys = int(dials[:, [KEYS, SMALL]].max())
        most_things = 2 * keys + int(dials[:, VAULTS].max()) + int(counts.sum(axis=1).max())
        things, thing_counts = self.population.table(count, most_things)
        stops = np.zeros((count, keys + 3), np.int64)
        filled = rooms, room_counts, doors, things, thing_counts
        lock_up(layouts, dials, shapes, slots.corridor, stride, *filled, stops, flaws)
        cast = dials, counts, self.population.troupe, shapes, stride
        for place in (place_enemies, place_items):
            place(*cast, rooms, room_counts, things, thing_counts, flaws, np.zeros(1, np.uint64))
        self.reshape(grids, dials, things)

        floor = (grids >= WALKABLE).view(np.uint8)
        if self.sketch:
            flaws += (floor & self.sketch.wall).sum(axis=(1, 2)) / 16
        starts, lengths = routes(floor, stops)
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
            tags=self.programme.pools.tags,
            tiles=grids,
            legend=self.library.legend,
            names=self.programme.names,
        )
