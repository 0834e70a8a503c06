"""A mission without a marked graph: `items`, `locked`, and the mechanisms that are required."""

from __future__ import annotations

import dataclasses
import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np

from pcg.core.brief import Brief
from pcg.core.errors import ImpossibleError, InputError
from pcg.core.goals import Band
from pcg.core.level import Problem
from pcg.core.option_problem import OptionProblem
from pcg.grid import distance_field
from pcg.kinds.dungeon.archetypes import KEY, LOCK, Archetype, Catalog, color_name
from pcg.kinds.dungeon.batch import DungeonBatch
from pcg.kinds.dungeon.level import DungeonLevel
from pcg.kinds.dungeon.room_graph import with_current_rooms

from ..contents.spawning import Spawner
from ..layout.slots import ROLE_TAGS
from ..options import RoomOptions, wished
from .mechanisms import Mechanisms
from .plan import color_of

_ASKED_BY = {
    "one_way": ("one_way_doors", "shortcuts"),
    "secret": ("secrets", "rooms_behind_secrets"),
    "switch": ("switches", "gates"),
}
"""The metrics whose requirement or target calls for each mechanism."""
_USUAL_KEYS = 3


class Wishes:
    """What is added to the generator's own chain of keys and locks."""

    def __init__(self, brief: Brief, options: RoomOptions) -> None:
        self.items = items_of(brief, options.items)
        self.locked = {
            tag.lower(): wished(brief, f"{tag.lower()}_rooms", 1) for tag in options.locked
        }
        """How many rooms have each tag that is to be locked."""
        if self.locked and (options.graph or self.locked.keys() & set(ROLE_TAGS)):
            cause = "only side rooms that the generator adds can be locked by their tag"
            raise InputError(cause, "mark the link in options.graph", place="options.locked")
        self.counts = {
            type: max(_wished(brief, metric) for metric in metrics)
            for type, metrics in _ASKED_BY.items()
        }
        self.brief = self._with_needs(brief)
        """The recipe's, with the keys, locks, loops and dead ends that these wishes take."""
        self._first_item = 0

    def _with_needs(self, brief: Brief) -> Brief:
        optional = max(_wished(brief, "optional_locks"), sum(self.locked.values()))
        needs: dict[str, tuple[float, float]] = {}
        if self.items or optional:
            keys = len(self.items) + wished(brief, "small_keys", 0)
            keys = keys if self.items else wished(brief, "keys", _USUAL_KEYS)
            needs["keys"] = keys, keys
            if optional:
                needs["locks"] = keys + optional, keys + optional
        if self.counts["one_way"]:
            needs["loops"] = self.counts["one_way"], np.inf
        if self.counts["secret"]:
            needs["dead_end_rooms"] = self.counts["secret"] + optional, np.inf
        needs |= {f"{tag}_rooms": (count, count) for tag, count in self.locked.items()}
        require = dict(brief.require)
        for name, (low, high) in needs.items():
            band = brief.band(name)
            if band.high < low or band.low > high:
                raise ImpossibleError(
                    f"{name}{band} is impossible: the recipe's items, optional locks, one-way "
                    f"doors and secrets take {low}",
                    "change it, or leave it out",
                )
            require[name] = Band(max(band.low, low), min(band.high, high))
        return dataclasses.replace(brief, require=require) if needs else brief

    def stock(self, spawner: Spawner) -> tuple[Mechanisms, dict[int, str]]:
        """Give a spawner the archetypes. It also returns the names of the colours."""
        names = {n: str(key.properties["color"]) for n, (key, _) in enumerate(self.items, 1)}
        self._first_item = spawner.add_archetypes(list(itertools.chain(*self.items)))
        if not any(self.counts.values()):
            return Mechanisms(), names
        first = spawner.add_archetypes(
            [
                Archetype("one way", "one_way", {"direction": "R"}),
                Archetype("a secret", "secret"),
                Archetype("a switch", "switch", {"color": ""}),
                Archetype("a gate", "gate", {"color": "", "open": False}),
            ]
        )
        color = spawner.add_colors(self.counts["switch"])
        names |= {color + n: color_name(n + 1) for n in range(self.counts["switch"])}
        one_ways, secrets, switches = self.counts.values()
        return Mechanisms(one_ways, secrets, switches, first, color), names

    def open_metrics(self) -> list[str]:
        """The counts that are no longer fixed at what a graph holds."""
        names = [archetype.name for archetype in itertools.chain(*self.items)]
        return [*names, *itertools.chain(*_ASKED_BY.values())]

    def name_items(self, batch: DungeonBatch) -> None:
        """Turn the coloured keys and locks into the items. Each one that is missing is a flaw."""
        archetypes, colors = batch.things.rows["archetype"], batch.things.rows["color"]
        is_item = np.isin(archetypes, (KEY, LOCK)) & (colors > 0)
        batch.flaws += len(self.items) - (is_item & (archetypes == KEY)).sum(axis=1)
        archetypes[is_item] += self._first_item + 2 * (colors[is_item] - 1)


