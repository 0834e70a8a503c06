"""A level's mission as an SVG graph. Each room's box lies where the room does on the map."""

from __future__ import annotations

import collections
import html
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.errors import InputError
from ...grid.directions import LETTERS, STEPS
from ..grid.level import Entity
from .archetypes import rule_properties
from .level import DungeonLevel, Room, display_name, room_names
from .room_graph import with_current_rooms

_BARRIERS = ("lock", "gate", "secret", "one_way")
_INK, _PAPER, _SMALL, _PORTAL = "#2b2d3a", "#fbfaf6", "#6b7280", "#8b5cf6"
_FILLS = {"start": "#d6f0d8", "exit": "#ffe9a8", "boss": "#f9d3cf"}
_NAMED = {"red": "#c93030", "blue": "#2563eb", "green": "#15803d", "yellow": "#a37b00"}
_NAMED |= {"violet": "#9333ea", "orange": "#d9580c", "teal": "#0f766e", "": _SMALL}
_OF_ITEMS = ("#b45309", "#0e7490", "#be185d", "#4d7c0f", "#4338ca", "#7c2d12")
_LETTER, _LINE, _MARGIN = 7.4, 16, 24
"""In pixels: about the width of a letter, the height of a line, and the space around it all."""
_SCALES = range(8, 41)
"""Pixels for a tile. The least is taken at which the boxes and labels have room."""


class _Label(NamedTuple):
    text: str
    colour: str


class _Link(NamedTuple):
    source: int
    target: int
    labels: list[_Label]
    is_one_way: bool
    is_portal: bool


class _Box(NamedTuple):
    middle: complex
    size: complex
    lines: list[_Label]

    def edge_toward(self, point: complex) -> complex:
        way = (point - self.middle) or 1
        return self.middle + way / max(
            2 * abs(way.real) / self.size.real, 2 * abs(way.imag) / self.size.imag
        )


def mission_svg(level: DungeonLevel) -> str:
    level = with_current_rooms(level)
    if not level.rooms:
        raise InputError("it lists no rooms to draw as a graph", "use png")
    colours = _colours(level)
    boxes, links = list(_boxes(level, colours)), list(_links(level, colours))
    scale = _scale(boxes, links)
    boxes = [box._replace(middle=box.middle * scale) for box in boxes]
    corners = [box.middle + side * box.size / 2 for box in boxes for side in (-1, 1)]
    left, top = min(c.real for c in corners) - _MARGIN, min(c.imag for c in corners) - _MARGIN
    width = max(c.real for c in corners) + _MARGIN - left
    height = max(c.imag for c in corners) + _MARGIN - top
    size = f'width="{width:.0f}" height="{height:.0f}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{left:.0f} {top:.0f} {width:.0f} '
        f'{height:.0f}" font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect x="{left:.0f}" y="{top:.0f}" {size} fill="{_PAPER}"/>',
    ]
    labels: list[str] = []
    for link in links:
        a, b = boxes[link.source], boxes[link.target]
        start, end = a.edge_toward(b.middle), b.edge_toward(a.middle)
        parts += _line(start, end, link)
        for n, label in enumerate(link.labels):
            at = (start + end) / 2 + 20j * (n - (len(link.labels) - 1) / 2)
            labels.append(_rect(at, complex(_width(label), 18), f'rx="9" fill="{label.colour}"'))
            labels.append(_text(at, label.text, 'fill="white"'))
    for box, room in zip(boxes, level.rooms, strict=True):
        fill = next((_FILLS[tag] for tag in room.tags if tag in _FILLS), "white")
        parts.append(_rect(box.middle, box.size, f'rx="7" fill="{fill}" stroke="{_INK}"'))
        for n, line in enumerate(box.lines):
            at = box.middle + 1j * _LINE * (n - (len(box.lines) - 1) / 2)
            weight = "normal" if n else "bold"
            parts.append(_text(at, line.text, f'fill="{line.colour}" font-weight="{weight}"'))
    return "\n".join([*parts, *labels, "</svg>", ""])


def _colour_of(entity: Entity) -> str:
    return str(entity.properties.get("color") or "").lower()


def _colours(level: DungeonLevel) -> dict[str, str]:
    """One for each colour of key, lock, switch and gate."""
    names = set(map(_colour_of, level.with_role("key", "switch", *_BARRIERS)))
    return dict(zip(sorted(names - _NAMED.keys()), itertools.cycle(_OF_ITEMS))) | _NAMED


