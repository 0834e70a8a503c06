"""Why the doors of a library's rooms cannot be joined as a recipe needs."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Sequence

import numpy as np

from pcg.core.arrays import BoolArray, IntArray
from pcg.core.errors import ImpossibleError
from pcg.core.wording import counted

from ..library.shapes import Library
from .graph import neighbours_of, walk
from .slots import ABSENT, Slots

_SIDES = ("right", "bottom", "left", "top")


class Matching:
    """A door's *port* is its fit and, unless corridors bend to suit, its facing."""

    def __init__(self, library: Library) -> None:
        self._library, (table, _, doors, *_) = library, library.shapes
        self._bends = bool(library.shapes.corridors)
        self._ports = 4 * doors["fit"] + (0 if self._bends else doors["facing"])
        self._shapes = np.repeat(np.arange(len(table)), table["end_door"] - table["first_door"])

    def _ports_of(self, shapes: BoolArray) -> set[int]:
        return set(np.unique(self._ports[shapes[self._shapes]]).tolist())

    def _mates(self, ports: set[int]) -> set[int]:
        return ports if self._bends else {port ^ 2 for port in ports}

    def _describe(self, ports: set[int]) -> str:
        fits = list(self._library.fits)
        kinds = (
            str(fits[port // 4]) + ("" if self._bends else f" in the {_SIDES[port % 4]} wall")
            for port in sorted(ports)[:4]
        )
        return " or ".join(dict.fromkeys(kinds))

    def require_one_family(self) -> None:
        """Refuse a room that no chain of matching doors joins to the others: it would go unused."""
        templates, fits = self._library.templates, self._library.fits
        kinds = {(fit.width, fit.socket): None for fit in fits}
        if len(kinds) == 1:
            return
        numbers = {kind: len(templates) + number for number, kind in enumerate(kinds)}
        kind_of: IntArray = np.array([numbers[fit.width, fit.socket] for fit in fits])
        owners = self._library.shapes.table["template"][self._shapes]
        links = np.unique([owners, kind_of[self._ports // 4]], axis=1).T.tolist()
        commonest = int(np.bincount([kind for _, kind in links]).argmax())
        reached = walk(len(templates) + len(kinds), links, commonest)
        for number, template in enumerate(templates):
            if number not in reached:
                other = next(room for room, kind in links if kind == commonest)
                own, others = (
                    self._describe(set(self._ports[owners == n].tolist())) for n in (number, other)
                )
                raise ImpossibleError(
                    f"no door of this room matches the other rooms': it has a door {own}, and "
                    f"{templates[other].name} has one {others}",
                    "give them doors of one width and socket, or add a room that has both kinds",
                    place=template.place(),
                )

    def require_links(self, slots: Slots, names: Sequence[str]) -> None:
        """Each link needs two doors that match, or a linking room between them."""
        ports = [self._ports_of(pool > 0) for pool in slots.pools]
        through = set() if slots.linking == ABSENT else self._mates(ports[slots.linking])
        pools = slots.table["pool"].tolist()
        for a, b in slots.links.tolist():
            first, second = ports[pools[a]], ports[pools[b]]
            if not (self._mates(first) & second or (first & through and second & through)):
                raise ImpossibleError(
                    f"no two doors match for the link {names[a]} - {names[b]}: {names[a]} has a "
                    f"door {self._describe(first)}, and {names[b]} has one "
                    f"{self._describe(second)}",
                    "give them doors of one width and socket"
                    + ("" if self._bends else " that face each other"),
                )
        # For each pool, the ports by which another room can be joined to one of its rooms.
        leads_to = [frozenset(self._mates(p) | (through if p & through else set())) for p in ports]
        checked = set()
        for slot, others in enumerate(neighbours_of(len(pools), slots.links.tolist())):
            links = collections.Counter(leads_to[pools[other]] for other in others)
            if len(others) > 1 and (kind := (pools[slot], *links.items())) not in checked:
                checked.add(kind)
                self._require_doors(slots.pools[pools[slot]] > 0, links, names[slot])

    def _require_doors(
        self, shapes: BoolArray, links: collections.Counter[frozenset[int]], name: str
    ) -> None:
        """One of the shapes must have a matching door for each link. `links` counts them by the
        ports that they can use. Links that can use only certain ports need as many of those.
        """
        for group in (tuple(links), *itertools.combinations(links, 2), *zip(links)):
            usable = frozenset[int]().union(*group)
            needed = sum(count for ports, count in links.items() if ports <= usable)
            matches = np.isin(self._ports, list(usable))
            doors = np.bincount(self._shapes[matches], minlength=len(shapes))
            if not (doors[shapes] >= needed).any():
                best = int(np.where(shapes, doors, -1).argmax())
                spare = set(self._ports[(self._shapes == best) & ~matches].tolist())
                template = self._library.templates[self._library.shapes.table["template"][best]]
                raise ImpossibleError(
                    f"{name} has {counted(needed, 'link')} that can only use a door "
                    f"{self._describe(set(usable))}, and this room has {doors[best]} of those"
                    + (f"; it also has a door {self._describe(spare)}" if spare else ""),
                    f"add such a door, give a neighbour a door like its others, or give {name} "
                    "fewer links",
                    place=template.place(),
                )
            shapes = shapes & (doors >= needed)

    def require_facing_doors(self) -> None:
        """What rooms need that are put straight behind each other's doors."""
        doors = self._library.shapes.doors
        ports = set(np.unique(4 * doors["fit"] + doors["facing"]).tolist())
        if ports.isdisjoint(port ^ 2 for port in ports):
            raise ImpossibleError(
                "no room has a door that faces one of this room's or of any other's, so the set "
                "can never connect",
                "add one, or allow rotation",
                place=self._library.templates[0].place(),
            )
