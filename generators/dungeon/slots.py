"""A dungeon's rooms before they have places: how many, and which templates each may take."""

from __future__ import annotations

import collections
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcg.arrays import BoolArray, FloatArray, IntArray
from pcg.errors import ImpossibleError, InputError, located, unknown
from pcg.recipe.brief import Brief, Limit

from .graph import read_graph
from .library import DOORS, HIGH, SOURCE, SPOTS, WIDE, Library
from .options import MAX_ROOMS, RoomOptions, whole_band, wished

# Every genotype comes down to a table with a row for each slot. SHAPE is ABSENT where the slot
# is empty. PARENT is a slot to link to first, or ABSENT. The last three are priorities.
SHAPE, LEFT, TOP, PARENT, LINK_GENE, LOCK_GENE, PRIZE_GENE = range(7)
SLOT_COLUMNS = 7
ABSENT = -1
GENE_RANGE = 256

START, EXIT = 0, 1

# The columns of `Slots.table`. ROLES has the bits of the tags that the slot adds to its room.
POOL, MOST_LINKS, ROLES = range(3)

_ROLES = ("start", "exit", "boss")
_KNOWN_TAGS = (*_ROLES, "shop", "treasure")
BOSS_TAG, SHOP_TAG, TREASURE_TAG = 4, 8, 16
_MOST_TAGS = 63
_ROOMS_FOR_A_BOSS = 6


class Slots(NamedTuple):
    table: IntArray
    pools: FloatArray
    """For each pool, the weight of each shape."""
    links: IntArray
    """Pairs of slots that must be joined."""
    required: int
    """The slots before this one must be filled."""
    fewest: int
    """A fresh layout has from `fewest` to `most` rooms."""
    most: int
    width: int
    height: int
    corridor: int


