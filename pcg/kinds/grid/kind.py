"""The base of grid kinds: their JSON, their common guarantees and their difference."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

import msgspec
import numpy as np

from ...core.arrays import BoolArray, FloatArray, IntArray, Point
from ...core.errors import InputError, located
from ...core.kind import Kind
from ...core.level import Problem
from ...core.validation import convert
from ...grid import distance_field
from ...grid.directions import LETTERS
from .level import FLOOR, WALL, Entity, GridLevel, Terrain, path_of
from .mechanisms import IS_INERT, lacking, predates_rule

if TYPE_CHECKING:
    from PIL.Image import Image

MIN_SIDE, MAX_SIDE = 5, 4096
MAX_ENTITIES = 100_000
MAX_TERRAINS = 256
_REGIONS_LISTED = 10

G = TypeVar("G", bound=GridLevel)


class _GridFile(msgspec.Struct):
    tiles: list[str]
    entities: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=MAX_ENTITIES)]
    width: int | None = None
    height: int | None = None
    legend: dict[Annotated[str, msgspec.Meta(min_length=1, max_length=1)], Terrain] = {}
    solution: str | list[str] | None = None


class _Placed(msgspec.Struct):
    type: str
    x: int
    y: int


class GridKind(Kind[G]):
    families = ("grid",)
    default_formats = ("json", "png")
    glyphs: ClassVar[Mapping[str, str]] = {"S": "start", "E": "exit"}
    """What each glyph of a text map means: an entity's type, or another key of `meanings`."""

    def to_json(self, level: G) -> dict[str, Any]:
        data: dict[str, Any] = {"width": level.width, "height": level.height}
        data["tiles"] = list(level.tiles)
        if level.legend:
            data["legend"] = msgspec.to_builtins(level.legend)
        data["entities"] = [
            {"type": e.type, "x": e.x, "y": e.y, **e.properties} for e in level.entities
        ]
        if level.solution is not None:
            data["solution"] = level.solution
        return data

    def from_json(self, data: dict[str, Any]) -> G:
        return self.level_type(kind=self, **self.grid_fields(data))

    def admit(self, level: G) -> None:
        """Kernels check no bounds, so a level must pass the same validation as a level file."""
        super().admit(level)
        self.from_json(self.to_json(level))

    def file_types(self) -> list[Any]:
        return [_GridFile, msgspec.defstruct("Entities", [("entities", list[_Placed])])]

    def grid_fields(self, data: dict[str, Any]) -> dict[str, Any]:
        """The fields of a `GridLevel`, read from a level file and validated."""
        file = convert(data, _GridFile)
        require_few(len(file.legend), MAX_TERRAINS, "terrains")
        with located("tiles"):
            width, height = _size_of(file.tiles, {WALL, FLOOR, *file.legend})
        if file.width not in (None, width) or file.height not in (None, height):
            stated = f"{file.width}x{file.height}"
            raise InputError(f"the tiles are {width}x{height}, but width and height say {stated}")
        if reserved := file.legend.keys() & {WALL, FLOOR}:
            glyph = min(reserved)
            raise InputError(f"{glyph!r} has a fixed meaning", "use another glyph", place="legend")
        entities = []
        for number, entry in enumerate(file.entities):
            placed = convert(entry, _Placed, f"entities[{number}]")
            if not (0 <= placed.x < width and 0 <= placed.y < height):
                raise InputError(
                    f"the {placed.type} at ({placed.x}, {placed.y}) is outside the "
                    f"{width}x{height} map",
                    "x and y count from 0",
                    place=f"entities[{number}]",
                )
            properties = {k: v for k, v in entry.items() if k not in _Placed.__struct_fields__}
            if predates_rule(placed.type.lower(), properties, data.get("provenance")):
                properties[IS_INERT] = True
            entities.append(Entity(placed.type.lower(), placed.x, placed.y, properties))
        covered = sum(math.prod(entity.span) for entity in entities)
        require_few(covered, MAX_ENTITIES, "tiles under its entities")
        solution = None if file.solution is None else "".join(file.solution).upper()
        if solution and solution.strip(LETTERS):
            raise InputError(
                "a move is U, D, L or R", "mend it or leave the solution out", place="solution"
            )
        return {
            "tiles": tuple(file.tiles),
            "entities": tuple(entities),
            "legend": file.legend,
            "solution": solution,
        }

    def meanings(self, settings: Any) -> dict[str, dict[str, Any]]:
        """The entities that a legend can name, under a recipe's `settings` if there are any.

        Each is as a level file has it, without its place. One with a `glyph` needs no legend.
        """
        return {type: {"type": type} for type in self.glyphs.values()}

    def from_text(self, tiles: list[str], entities: list[dict[str, Any]]) -> G:
        """The level of a text map, which has an entity for each glyph."""
        return self.from_json({"tiles": tiles, "entities": entities})

    def verify_draft(self, level: G) -> list[Problem]:
        """As `verify`, for the thousands of drafts of a repair: it may give up as `undecided`."""
        return self.verify(level)

    def covered(self, entity: Entity) -> list[Point]:
        """The tiles on which text shows an entity."""
        return [entity.at]

    def path(self, level: G, moves: str) -> IntArray:
        """The (n, 2) points on which the hero stands: at the start, and after each move."""
        return path_of(level.start or (0, 0), moves)

    def ruled_types(self) -> set[str]:
        """The types of entity that its rules read, and the other meanings of its glyphs."""
        return set(self.glyphs.values())

    def frames(self, level: G, moves: str, every: int = 1) -> Iterator[tuple[list[Entity], str]]:
        """The entities, hero included, and a status line: at the start, after each `every` moves,
        and at the end.
        """
        path = self.path(level, moves)
        for x, y in [*path[:-1:every].tolist(), path[-1].tolist()]:
            yield [*level.entities, Entity("hero", x, y)], ""

    def danger(self, level: G) -> FloatArray:
        """The hit points that each [y, x] is threatened with."""
        return np.zeros((level.height, level.width))

    def glyph_of(self, entity: Entity) -> str | None:
        """How a text map writes an entity."""
        return next((glyph for glyph, type in self.glyphs.items() if type == entity.type), None)

    def notes(self, level: G) -> list[str]:
        notes = super().notes(level)
        own = [e for e in level.entities if e.role != e.type]
        if level.provenance.get("pcg") != "0.1.0":
            own = [e for e in own if IS_INERT not in e.properties]
        for entity in {entity.type: entity for entity in reversed(own)}.values():
            needs = lacking(entity.type, entity.properties) or f"{IS_INERT} = false"
            notes.append(f"the {entity.type} at {entity.at} has no rule without {needs}")
        return notes

    def identity(self, level: G) -> bytes:
        return msgspec.json.encode((level.tiles, level.entities, level.legend), order="sorted")

    def difference(self, first: G, second: G) -> float:
        """The share of tiles walkable in either level that are not walkable in both."""
        # A power of two, so that levels of many sizes still share a few cached `floor_bits`.
        width = 1 << max(first.width, second.width).bit_length()
        a, b = first.floor_bits(width), second.floor_bits(width)
        return (a ^ b).bit_count() / ((a | b).bit_count() or 1)

    def picture(self, level: G, *, width: int | None = None, route: bool = False) -> Image:
        from .picture import draw

        return draw(level, width, self.finish(level).solution if route else None)

    def preview(self, level: G, columns: int) -> str | None:
        from .terminal import markup

        return markup(level, columns)


