"""What the genotypes of rooms share: from a layout to corridors, locks, contents and a batch."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import msgspec
import numpy as np

from pcg.core.arrays import Array, ByteArray, FloatArray, IntArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import InputError, located
from pcg.core.generator import OptionCheck
from pcg.core.genome import Joined, Seed
from pcg.core.level import Problem
from pcg.kinds.dungeon.archetypes import ROLES
from pcg.kinds.dungeon.batch import DOOR, ROOM, DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel, Room
from pcg.kinds.dungeon.records import Lists, Records
from pcg.kinds.dungeon.solver import fewest_moves
from pcg.kinds.grid.kind import MIN_SIDE

from .assembly.genome import GraphLayouts
from .assembly.joining import join
from .assembly.order import order_of
from .checks import room_checks
from .contents.budgets import SpawnBudgets
from .contents.capacity import limit_of, require_start_and_exit
from .contents.furnishing import furnish
from .contents.locks import trace_routes
from .contents.spawning import ROLE_METRICS, Spawner, most_keys
from .layout.corridors import PAIR, PAIRS_PER_ROOM, dig
from .layout.drafts import DRAFT_ROOM, Drafts
from .layout.pins import DungeonGenerator, patches_of
from .layout.requirements import RoomRequirements
from .layout.slots import ABSENT, BOSS_TAG, PLACEMENT
from .library.shapes import WALKABLE, WALL_CODE, Fitting, Library, library_of
from .mission.placing import link_portals, placing_of
from .mission.plan import MissionPlan
from .mission.proof import winning_rooms
from .mission.wishes import Wishes
from .options import RoomOptions, whole_band

_USUAL_ROOM_AREA = 100
_REACH = 14
"""How far apart two rooms may be for a corridor to be tried, unless the map is sparse."""
_TOUCHING_REACH = 5
_SHORTEST_CORRIDOR = 2
_GRAPH_STYLE_BUDGET, _GRAPH_RETRIES = 600, 1_000
_TILES_FOR_A_ROOM_TILE = 3.5
"""About how large the map of a graph comes out, against its rooms."""
_OF_THE_WHOLE_MAP = ("floor_share", "largest_void", "symmetry")


class NamedRooms(DungeonBatch):
    """Rooms that `options.graph` names carry their names among their tags. The game's own
    spawners take no part in a search, and are added to a level last.
    """

    names: Sequence[str]
    budgets: SpawnBudgets
    slots: IntArray
    """The slot of each room."""
    sizes: IntArray | None = None
    """The width and height of each level, where it is cut from the top left of its grid."""

    per_dungeon = (*DungeonBatch.per_dungeon, "slots", "sizes")

    def level(self, row: int) -> DungeonLevel:
        level = super().level(row)
        level.entities += tuple(self.budgets.spawners_in(self.rooms.of(row)))
        if self.names:
            level.rooms = tuple(map(self._named, level.rooms, self.slots[row].tolist()))
        if self.sizes is not None:
            width, height = self.sizes[row].tolist()
            level = dataclasses.replace(level, tiles=tuple(r[:width] for r in level.tiles[:height]))
        return level

    def _named(self, room: Room, slot: int) -> Room:
        tags = dict.fromkeys((*self.names[slot : slot + 1], *room.tags))
        return msgspec.structs.replace(room, tags=tuple(tags))


class RoomsWithMechanisms(NamedRooms):
    """Only a search finds their routes, so that waits until a length is asked for."""

    per_dungeon = tuple(name for name in NamedRooms.per_dungeon if name != "path_lengths")

    @functools.cached_property
    def path_lengths(self) -> FloatArray:  # type: ignore[override]
        rows = range(len(self))
        return np.array([np.nan if self.flaws[row] else fewest_moves(self, row) for row in rows])

    def take(self, rows: IntArray) -> DungeonBatch:
        some = super().take(rows)
        if "path_lengths" in vars(self):
            some.path_lengths = self.path_lengths[rows]
        return some


class RoomGenerator(DungeonGenerator):
    """A genotype gives a `layout` genome; genes for loops, keys and contents are added here."""

    Options: ClassVar[type[RoomOptions]] = RoomOptions
    space = 1.0
    """How much of the map a room gets, against what is usual for its size."""
    gutter = 0
    """Rock to leave between rooms, beyond what a corridor needs."""

    def __init__(self, brief: Brief, options: Any) -> None:
        self.chooses_size = bool(options.graph) and not brief.has_size
        super().__init__(brief, options)
        if self.sketch and (options.graph or options.corridor_width > 1):
            cause = "a sketch goes with neither graph nor corridor_width"
            raise InputError(cause, "drop one", place="options")
        if self.sketch and options.joins != "corridors":
            cause = "only corridors can reach the rooms of a sketch"
            raise InputError(cause, "drop one of the two", place="options.joins")
        with located("options.sketch"):
            self.patches = patches_of(self.sketch) if self.sketch else []
        sources = (options.templates,) if isinstance(options.templates, str) else options.templates
        pinned = [patch.template for patch in self.patches]
        self.library = library_of(sources, brief.folder, Fitting.of(options), pinned)
        if not (brief.has_size or options.graph) and (size := _size_for_drawn(self.library, brief)):
            self.brief = brief = dataclasses.replace(brief, size=size)
            self.chooses_size, (self.width, self.height) = True, size
            self.limit_work(self.width * self.height)
        roles = [patch.role for patch in self.patches]
        self.mission = mission = MissionPlan.of(brief, options)
        with located("options.graph"):
            way = winning_rooms(mission) if mission and mission.decides_locks else []
        if way and (options.items or options.locked):
            raise InputError(
                "the graph and its contents decide the keys and locks",
                "put the items into options.contents, and mark the links",
                place="options.items" if options.items else "options.locked",
            )
        self._placing, self._color_names = placing_of(mission, way)
        self._wishes = wishes = None if way else Wishes(brief, options)
        self.requirements = RoomRequirements(
            wishes.brief if wishes else brief, options, self.library, roles, self.space, mission
        )
        self.slots, self.shapes = self.requirements.slots, self.library.shapes
        if not self.patches:
            require_start_and_exit(self.library, self.requirements)
        self._template_names = [template.name for template in self.library.templates]
        self._graph = self._graph_layouts() if options.graph else None
        brief = dataclasses.replace(self.brief, require=self.requirements.brief.require)
        things = [piece.entity for piece in mission.pieces] if mission else self.pinned_things
        self.spawner = Spawner(brief, options, self.slots.fewest, things, adds_locks=not way)
        self._stock_mechanisms()
        self._budgets = SpawnBudgets(self.library, options)
        dials = self.spawner.dials
        enemies_matter = self.spawner.enemies_matter
        weights = [1, 2 if enemies_matter else 0.1 * dials.width - 0.09]
        self._layouts = self._graph or self.layout()
        self.genome = self._genes = Joined(
            [Seed() if self.constructive else self._layouts, dials], weights
        )
        if enemies_matter:  # Playing a dungeon costs as much as laying out 300.
            self.style_budget = 0
        elif not self.constructive:
            self.search = {"mu": 1, "lambda": min(16, max(8, self.batch_limit))}

        if self._graph and self.constructive:  # Each try takes as long as a small search.
            self.search = {"budget": _GRAPH_RETRIES}
        if self.chooses_size and (enemies_matter or any(map(brief.mentions, _OF_THE_WHOLE_MAP))):
            self.batch_limit = (
                1  # A batch is as large as its largest map, which they would measure.
            )

    def _stock_mechanisms(self) -> None:
        has_boss_gate = self._boss_may_need_a_gate()
        if self._wishes:
            if has_boss_gate and self.shapes.doors["width"].min() > 1:  # It is sure to have one.
                self._wishes.counts["switch"] = max(self._wishes.counts["switch"] - 1, 0)
            mechanisms, names = self._wishes.stock(self.spawner)
            locked = self.requirements.pools.bits(self._wishes.locked)
            mechanisms = mechanisms._replace(locked_tags=locked)
            self._placing = self._placing._replace(mechanisms=mechanisms)
            self._color_names |= names
        if has_boss_gate:
            self._color_names |= self.spawner.gate_bosses()

    @property
    def _has_mechanisms(self) -> bool:
        placing, spawns = self._placing, self.spawner.spawn_table
        return bool(len(placing.onward) or placing.mechanisms.archetype or spawns.boss_switch)

    def _boss_may_need_a_gate(self) -> bool:
        """Whether the recipe asks for a boss, and its room may not let it bar the way alone."""
        spawns, shapes = self.spawner.spawn_table, self.shapes
        is_required = (
            whole_band(self.brief, "boss_rooms")[0]
            or self.brief.mentions("bypassed_bosses")
            or spawns.boss in spawns.quota
            or (self._graph and (self.slots.table["role_tags"] & BOSS_TAG).any())
        )
        has_objects = (shapes.table["first_spot"] > shapes.table["first_mark"]).any()
        is_loose = has_objects or shapes.doors["width"].max() > 1
        return bool(spawns.fights and is_required and is_loose)

    def _graph_layouts(self) -> GraphLayouts:
        ways = self.mission.graph.ways if self.mission else []
        order = order_of(self.slots, {frozenset(way.rooms) for way in ways if way.is_portal})
        shortest = _SHORTEST_CORRIDOR + self.gutter
        layouts = GraphLayouts(self.slots, self.shapes, order, shortest)
        self.style_budget = min(self.style_budget, _GRAPH_STYLE_BUDGET)
        if self.chooses_size:  # Counts that scale with the size go by the likely one.
            typical = layouts.setup.measures["typical"].item()
            side = int(typical * math.sqrt(_TILES_FOR_A_ROOM_TILE * self.slots.rooms))
            self.brief = dataclasses.replace(self.brief, size=(side, side))
            self.limit_work(side * side)
        return layouts

    def layout(self) -> Any:
        """The genome of layouts where there is no graph. If the generator is `constructive`, it
        must be able to make them from seeds, with `grown`.
        """
        raise NotImplementedError

    def reshape(self, grids: ByteArray, dials: Records, things: Records) -> None:
        """Change the furnished dungeons in ways that open no passage and close none."""

    def with_art(self, level: DungeonLevel) -> DungeonLevel:
        return self.library.drawings.dressed(level) if self.library.drawings else level

    def style(self) -> Mapping[str, Any]:
        rooms = self.slots.fewest
        style = {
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
        settled = ["exit_depth", "dead_end_rooms", "loops"] if self._graph else []
        settled += ["keys"] if len(self._placing.onward) else []
        settled += _OF_THE_WHOLE_MAP if self.chooses_size else ()
        settled += () if self.shapes.corridors else ("corridor_share",)
        return {name: goal for name, goal in style.items() if name not in settled}

    @classmethod
    def option_checks(cls, brief: Brief, options: Any) -> Mapping[str, OptionCheck]:
        return {**super().option_checks(brief, options), **room_checks(brief, options)}

    def structure_problems(self, level: DungeonLevel) -> list[Problem]:
        order = self._graph.setup.order.rooms.tolist() if self._graph else []
        return [Problem("structure", f) for f in self.requirements.faults(level.rooms, order)]

    def limits(self) -> Mapping[str, Limit]:
        shapes = self.shapes.table
        spots = len(self.slots.table) * int((shapes["end"] - shapes["first_mark"]).max())
        full = Limit("the rooms have places for no more; ask for more rooms", high=spots)
        limits = dict.fromkeys((*ROLE_METRICS.values(), *self.brief.settings.entities), full)
        if not self.patches:  # A sketch brings rooms and things of its own.
            roles = {name: role for role, name in ROLE_METRICS.items()}
            for name, own in self.brief.settings.entities.items():
                if own.get("role") in ("enemy", "potion", "treasure", "inert"):
                    roles[name] = ROLES.index(own["role"])
            for name, role in roles.items():
                limits[name] = limit_of(role, self.shapes, self.requirements, self.mission)
        wished = self._wishes.open_metrics() if self._wishes else []
        counts = [item for item in self.spawner.limits().items() if item[0] not in wished]
        for name, limit in (*self.requirements.limits().items(), *counts):
            band = self.brief.band(name)
            if name not in limits or band.low > limit.high or band.high < limit.low:
                limits[name] = limit
        return limits

    def express(self, genomes: Array) -> DungeonBatch:
        genes, turned = self._genes.split(genomes)
        dials, sizes = self.spawner.dials.settings(turned), None
        genes = self._layouts.grown(genes) if self.constructive else genes
        width, height, routes = self.width, self.height, None
        if self._graph:
            layouts, routes, spans = self._graph.on_the_map(genes, not self.chooses_size)
            if self.chooses_size:
                sizes = np.maximum(spans, MIN_SIDE)
                width, height = sizes.max(axis=0).tolist()
        else:
            layouts = genes.view(PLACEMENT)
        grids = np.zeros((len(layouts), height, width), np.uint8)
        if self.sketch:
            grids[:, self.sketch.wall] = WALL_CODE
        batch_type = RoomsWithMechanisms if self._has_mechanisms else NamedRooms
        batch = batch_type(self.kind, self.brief.settings, self.spawner.catalog, grids)
        drafts = self._drafts(layouts, dials, grids, batch.flaws)
        self._connect(drafts, routes)
        batch.slots, batch.sizes = drafts.rooms.rows["slot"], sizes
        stops = self._furnish(drafts, batch)
        self.reshape(grids, dials, batch.things.rows)
        batch.rooms = drafts.rooms.narrowed(ROOM)
        batch.doors = drafts.doors
        batch.floor = (grids >= WALKABLE).view(np.uint8)
        if self.sketch:
            batch.flaws += (batch.floor & self.sketch.wall).sum(axis=(1, 2)) / 16
        trace_routes(batch, stops)
        if self._has_mechanisms:
            del batch.path_lengths
        batch.color_names = self._color_names
        grids &= WALKABLE - 1
        grids += (grids == 0).view(np.uint8) * np.uint8(WALL_CODE)
        batch.tiles, batch.legend, batch.names = grids, self.library.legend, self.requirements.names
        batch.templates, batch.tags = self._template_names, self.requirements.pools.tags
        batch.placements, batch.budgets = self.library.placements, self._budgets
        return batch

    def _drafts(
        self, layouts: Records, dials: Records, grids: ByteArray, flaws: FloatArray
    ) -> Drafts:
        (count, most), slots = layouts.shape, self.slots
        # A missing room outweighs any number of missing links.
        flaws += (layouts["shape"][:, : slots.required] == ABSENT).sum(axis=1) * 4 * most
        links = max(most + int(dials["loops"].max()), 2 * len(slots.links))
        links += len(self._placing.portals)
        rooms, doors = Lists.empty(count, most, DRAFT_ROOM), Lists.empty(count, 2 * links, DOOR)
        return Drafts(layouts, dials, grids, rooms, doors, flaws)

    def _connect(self, drafts: Drafts, routes: Records | None) -> None:
        """Draw the rooms and join them: by the routes of a graph, or else where they lie near."""
        slots, tags = self.slots, self.requirements.pools.shape_tags
        if self._graph and routes is not None:
            join(drafts, routes, slots, self._graph.setup, tags)
            if len(self._placing.portals):
                link_portals(drafts, self._placing.portals)
            return
        pairs = np.empty(PAIRS_PER_ROOM * len(slots.table) + len(slots.links), PAIR)
        reach = max(_REACH, math.isqrt(drafts.grids[0].size // slots.fewest)) + 2 * slots.gutter
        reach = reach if self.shapes.corridors else _TOUCHING_REACH
        dig(drafts, slots, self.shapes, tags, reach, pairs)

    def _furnish(self, drafts: Drafts, batch: DungeonBatch) -> IntArray:
        """Fills in the batch's things. Returns the stops of each dungeon's route."""
        spawner, keys = self.spawner, most_keys(drafts.dials)
        rooms = drafts.rooms.counts
        if self.slots.linking != ABSENT:
            rooms = (drafts.layouts["shape"][:, : self.slots.rooms] != ABSENT).sum(axis=1)
        wanted = spawner.counts(drafts.dials, rooms)
        locks = keys + int(drafts.dials["vaults"].max())
        if spawner.spawn_table.boss_switch:
            locks += 2 * self.slots.rooms
        further = self._placing.mechanisms
        locks += further.one_ways + further.secrets + 2 * further.switches
        contents = spawner.stock(batch, keys + locks + int(wanted.sum(axis=1).max()), keys)
        is_plain = not (self._has_mechanisms or len(self._placing.pieces) or self.options.locked)
        placing = None if is_plain else self._placing
        furnish(drafts, self.shapes, spawner.spawn_table, placing, wanted, contents)
        if self._wishes and self._wishes.items:
            self._wishes.name_items(batch)
        return contents.stops


def _size_for_drawn(library: Library, brief: Brief) -> tuple[int, int] | None:
    """The default size, grown as much as the drawn rooms are larger than the built-in ones."""
    areas = [len(t.rows) * len(t.rows[0]) for t in library.templates if t.drawing]
    if not areas or (scale := math.sqrt(np.median(areas) / _USUAL_ROOM_AREA)) <= 1:
        return None
    return round(brief.size[0] * scale), round(brief.size[1] * scale)
