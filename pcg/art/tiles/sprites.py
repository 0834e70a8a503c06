"""Which tile shows each entity of a level."""

from __future__ import annotations

import bisect
import collections
import contextlib
import math
from collections.abc import Iterable
from typing import NamedTuple

from ...grid.directions import LETTERS
from ...kinds.grid.level import Entity
from ...kinds.grid.mechanisms import MECHANISM_TYPES, PLAIN_COLOR
from .catalogue import catalogue
from .paint import rgba
from .tileset import KEY_ITEMS, named, tileset

_STRENGTHS = (15, 25, 40, 60, 90, 140, 400)
"""Hit points times attack, at which a nameless enemy takes the next sprite of its ladder."""


class Sprite(NamedTuple):
    tile: int
    filler: int = 0
    """For the rest of a span, if it has one. If it is `tile` too, it shows the whole span."""
    badge: int = 0
    """From 2 up, where several colours of key have to share one of the tileset's."""


class Sprites:
    """Made from all of a level's entities, so that those that differ are shown differently."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._palette = list(catalogue().colours)
        self._shown = {key: names.split() for key, names in catalogue().entities.items()}
        self._uses: collections.Counter[str] = collections.Counter()
        self._tints: dict[tuple[str, str], tuple[int, int]] = {}
        every = list(entities)
        self._items = _items_by_colour(every)
        for sprite, types in (("key", ("key", "lock")), ("switch", ("switch", "gate"))):
            colours = {_colour(entity) for entity in every if entity.role in types}
            colours -= {"", PLAIN_COLOR} if sprite == "switch" else {""}
            for colour in sorted(colours, key=lambda name: (name not in self._palette, name)):
                self._tint(sprite, colour)

    def of(self, entity: Entity) -> Sprite:
        tiles, type = tileset(), entity.type
        name = str(entity.properties.get("name") or type)
        if type in ("key", "lock"):
            if not _colour(entity):
                return Sprite(tiles[f"small_{type}"], tiles["small_lock"] + 1)
            if item := self._items.get(_colour(entity).lower()):
                return Sprite(tiles[item] + (type == "lock"), tiles["small_lock"] + 1)
            tint, badge = self._tint("key", _colour(entity))
            return Sprite(tiles[type] + tint, tiles["gate"] + tint, badge)
        if entity.role in MECHANISM_TYPES:
            tile, badge = self._mechanism(entity)
            return Sprite(tile, tile, badge)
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

    def _mechanism(self, entity: Entity) -> tuple[int, int]:
        tiles, type = tileset(), entity.type
        if type == "one_way":
            letter = str(entity.properties.get("direction", "R"))[:1].upper()
            return tiles[type] + max(0, LETTERS.find(letter)), 0
        if type in ("secret", "portal"):
            return tiles[type], 0
        if type == "gate":
            type = "portcullis_open" if entity.properties.get("open") else "portcullis"
        colour = _colour(entity)
        if colour == PLAIN_COLOR:
            return tiles[type] + len(self._palette), 0
        tint, badge = self._tint("switch", colour)
        return tiles[type] + tint, badge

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


def _items_by_colour(entities: list[Entity]) -> dict[str, str]:
    """The colours whose name, or whose key's name, is an item with a sprite. No two share one."""
    colours: dict[str, str] = {}
    for entity in entities:
        if entity.type in ("key", "lock") and (colour := _colour(entity)):
            name = entity.properties.get("name", "") if entity.type == "key" else ""
            if item := named(colour, KEY_ITEMS) or named(str(name), KEY_ITEMS):
                colours.setdefault(item, colour.lower())
    return {colour: item for item, colour in colours.items()}


def _colour(entity: Entity) -> str:
    return str(entity.properties.get("color") or "")


def _nearest(css_colour: str) -> str | None:
    colours = catalogue().colours
    with contextlib.suppress(ValueError):
        wanted = rgba(css_colour)
        return min(colours, key=lambda name: math.dist(rgba(colours[name]), wanted))
    return None