def require_size(size: Point, kind: str, least: int = MIN_SIDE, most: int = MAX_SIDE) -> None:
    if not all(least <= side <= most for side in size):
        raise InputError(
            f"a {kind} is from {least}x{least} to {most}x{most} tiles, outer wall "
            f"included; got {size[0]}x{size[1]}",
            place="size",
        )


def require_few(count: int, most: int, what: str) -> None:
    if count > most:
        raise InputError(f"it has more than the limit of {most:,} {what}")


def _size_of(rows: Sequence[str], glyphs: set[str]) -> Point:
    if not rows or not rows[0]:
        raise InputError("the map is empty")
    require_few(max(len(rows), len(rows[0])), MAX_SIDE, "tiles a side")
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {y} has {len(row)} tiles, but row 0 has {len(rows[0])}", "even them"
            )
        if not glyphs.issuperset(row):
            x = next(x for x, glyph in enumerate(row) if glyph not in glyphs)
            raise InputError(f"unknown glyph {row[x]!r} at ({x}, {y})", "declare it in the legend")
    return len(rows[0]), len(rows)


def end_problems(level: GridLevel) -> list[Problem]:
    """A level needs one start and one exit, apart and on floor, before it can be played at all."""
    problems = []
    for type in ("start", "exit"):
        found = level.find(type)
        if not found:
            problems.append(Problem("unsolvable", f"there is no {type}"))
        elif len(found) > 1:
            message = f"there are {len(found)} {type}s, and there must be one"
            problems.append(Problem("unsolvable", message, found[1].at))
        elif not level.walkable[found[0].y, found[0].x]:
            problems.append(Problem("unsolvable", f"the {type} is not on floor", found[0].at))
    if not problems and level.start == level.exit:
        problems.append(Problem("unsolvable", "the start and the exit share a tile", level.start))
    return problems


def wall_problems(level: GridLevel) -> list[Problem]:
    walkable = level.walkable
    if np.count_nonzero(walkable) == np.count_nonzero(walkable[1:-1, 1:-1]):
        return []
    rim = walkable.copy()
    rim[1:-1, 1:-1] = False
    y, x = np.argwhere(rim)[0].tolist()
    return [Problem("open_wall", "the outer wall has a gap", (x, y))]


def joined_floor(level: GridLevel, start: Point) -> BoolArray:
    """The floor that the start is joined to, by portals too."""
    joined: BoolArray = distance_field(level.walkable, start) >= 0
    waiting = level.with_role("portal")
    while portal := next((one for one in waiting if joined[one.y, one.x]), None):
        waiting.remove(portal)
        x, y = portal.properties["to"]
        if not joined[y, x]:
            joined |= distance_field(level.walkable, (x, y)) >= 0
    return joined


def floor_problems(level: GridLevel, reached: BoolArray) -> list[Problem]:
    """A problem for each of the first few regions of floor that are not `reached`."""
    cut_off = level.walkable & ~reached
    problems: list[Problem] = []
    while left := np.count_nonzero(cut_off):
        y, x = divmod(int(cut_off.argmax()), level.width)
        last = len(problems) == _REGIONS_LISTED - 1  # It stands for all the remaining regions.
        cut_off &= False if last else distance_field(cut_off, (x, y)) < 0
        size = int(left - np.count_nonzero(cut_off))
        tiles = f"{size}{' more' if last else ''} floor {'tiles' if size > 1 else 'tile'}"
        problems.append(Problem("unreachable", f"{tiles} cannot be reached", (x, y)))
    return problems
