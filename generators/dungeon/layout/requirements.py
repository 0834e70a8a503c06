"""From a recipe to slots: how many rooms a dungeon needs, which ones, and how they link."""

from __future__ import annotations

import collections
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pcg.core.arrays import FloatArray
from pcg.core.brief import Brief, Limit
from pcg.core.errors import located, unknown
from pcg.kinds.dungeon.level import LINKING, Room, linked_rooms
from pcg.kinds.grid.kind import MAX_SIDE

from ..library.shapes import Library
from ..mission.plan import MissionPlan
from ..options import MAX_ROOMS, RoomOptions, whole_band, wished
from .crossings import loop_advice, require_grid, require_planar
from .graph import walk
from .matching import Matching
from .pools import Pools
from .slots import ABSENT, CORRIDOR, EXIT, LINKING_TAG, ROLE_TAGS, SLOT, START, Slots

_ROOMS_FOR_A_BOSS = 6
_TINY_MAP = 300


class RoomRequirements:
    """`pinned` gives the role, if any, of each of the library's last shapes. `space` is how much
    of the map a room gets, against what is usual. A `mission` has the graph, if there is one.
    """

    def __init__(
        self,
        brief: Brief,
        options: RoomOptions,
        library: Library,
        pinned: Sequence[str],
        space: float,
        mission: MissionPlan | None,
    ) -> None:
        self.brief, self._mission = brief, mission
        shapes = library.shapes
        self._corridor = int(np.median(shapes.doors["width"])) if shapes.corridors else 1
        self._wall_to_wall = not shapes.corridors
        self._gutter = self._corridor + shapes.headroom
        if shapes.corridors and not shapes.shared:  # Its own walls, where it has no face.
            self._gutter += 1 if shapes.headroom else 2
        self._size = (MAX_SIDE, MAX_SIDE) if options.graph and not brief.has_size else brief.size
        self.pools = Pools(library, self._size, len(pinned))
        self._area = self._size[0] * self._size[1] / space
        self._has_linking_rooms = not library.shapes.corridors and CORRIDOR in self.pools.tags
        self._counted = self._counted_tags()
        self._capped = [tag for tag, (_, most) in self._counted.items() if most < MAX_ROOMS]
        if self._has_linking_rooms or self._has_drawn_corridors(library):
            self._capped.append(CORRIDOR)
        self.names: list[str] = []
        """What `options.graph` calls each slot."""
        self.pinned: list[int] = []
        """The slot of each pinned room."""
        self._tags = ["start", "exit"]
        """The tag of each required slot, or nothing."""
        matching = Matching(library)
        matching.require_one_family()
        self.slots = self._of_graph(options, mission) if mission else self._of_counts(pinned)
        matching.require_links(self.slots, self.names or self._tags)

    @staticmethod
    def _has_drawn_corridors(library: Library) -> bool:
        """Such a piece shows how corridors look, and is no room for a start or a key."""
        return any(t.drawing and CORRIDOR in t.header.tags for t in library.templates)

    def _counted_tags(self) -> dict[str, tuple[int, int]]:
        counted = {}
        for name in (*self.brief.require, *self.brief.objectives):
            tag = name.removesuffix("_rooms")
            if tag != name and name not in self.brief.declared:
                if tag not in self.pools.tags:
                    with located(name):
                        raise unknown("template tag", tag, [*self.pools.tags, "dead_end"])
                counted[tag] = whole_band(self.brief, name, MAX_ROOMS)
        return counted

    def _of_graph(self, options: RoomOptions, mission: MissionPlan) -> Slots:
        self.names, _, links = graph = mission.graph
        with located("options.graph"):
            require_planar(graph)
            if options.joins == "grid" and not self._has_linking_rooms:
                require_grid(graph)
        tags, count = set(self.pools.tags) - {"start", "exit", LINKING}, len(self.names)
        for name in self.names[2:]:
            stem = name if name in tags else name.rstrip("0123456789_")
            self._tags.append(stem if stem in tags else "")
        degrees = collections.Counter(slot for link in links for slot in link)
        untagged = sorted((n for n in range(count) if not self._tags[n]), key=degrees.__getitem__)
        for tag, (least, _) in self._counted.items():
            while untagged and tag in tags and self._tags.count(tag) < least:
                self._tags[untagged.pop(0)] = tag
        # Templates of which there may be few are kept for the rooms that are named after them.
        self._capped += [t for t in dict.fromkeys(self._tags) if t and self._most_with(t) < count]
        self._capped += [tag for tag in mission.tags if tag in tags]
        slots = self._slots(links, degrees, count, count, count)
        self.pools.require_limits(slots.pools, slots.table["pool"][:count])
        return slots

    def _of_counts(self, pinned: Sequence[str]) -> Slots:
        brief, pools, tags = self.brief, self.pools, self._tags
        for tag, (least, _) in self._counted.items():
            tags += [tag] * (least - tags.count(tag))
        for role in pinned:
            self.pinned.append(tags.index(role) if role else len(tags))
            if not role:
                tags.append("")
        needed = self._rooms_needed()
        ordinary = pools.pool("", 1, self._capped)
        typical = float((ordinary * pools.areas).sum() / ordinary.sum())
        # Rooms take about half of a large map, and more of a small one.
        usual = max(self._area / (2.15 * typical), min(self._area / (0.9 * typical), 8))
        usual = min(
            usual / self._corridor**0.3,
            0.55 * pools.capacity() / self._corridor**0.5,
            2 + brief.band("path_length").high / 5,
        )
        fewest, most = (
            min(max(len(tags), wished(brief, "rooms", max(usual, needed) * share)), MAX_ROOMS)
            for share in (0.92, 1.08)
        )
        fewest = min(max(fewest, needed), most)
        if (
            "boss" not in tags
            and self._counted.get("boss", (0, 1))[1]
            and fewest >= max(_ROOMS_FOR_A_BOSS, needed + 1)
            and self._area / fewest >= 0.8 * typical
            and brief.band("path_length").high >= 0.7 * sum(brief.size)
            and pools.smallest(pools.tagged("boss") & (pools.doors > 1)) <= self._area / 5
        ):
            tags.append("boss")
        links = [(EXIT, tags.index("boss"))] if "boss" in tags else []
        degrees = {EXIT: 1} | {boss: 2 for _, boss in links}
        spare = 2 * most if brief.require or brief.objectives else most
        count = max(most, min(whole_band(brief, "rooms", MAX_ROOMS)[1], spare))
        return self._slots(links, degrees, fewest, most, count)

    def _rooms_needed(self) -> int:
        """Enough rooms that the required locks, loops and dead ends are easy to find places for."""
        keys, locks, small, loops, dead_ends = (
            whole_band(self.brief, name)[0]
            for name in ("keys", "locks", "small_keys", "loops", "dead_end_rooms")
        )
        for_locks = max(keys, locks, small) + small + loops
        return max(
            len(self._tags) + max(for_locks, 3 * loops // 2 + (loops > 0)), 2 * dead_ends - 2
        )

    def _slots(
        self,
        links: list[tuple[int, int]],
        degrees: Mapping[int, int],
        fewest: int,
        most: int,
        count: int,
    ) -> Slots:
        """`degrees` has the exact number of links of those slots that have one."""
        rooms = max(count, len(self._tags))
        between = (len(links) if self.names else rooms) if self._has_linking_rooms else 0
        table = np.zeros(rooms + between, SLOT)
        table["most_links"] = MAX_ROOMS
        pools = {("", 1, 0): self.pools.pool("", 1, self._capped)}
        places: Mapping[int, int] = self._mission.places_needed() if self._mission else {}
        for slot, tag in enumerate(self._tags):
            doors, name = degrees.get(slot, 1), self.names[slot] if self.names else ""
            if (kind := (tag, doors, places.get(slot, 0))) not in pools:
                pool = self._pool(tag, doors, name)
                pools[kind] = self.pools.with_places(pool, places.get(slot, 0), name)
            roles = self.pools.bits({tag}.intersection(ROLE_TAGS))
            table[slot] = list(pools).index(kind), degrees.get(slot, MAX_ROOMS), roles
        linking = ABSENT
        if between:
            pools.setdefault((CORRIDOR, 2, 0), self.pools.pool(CORRIDOR, 2, self._capped))
            linking = list(pools).index((CORRIDOR, 2, 0))
            table[rooms:] = linking, 2, LINKING_TAG
        weights, required = np.array(list(pools.values())), len(self._tags)
        allowed = weights[table["pool"]] > 0
        self.pools.require_space(allowed[:required])
        self.pools.require_doors(allowed[:fewest])
        pairs = np.array(links, np.int64).reshape(-1, 2)
        return Slots(
            table, weights, pairs, rooms, linking, required, fewest, most, *self._size, self._gutter
        )

    def _pool(self, tag: str, doors: int, name: str) -> FloatArray:
        """The start and the exit take any room if they have none of their own, or on a tiny map."""
        pools = self.pools
        if tag in ("start", "exit"):
            own = pools.areas[pools.tagged(tag) & (pools.doors >= doors)]
            if not len(own) or self._area < min(6 * own.min(), _TINY_MAP):
                tag = ""
        return pools.pool(tag, doors, self._capped, name)

    def limits(self) -> Mapping[str, Limit]:
        capacity, allowed = self.pools.capacity(), whole_band(self.brief, "rooms")[1]
        cause = "the map and its templates hold no more; raise the size, or add rooms"
        limits = {"rooms": Limit(cause if capacity < MAX_ROOMS else "ask for fewer", high=capacity)}
        if allowed < self.slots.required:
            cause = "the start, the exit and each required room take one each"
            limits["rooms"] = Limit(cause, low=self.slots.required)
        rooms = len(self.names) or min(capacity, allowed)
        few = f"{rooms} rooms allow no more; ask for more rooms, or raise the size"
        limits |= dict.fromkeys(("keys", "locks", "small_keys"), Limit(few, high=rooms - 1))
        limits["dead_end_rooms"] = Limit(few, high=rooms - 2)
        limits["loops"] = Limit(few, high=max(0, 2 * rooms - 7))  # Planar, the exit a dead end.
        if self._mission:
            loops = len(self._mission.graph.ways) - rooms + 1
            for name, count in (("rooms", rooms), ("loops", loops)):
                limits[name] = Limit("options.graph has so many", count, count)
        return limits | {f"{tag}_rooms": self._tag_limit(tag, rooms) for tag in self._counted}

    def _most_with(self, tag: str) -> int:
        return sum(t.header.limit for t in self.pools.templates if tag in t.header.tags)

    def _tag_limit(self, tag: str, rooms: int) -> Limit:
        if tag in ("start", "exit"):
            return Limit("a dungeon has one", 1, 1)
        tagged = [template for template in self.pools.templates if tag in template.header.tags]
        if tagged and (most := self._most_with(tag)) < rooms:
            return Limit(f"the `limit` of {tagged[0].name} allows no more; add a room", high=most)
        return Limit("ask for more rooms, or raise the size", high=rooms)

    def faults(self, rooms: Sequence[Room], order: Sequence[int]) -> Iterator[str]:
        """How a finished dungeon's rooms miss the requirements. Required rooms are listed first.
        `order` is that in which a graph's rooms are placed.
        """
        present = {room.tags[0] for room in rooms if room.tags and LINKING not in room.tags}
        for slot in order:
            if self.names[slot] not in present:
                linked = (a + b - slot for a, b in self.slots.links.tolist() if slot in (a, b))
                beside = " and ".join(self.names[n] for n in linked if self.names[n] in present)
                where = (beside and f" beside {beside}") + self._advice(slot)
                yield f"the room {self.names[slot]} found no place{where}"
                return
        for slot, tag in enumerate(self._tags):
            if slot >= len(rooms) or (tag and tag not in rooms[slot].tags):
                yield f"the {self._called(slot)} room found no place"
                return
        for a, b in self.slots.links.tolist():
            if b not in linked_rooms(rooms, a):
                yield f"nothing joins the {self._called(a)} and {self._called(b)} rooms"
        links = [(a, b) for a, room in enumerate(rooms) for b in room.neighbours]
        if unreached := set(range(len(rooms))) - walk(len(rooms), links, START).keys():
            yield f"nothing leads to a door of the room {rooms[min(unreached)].template}"

    def _advice(self, slot: int) -> str:
        mission = self._mission
        return loop_advice(mission.graph, slot) if mission and self._wall_to_wall else ""

    def _called(self, slot: int) -> str:
        return self.names[slot] if self.names else self._tags[slot] or "pinned"
