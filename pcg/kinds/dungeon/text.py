"""What a dungeon's text map can say: colours, named entities, and locks in wide doorways."""

from __future__ import annotations

from typing import Any

from ..grid.level import WALL, Entity
from ..grid.mechanisms import PLAIN_COLOR
from .archetypes import COLORS, color_name, declared_archetypes, rule_properties
from .settings import Settings, defaults

# Not the colours' initials, which designers want for their goblins, rats and orcs.
COLORED = {
    glyph: f"{color_name(number)}-{type}"
    for type, glyphs in (("key", "123456789⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛"), ("lock", "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"))
    for number, glyph in enumerate(glyphs, 1)
}
_SWITCHED: dict[str, dict[str, Any]] = {
    "switch": {"type": "switch"},
    "gate": {"type": "gate", "open": False},
    "open-gate": {"type": "gate", "open": True},
}
_DIRECTIONS = {"right": "R", "down": "D", "left": "L", "up": "U"}
MECHANISMS = {
    **{glyph: f"one-way-{way}" for glyph, way in zip("→↓←↑", _DIRECTIONS, strict=True)},
    "&": "secret",
    **dict(zip("!=_", _SWITCHED, strict=True)),
    **{
        glyph: f"{color_name(number)}-{name}"
        for name, glyphs in zip(_SWITCHED, ("ⓐⓑⓒⓓ", "ⒶⒷⒸⒹ", "⒜⒝⒞⒟"), strict=True)
        for number, glyph in enumerate(glyphs, 1)
    },
}
_OTHER_NAMES = {"monster": "enemy", "door": "lock", "entrance": "start"}


def meanings(settings: Settings) -> dict[str, dict[str, Any]]:
    known: dict[str, dict[str, Any]] = {word: {"type": type} for word, type in _OTHER_NAMES.items()}
    for meaning in COLORED.values():
        color, _, type = meaning.rpartition("-")
        known[meaning] = {"type": type, "color": color}
    for way, letter in _DIRECTIONS.items():
        known[f"one-way-{way}"] = {"type": "one_way", "direction": letter}
    for name, entity in _SWITCHED.items():
        known[name] = entity | {"color": PLAIN_COLOR}
        known |= {f"{color}-{name}": entity | {"color": color} for color in COLORS}
    for archetype in (*declared_archetypes(defaults()), *declared_archetypes(settings)):
        properties = archetype.properties
        if not settings.has_fights and archetype.type not in ("key", "lock"):
            # Text is read as if it had fights, so the game's own stats wait for `with_settings`.
            properties = {key: properties[key] for key in ("name", "glyph") if key in properties}
        known[archetype.name] = {"type": archetype.type, **properties}
    return known


def meaning_of(entity: Entity) -> str:
    """The word that a legend has for an entity."""
    meaning, color = entity.type, entity.properties.get("color")
    if entity.role != meaning:
        return ""
    if meaning == "one_way":
        letter = rule_properties(meaning, entity.properties, fights=False).direction
        return next(f"one-way-{way}" for way, own in _DIRECTIONS.items() if own == letter)
    if meaning == "gate" and entity.properties.get("open"):
        meaning = "open-gate"
    is_switched = entity.type in ("switch", "gate") and color != PLAIN_COLOR
    is_colored = color and (is_switched or entity.type in ("key", "lock"))
    return f"{str(color).lower()}-{meaning}" if is_colored else meaning


def with_wide_locks(tiles: list[str], entities: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Merge each line of same-coloured locks that spans a doorway into one wide lock."""
    locks = {(entity["x"], entity["y"]): entity for entity in entities if entity["type"] == "lock"}

    def is_floor(x: int, y: int) -> bool:
        return 0 <= y < len(tiles) and 0 <= x < len(tiles[0]) and tiles[y][x] != WALL

    joined: set[int] = set()
    for (x, y), lock in locks.items():
        for side, dx, dy in (("width", 1, 0), ("height", 0, 1)):
            if id(lock) in joined or is_floor(x - dx, y - dy):
                continue
            line, (u, v) = [], (x, y)
            while (u, v) in locks and locks[u, v].get("color") == lock.get("color"):
                if not (is_floor(u - dy, v - dx) and is_floor(u + dy, v + dx)):
                    break
                line.append(locks[u, v])
                u, v = u + dx, v + dy
            if len(line) > 1 and not is_floor(u, v):
                lock[side] = len(line)
                joined.update(map(id, line[1:]))
    return [entity for entity in entities if id(entity) not in joined]