def _wished(brief: Brief, metric: str) -> int:
    return 0 if metric in brief.settings.entities else wished(brief, metric, 0)


def items_of(brief: Brief, names: Sequence[str]) -> list[tuple[Archetype, Archetype]]:
    """The key and the lock of each of `options.items`."""
    known = Catalog.of(brief.settings).archetypes if names else []
    items: dict[str, tuple[Archetype, Archetype]] = {}
    for name in (name.strip().lower() for name in names):
        key = next((archetype for archetype in known if archetype.name.lower() == name), None)
        key = key or Archetype(name, "key", {"name": name, "color": name})
        color = str(key.properties.get("color", "")).lower()
        if key.type != "key" or name in ("key", "small") or not re.fullmatch(r"\w+", name):
            hint = 'name it with letters, digits and _, or declare it with role = "key"'
            raise InputError(f"{name!r} cannot be an item", hint, place="options.items")
        if color in items:
            raise InputError(f"{name!r} comes twice", "remove one", place="options.items")
        locks = (
            a for a in known if a.type == "lock" and str(a.properties.get("color")).lower() == color
        )
        items[color] = key, next(locks, Archetype(f"{color} lock", "lock", {"color": color}))
    return list(items.values())


def locked_problems(level: DungeonLevel, tags: Sequence[str]) -> Iterator[Problem]:
    """Each tag needs a room, and a lock on each door of its rooms."""
    locks = {lock.at for lock in level.find("lock")}
    for tag in map(str.lower, tags):
        rooms = [room for room in with_current_rooms(level).rooms if tag in room.tags]
        if not rooms:
            yield OptionProblem("locked", f"a locked {tag} room", "no room has that tag")
        for at in ((door.x, door.y) for room in rooms for door in room.doors):
            if at not in locks:
                yield OptionProblem("locked", f"a locked {tag} room", "this door has no lock", at)


def item_problems(
    level: DungeonLevel, items: Sequence[tuple[Archetype, Archetype]]
) -> Iterator[Problem]:
    """Each item's locks must bar the way to the next item, and the last one's the exit."""
    colors = [str(key.properties["color"]).lower() for key, _ in items]
    places = [[key.at for key in level.find("key") if color_of(key) == color] for color in colors]
    goals = [*places[1:], [level.exit] if level.exit else []]
    for (key, _), color, own, beyond in zip(items, colors, places, goals, strict=True):
        floor = level.walkable.copy()
        for lock in (lock for lock in level.find("lock") if color_of(lock) == color):
            floor[lock.y : lock.y + lock.span[1], lock.x : lock.x + lock.span[0]] = False
        if not own:
            yield OptionProblem("items", f"the {key.name}", "the level has none")
        elif level.start:
            distance = distance_field(floor, level.start)
            if early := [(x, y) for x, y in beyond if distance[y, x] >= 0]:
                wanted = f"the {key.name} to be needed for what comes next"
                yield OptionProblem("items", wanted, "there is a way without it", early[0])
