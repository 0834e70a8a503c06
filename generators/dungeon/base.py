"""What the genotypes of rooms share: from a layout to corridors, locks, contents and a batch."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np

from pcg.core.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError, located
from pcg.core.generator import OptionCheck
from pcg.core.genome import Genome, Joined
from pcg.core.level import Problem
from pcg.kinds.dungeon.batch import DOOR, ROOM, DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.dungeon.records import Lists, Records

from .checks import room_checks
from .contents.budgets import SpawnBudgets
from .contents.furnishing import furnish
from .contents.locks import trace_routes
from .contents.spawning import ROLE_METRICS, Spawner, most_keys
from .layout.corridors import PAIR, PAIRS_PER_ROOM, dig
from .layout.drafts import DRAFT_ROOM, Drafts
from .layout.pins import DungeonGenerator, patches_of
from .layout.requirements import RoomRequirements
from .layout.slots import ABSENT, PLACEMENT
from .library.shapes import WALKABLE, WALL_CODE, Fitting, library_of
from .options import RoomOptions

_REACH = 14
"""How far apart two rooms may be for a corridor to be tried, unless the map is sparse."""


class NamedRooms(DungeonBatch):
    """Rooms that `options.graph` names carry their names among their tags. The game's own
    spawners take no part in a search, and are added to a level last.
    """

    names: Sequence[str]
    budgets: SpawnBudgets

    def level(self, row: int) -> DungeonLevel:
        level = super().level(row)
        level.entities += tuple(self.budgets.spawners_in(self.rooms.of(row)))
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
        if self.sketch and (options.graph or options.corridor_width > 1):
            cause = "a sketch goes with neither graph nor corridor_width"
            raise InputError(cause, "drop one", place="options")
        with located("options.sketch"):
            self.patches = patches_of(self.sketch) if self.sketch else []
        sources = (options.templates,) if isinstance(options.templates, str) else options.templates
        pinned = [patch.template for patch in self.patches]
        self.library = library_of(sources, brief.folder, Fitting(options.corridor_width), pinned)
        roles = [patch.role for patch in self.patches]
        self.requirements = RoomRequirements(brief, options, self.library, roles, self.space)
        self.slots, self.shapes = self.requirements.slots, self.library.shapes
        self._template_names = [template.name for template in self.library.templates]
        self.spawner = Spawner(brief, options, self.slots.fewest, self.pinned_things)
        self._budgets = SpawnBudgets(self.library, options)
        dials = self.spawner.dials
        enemies_matter = self.spawner.enemies_matter
        weights = [1, 2 if enemies_matter else 0.1 * dials.width - 0.09]
        self.genome = self._genes = Joined([self.layout(), dials], weights)
        if enemies_matter:  # Playing a dungeon costs as much as laying out 300.
            self.style_budget = 0
        elif not self.constructive:
            self.search = {"mu": 1, "lambda": min(16, max(8, self.batch_limit))}

    def layout(self) -> Genome:
        raise NotImplementedError

    def place(self, genes: Array) -> Records:
        """The layout for each row of the layout genome. By default, a row is one already."""
        return genes.view(PLACEMENT)

    def reshape(self, grids: ByteArray, dials: Records, things: Records) -> None:
        """Change the furnished dungeons in ways that open no passage and close none."""

    def with_art(self, level: DungeonLevel) -> DungeonLevel:
        return self.library.drawings.dressed(level) if self.library.drawings else level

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
            "loops": {"target": self.spawner.dials.least["loops"].item(), "weight": 2},
            "keys": {"target": self.spawner.dials.least["keys"].item(), "weight": 2},
        }

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        return {**super().option_checks(brief, options), **room_checks(brief, options)}

    def structure_problems(self, level: DungeonLevel) -> list[Problem]:
        return [Problem("structure", fault) for fault in self.requirements.faults(level.rooms)]

    def limits(self) -> Mapping[str, Limit]:
        shapes = self.shapes.table
        spots = len(self.slots.table) * int((shapes["end"] - shapes["first_mark"]).max())
        full = Limit("the rooms have places for no more; ask for more rooms", high=spots)
        limits = dict.fromkeys((*ROLE_METRICS.values(), *self.brief.settings.entities), full)
        for name, limit in (*self.requirements.limits().items(), *self.spawner.limits().items()):
            band = self.brief.band(name)
            if name not in limits or band.low > limit.high or band.high < limit.low:
                limits[name] = limit
        return limits

    def express(self, genomes: Array) -> DungeonBatch:
        genes, turned = self._genes.split(genomes)
        layouts, dials = self.place(genes), self.spawner.dials.settings(turned)
        grids = np.zeros((len(layouts), self.height, self.width), np.uint8)
        if self.sketch:
            grids[:, self.sketch.wall] = WALL_CODE
        batch = NamedRooms(self.kind, self.brief.settings, self.spawner.catalog, grids)
        drafts = self._dig(layouts, dials, grids, batch.flaws)
        stops = self._furnish(drafts, batch)
        self.reshape(grids, dials, batch.things.rows)
        batch.rooms = drafts.rooms.narrowed(ROOM)
        batch.doors = drafts.doors
        batch.floor = (grids >= WALKABLE).view(np.uint8)
        if self.sketch:
            batch.flaws += (batch.floor & self.sketch.wall).sum(axis=(1, 2)) / 16
        trace_routes(batch, stops)
        grids &= WALKABLE - 1
        grids += (grids == 0).view(np.uint8) * np.uint8(WALL_CODE)
        batch.tiles, batch.legend, batch.names = grids, self.library.legend, self.requirements.names
        batch.templates, batch.tags = self._template_names, self.requirements.pools.tags
        batch.placements, batch.budgets = self.library.placements, self._budgets
        return batch

    def _dig(self, layouts: Records, dials: Records, grids: ByteArray, flaws: FloatArray) -> Drafts:
        (count, most), slots = layouts.shape, self.slots
        # A missing room outweighs any number of missing links.
        flaws += (layouts["shape"][:, : slots.required] == ABSENT).sum(axis=1) * 4 * most
        links = max(most + int(dials["loops"].max()), len(slots.links))
        rooms, doors = Lists.empty(count, most, DRAFT_ROOM), Lists.empty(count, 2 * links, DOOR)
        drafts = Drafts(layouts, dials, grids, rooms, doors, flaws)
        pairs = np.empty(PAIRS_PER_ROOM * most + len(slots.links), PAIR)
        reach = max(_REACH, math.isqrt(grids[0].size // slots.fewest)) + 2 * slots.gutter
        dig(drafts, slots, self.shapes, self.requirements.pools.shape_tags, reach, pairs)
        return drafts

    def _furnish(self, drafts: Drafts, batch: DungeonBatch) -> IntArray:
        """Fills in the batch's things. Returns the stops of each dungeon's route."""
        spawner, keys = self.spawner, most_keys(drafts.dials)
        wanted = spawner.counts(drafts.dials, drafts.rooms.counts)
        locks = keys + int(drafts.dials["vaults"].max())
        contents = spawner.stock(batch, keys + locks + int(wanted.sum(axis=1).max()), keys)
        furnish(drafts, self.shapes, spawner.spawn_table, wanted, contents, np.zeros(1, np.uint64))
        return contents.stops