class Programme:
    """What a recipe asks of its rooms, as an architect's programme does."""

    def __init__(
        self,
        brief: Brief,
        options: RoomOptions,
        library: Library,
        pinned: Sequence[str],
        space: float,
    ) -> None:
        """`pinned` gives the role, if any, of each of the library's last shapes."""
        self.brief, self.library, self.corridor = brief, library, options.corridor_width
        own = (tag for template in library.templates for tag in template.header.tags)
        self.tags = list(dict.fromkeys([*_KNOWN_TAGS, *own]))
        if len(self.tags) > _MOST_TAGS:
            raise InputError(f"options.templates: use at most {_MOST_TAGS} different tags")
        table = library.shapes.table
        bits = [sum(map(self.bit, set(t.header.tags))) for t in library.templates]
        self.shape_tags: IntArray = np.array(bits)[table[:, SOURCE]]
        self._doors = table[:, SPOTS] - table[:, DOORS]
        self._areas = (table[:, WIDE] - 1) * (table[:, HIGH] - 1)
        self._fits = (table[:, WIDE] <= brief.size[0]) & (table[:, HIGH] <= brief.size[1])
        self._fits[len(table) - len(pinned) :] = False
        self._pinned_roles = pinned
        self.pinned: list[int] = []
        """The slot of each pinned room."""
        self._counted = self._counted_tags()
        if not self._fits.any():
            raise self._too_large(np.ones_like(self._fits), "the smallest room")
        self.names: list[str] = []
        """What `options.graph` calls each slot."""
        if options.graph:
            with located("options.graph"):
                self.names, links = read_graph(options.graph)
            stems = (
                name if name in self.tags else name.rstrip("0123456789_") for name in self.names
            )
            tags = [tag if tag in self.tags[2:] else "" for tag in stems]
            tags[:2] = _ROLES[:2]
            self.slots = self._slots(tags, links, len(tags), len(tags), len(tags))
        else:
            self.slots = self._free_slots(space)

    def bit(self, tag: str) -> int:
        return 1 << self.tags.index(tag)

    def _counted_tags(self) -> dict[str, tuple[int, int]]:
        counted = {}
        for name in (*self.brief.require, *self.brief.objectives):
            tag = name.removesuffix("_rooms")
            if name in (tag, "dead_end_rooms") or name in self.brief.settings.entities:
                continue
            if tag in self.tags:
                counted[tag] = whole_band(self.brief, name, MAX_ROOMS)
            elif name not in self.brief.declared:
                with located(name):
                    raise unknown("template tag", tag, [*self.tags, "dead_end"])
        return counted

    def _too_large(self, shapes: BoolArray, what: str) -> ImpossibleError:
        shape = self.library.shapes.table[np.where(shapes, self._areas, 2**62).argmin()]
        width, height = self.brief.size
        return ImpossibleError(
            f"{self.library.templates[shape[SOURCE]].place()}: {what} is {shape[WIDE]}x"
            f"{shape[HIGH]}, and does not fit a {width}x{height} map; raise the size, or add a "
            "smaller room"
        )

    def _free_slots(self, space: float) -> Slots:
        brief = self.brief
        high = whole_band(brief, "rooms", MAX_ROOMS)[1]
        tags = ["start", "exit"]
        for tag, (least, _) in self._counted.items():
            tags += [tag] * (least - tags.count(tag))
        for role in self._pinned_roles:
            self.pinned.append(tags.index(role) if role else len(tags))
            tags += [] if role else [""]
        locks = max(whole_band(brief, name)[0] for name in ("keys", "locks", "small_keys"))
        needed = max(
            len(tags) + locks + whole_band(brief, "small_keys")[0] + whole_band(brief, "loops")[0],
            3 * whole_band(brief, "loops")[0] // 2 + len(tags) + 1,
            2 * whole_band(brief, "dead_end_rooms")[0] - 2,
        )
        area = brief.size[0] * brief.size[1] / space
        ordinary = self._pool("", 1)
        typical = float((ordinary * self._areas).sum() / ordinary.sum())
        usual = max(area / (2.15 * typical), min(area / (0.9 * typical), 8)) / self.corridor**0.3
        room_for = self.capacity() * 0.55 / self.corridor**0.5
        usual = max(2.0, needed, min(usual, room_for, 2 + brief.band("path_length").high / 5))
        fewest, most = (
            min(max(len(tags), wished(brief, "rooms", usual * share)), MAX_ROOMS)
            for share in (0.92, 1.08)
        )
        fewest = min(max(fewest, needed), most)
        boss_fits = (self._tagged("boss") & self._fits & (self._doors > 1)).any()
        roomy = fewest >= max(_ROOMS_FOR_A_BOSS, needed + 1) and area / fewest >= 0.8 * typical
        if "boss" not in tags and boss_fits and roomy and self._counted.get("boss", (0, 1))[1]:
            tags.append("boss")
        links = [(EXIT, tags.index("boss"))] if "boss" in tags else []
        count = max(most, min(high, 2 * most)) if brief.require or brief.objectives else most
        return self._slots(tags, links, fewest, most, count)

    def _slots(
        self, tags: list[str], links: list[tuple[int, int]], fewest: int, most: int, count: int
    ) -> Slots:
        degrees = collections.Counter(slot for link in links for slot in link)
        table = np.zeros((max(count, len(tags)), 3), np.int64)
        table[:, MOST_LINKS] = MAX_ROOMS
        pools = {("", 1): self._pool("", 1)}
        for slot, tag in enumerate(tags):
            most_links = degrees[slot] if self.names else {EXIT: 1}.get(slot, MAX_ROOMS)
            doors = max(1, degrees[slot])
            if links and not self.names and slot == links[0][1]:
                most_links = doors = 2
            if (tag, doors) not in pools:
                pools[tag, doors] = self._pool(tag, doors)
            roles = self.bit(tag) if tag in _ROLES else 0
            table[slot] = list(pools).index((tag, doors)), most_links, roles
        weights = np.array(list(pools.values()))
        self._require_space(weights[table[: len(tags), POOL]] > 0)
        self._require_doors(weights, max(fewest, len(tags)))
        pairs = np.array(links, np.int64).reshape(-1, 2)
        return Slots(
            table, weights, pairs, len(tags), fewest, most, *self.brief.size, self.corridor
        )

    def _tagged(self, *tags: str) -> BoolArray:
        return np.asarray(self.shape_tags & sum(map(self.bit, set(tags))) != 0)

    def _pool(self, tag: str, doors: int) -> FloatArray:
        """The weights of the shapes for a room with a tag, or for any room."""
        shapes = np.ones_like(self._fits)
        if tag and (tag not in _ROLES[:2] or (self._tagged(tag) & self._fits).any()):
            shapes = self._tagged(tag)
        if not shapes.any():
            raise ImpossibleError(f"no template has the tag {tag!r}; add `tags: {tag}` to one")
        room = f"the required {tag} room" if tag else "a room"
        if not (shapes & self._fits).any():
            raise self._too_large(shapes, room)
        if not (shapes & self._fits & (self._doors >= doors)).any():
            source = self.library.shapes.table[(shapes * self._doors).argmax(), SOURCE]
            raise ImpossibleError(
                f"{self.library.templates[source].place()}: {room} needs {doors} doors, and none "
                "that fits has so many; add doors"
            )
        shapes &= self._fits & (self._doors >= doors)
        capped = [name for name, (_, most) in self._counted.items() if most < MAX_ROOMS]
        for others in (_ROLES, capped):
            rest = shapes & ~self._tagged(*(other for other in others if other != tag))
            shapes = rest if rest.any() else shapes
        sources = self.library.shapes.table[:, SOURCE]
        weights = np.array([template.header.weight for template in self.library.templates])
        turns = np.bincount(sources[shapes], minlength=len(weights))
        pool = np.where(shapes, (weights / np.maximum(turns, 1))[sources], 0.0)
        if tag in _ROLES[:2]:  # On a crowded map, any room that fits is better than none.
            pool += 1e-9 * self._pool("", doors)
        return pool

    def _require_space(self, allowed: BoolArray) -> None:
        width, height = self.brief.size
        smallest = np.where(allowed, self._areas, 2**40)
        table = self.library.shapes.table
        widest = allowed[smallest.min(axis=1).argmax()]
        side_by_side = any(
            np.where(allowed[:2], table[:, side], 2**40).min(axis=1).sum() - 1 <= length
            for side, length in ((WIDE, width), (HIGH, height))
        )
        if smallest.min(axis=1).sum() > (width - 1) * (height - 1) or not side_by_side:
            what = f"of the {len(allowed)} rooms that are needed, the largest"
            error = self._too_large(widest, what)
            raise ImpossibleError(str(error).replace(" map;", " map beside the others;"))

    def _require_doors(self, pools: FloatArray, rooms: int) -> None:
        """Corridors bend, so any two doors can meet; but a room with one door leads no further."""
        if rooms > 2 and self._doors[pools.any(axis=0)].max() < 2:
            raise ImpossibleError(
                f"{self.library.templates[0].place()}: like every other room that fits, it has "
                f"one door, so {rooms} rooms can never connect; give some a second door"
            )

    def capacity(self) -> int:
        """The most rooms that the map and the templates' limits allow."""
        width, height = self.brief.size
        by_area = (width - 1) * (height - 1) // int(self._areas[self._fits].min())
        return min(by_area, sum(t.header.limit for t in self.library.templates), MAX_ROOMS)

    def limits(self) -> Mapping[str, Limit]:
        slots = self.slots
        rooms = min(self.capacity(), whole_band(self.brief, "rooms")[1])
        cause = "the map and its templates hold no more; raise the size, or add rooms"
        if rooms == MAX_ROOMS:
            cause = "that is this generator's limit"
        limits = {"rooms": Limit(cause, high=self.capacity())}
        if whole_band(self.brief, "rooms")[1] < slots.required:
            cause = "the start, the exit and each required room take one each"
            limits["rooms"] = Limit(cause, low=slots.required)
        loops = max(0, 2 * rooms - 7)
        if self.names:
            rooms, loops = len(self.names), len(slots.links) - len(self.names) + 1
            limits["rooms"] = Limit("options.graph has so many", rooms, rooms)
        few = f"{rooms} rooms allow no more; ask for more rooms, or raise the size"
        limits |= dict.fromkeys(("keys", "locks", "small_keys"), Limit(few, high=rooms - 1))
        limits["dead_end_rooms"] = Limit(few, high=rooms - 2)
        limits["loops"] = (
            Limit("options.graph has so many", loops, loops)
            if self.names
            else Limit(few, high=loops)
        )
        for tag in self._counted:
            limits[f"{tag}_rooms"] = self._tag_limit(tag, rooms)
        return limits

    def _tag_limit(self, tag: str, rooms: int) -> Limit:
        if tag in _ROLES[:2]:
            return Limit("a dungeon has one", 1, 1)
        tagged = [t for t in self.library.templates if tag in t.header.tags]
        most = sum(template.header.limit for template in tagged)
        if tagged and most < rooms:
            return Limit(f"raise the `limit` in {tagged[0].file}, or add a room", high=most)
        return Limit("ask for more rooms, or raise the size", high=rooms)
