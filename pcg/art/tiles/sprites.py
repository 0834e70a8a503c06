"""Which tile shows each entity of a level."""

from __future__ import annotations

import bisect
import collections
import contextlib
import math
from collections.abc import Iterable
from typing import NamedTuple

from ...kinds.grid.level import Entity
from .catalogue import catalogue
from .paint import rgba
from .tileset import named, tileset

_STRENGTHS = (15, 25, 40, 60, 90, 140, 400)
"""Hit points times attack, at which a nameless enemy takes the next sprite of its ladder."""


class Sprite(NamedTuple):
    tile: int
    filler: int = 0
    """For the rest of a span, if it has one."""
    badge: int = 0
    """From 2 up, where several colours of key have to share one of the tileset's."""


class Sprites:
    """Made from all of a level's entities, so that those that differ are shown differently."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._palette = list(catalogue().colours)
        self._shown = {key: names.split() for key, names in catalogue().entities.items()}
        self._uses: collections.Counter[str] = collections.Counter()
        self._tints: dict[tuple[str, str], tuple[int, int]] = {}
        colours = {_colour(entity) for entity in entities if entity.type in ("key", "lock")}
        for colour in sorted(colours - {""}, key=lambda name: (name not in self._palette, name)):
            self._tint("key", colour)

    def of(self, entity: Entity) -> Sprite:
        tiles, type = tileset(), entity.type
        name = str(entity.properties.get("name") or type)
        if type in ("key", "lock"):
            if not _colour(entity):
                return Sprite(tiles[f"small_{type}"], tiles["small_lock"] + 1)
            tint, badge = self._tint("key", _colour(entity))
            return Sprite(tiles[type] + tint, tiles["gate"] + tint, badge)
        if type == "enemy":
            known = named(name, self._shown["guards"] + self._shown["roamers"])
            return Sprite(tiles[known or self._by_strength(entity)])
        if type == "base" and isinstance(player := entity.properties.get("player", 1), int):
            return Sprite(tiles[type] + (player - 1) % len(self._palette))
        if type in ("start", "exit"):
            return Sprite(tiles[type])
        furniture = " ".join(catalogue().furniture.values()).split()
        known = named(name, [*self._shown["items"], *furniture, "gem"])
        known = known or named(type, self._shown["items"])
        if known and known != "gem":
            return Sprite(tiles[known])
        return Sprite(tiles["gem"] + self._tint("gem", name)[0])

    def _by_strength(self, enemy: Entity) -> str:
        hp, attack = (enemy.properties.get(key, 10) for key in ("hp", "attack"))
        numbers = all(isinstance(n, int | float) and abs(n) < 2**31 for n in (hp, attack))
        guards = str(enemy.properties.get("behavior", "guard")).lower() == "guard"
        ladder = self._shown["guards" if guards else "roamers"]
        return ladder[bisect.bisect(_STRENGTHS, hp * attack if numbers else 0, hi=len(ladder) - 1)]

    def _tint(self, sprite: str, name: str) -> tuple[int, int]:
        """The place of a colour in the palette, and its badge."""
        if (sprite, name) not in self._tints:
            least_used = min(self._palette, key=lambda colour: self._uses[sprite + colour])
            colour = named(name, self._palette) or _nearest(name) or least_used
            uses = self._uses[sprite + colour] = self._uses[sprite + colour] + 1
            self._tints[sprite, name] = self._palette.index(colour), uses if uses > 1 else 0
        return self._tints[sprite, name]


def _colour(entity: Entity) -> str:
    return str(entity.properties.get("color") or "")


def _nearest(css_colour: str) -> str | None:
    colours = catalogue().colours
    with contextlib.suppress(ValueError):
        wanted = rgba(css_colour)
        return min(colours, key=lambda name: math.dist(rgba(colours[name]), wanted))
    return None