def _boxes(level: DungeonLevel, colours: dict[str, str]) -> Iterator[_Box]:
    """Their middles are in tiles. They list what opens a way, and a boss room's enemies."""
    openers, enemies = level.with_role("key", "switch"), level.find("enemy")
    for room, name in zip(level.rooms, room_names(level.rooms), strict=True):
        held = [
            _Label(display_name(e), colours[_colour_of(e)]) for e in openers if room.holds(e.at)
        ]
        if "boss" in room.tags:
            held += [_Label(display_name(e), _INK) for e in enemies if room.holds(e.at)]
        lines = [_Label(name, _INK)]
        for label, count in collections.Counter(held).items():
            lines.append(label._replace(text=f"{count} x {label.text}") if count > 1 else label)
        size = complex(max(map(_width, lines)) + 8, _LINE * len(lines) + 14)
        yield _Box(complex(*room.middle), size, lines)


def _links(level: DungeonLevel, colours: dict[str, str]) -> Iterator[_Link]:
    rooms, portals = level.rooms, level.with_role("portal")
    barriers = _barriers_by_link(level)
    for a, room in enumerate(rooms):
        for b in (other for other in room.neighbours if other > a):
            leads = {
                here
                for here, there in ((a, b), (b, a))
                for portal in portals
                if rooms[here].holds(portal.at) and rooms[there].holds(portal.properties["to"])
            }
            labels = [_Label("portal", _PORTAL)] if leads else []
            for barrier, here, there in barriers[a, b]:
                if barrier.type == "one_way":
                    leads.add(there if _leads_into(rooms[here], barrier) else here)
                else:
                    name = display_name(barrier)
                    is_open = barrier.type == "gate" and barrier.properties["open"]
                    text = f"{name}, open" if is_open else name
                    labels.append(_Label(text, colours[_colour_of(barrier)]))
            ends = (b, a) if leads == {b} else (a, b)
            yield _Link(*ends, labels, len(leads) == 1, _Label("portal", _PORTAL) in labels)


def _barriers_by_link(level: DungeonLevel) -> dict[tuple[int, int], list[tuple[Entity, int, int]]]:
    """Each belongs to the nearest door. It comes with that door's room, and the room beyond."""
    doors = [(n, door) for n, room in enumerate(level.rooms) for door in room.doors]
    found = collections.defaultdict(list)
    for barrier in level.with_role(*_BARRIERS) if doors else ():
        gaps = [abs(door.x - barrier.x) + abs(door.y - barrier.y) for _, door in doors]
        room, door = doors[gaps.index(min(gaps))]
        found[min(room, door.to), max(room, door.to)].append((barrier, room, door.to))
    return found


def _leads_into(room: Room, door: Entity) -> bool:
    direction = rule_properties(door.type, door.properties, fights=False).direction
    (dx, dy), (x, y) = STEPS[LETTERS.index(direction)], room.middle
    return dx * (x - door.x) + dy * (y - door.y) > 0


def _scale(boxes: Sequence[_Box], links: Sequence[_Link]) -> int:
    def has_room(link: _Link, scale: int) -> bool:
        a, b = boxes[link.source], boxes[link.target]
        gap, sizes = (a.middle - b.middle) * scale, (a.size + b.size) / 2
        across = abs(gap.real) - sizes.real - max(map(_width, link.labels), default=0)
        return max(across, abs(gap.imag) - sizes.imag - 20 * len(link.labels)) >= 28

    fitting = (scale for scale in _SCALES if all(has_room(link, scale) for link in links))
    return next(fitting, _SCALES[-1])


def _width(label: _Label) -> float:
    return _LETTER * len(label.text) + 12


def _line(start: complex, end: complex, link: _Link) -> Iterator[str]:
    colour = _PORTAL if link.is_portal else _INK
    dashes = ' stroke-dasharray="6 5"' if link.is_portal else ""
    yield f'<polyline points="{_points(start, end)}" stroke="{colour}" stroke-width="2"{dashes}/>'
    if link.is_one_way and end != start:
        back = (start - end) / abs(start - end)
        head = _points(end, end + back * (15 + 7j), end + back * (15 - 7j))
        yield f'<polygon points="{head}" fill="{colour}"/>'


def _points(*points: complex) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def _rect(middle: complex, size: complex, style: str) -> str:
    corner = middle - size / 2
    place = f'x="{corner.real:.1f}" y="{corner.imag:.1f}"'
    return f'<rect {place} width="{size.real:.1f}" height="{size.imag:.1f}" {style}/>'


def _text(middle: complex, text: str, style: str) -> str:
    shown = html.escape("".join(filter(str.isprintable, text)))
    return f'<text x="{middle.real:.1f}" y="{middle.imag + 4:.1f}" {style}>{shown}</text>'
