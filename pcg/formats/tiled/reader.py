"""Reading a Tiled map: what its layers and objects stand for."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from ...art.tiles.tileset import words
from ...core.arrays import BoolArray, IntArray, Point
from ...core.errors import InputError, located
from ...kinds.grid.kind import require_few
from ...kinds.grid.level import Terrain
from ..editor.drawing import FLOORS, IGNORED, WALLS, Drawing, ignored, window
from ..editor.things import LINKS, MAX_LAYERS, MAX_THINGS, SOLID, Thing, require_size
from .document import ID_BITS, Document, Layer, Object
from .meanings import ENTITY_TYPES, Meanings
from .writer import anchor
from .xml import MAX_SIDE

MAX_TILES = 16 * MAX_SIDE**2
"""In all of a map's layers together."""
MAX_DIFFERENT_TILES = 65_536

Offset = tuple[float, float]


def read_tiled(path: Path, meanings: Mapping[str, str] | None = None) -> Drawing:
    """A .tmx or .tmj file. `meanings` are the user's, for tile ids, layers and objects."""
    return _Reader(Document(path), meanings or {}).drawing


class _Reader:
    def __init__(self, document: Document, meanings: Mapping[str, str]) -> None:
        self._map = map = document.map
        if map.orientation != "orthogonal":
            raise InputError(
                f"its orientation is {map.orientation}, and only orthogonal maps can be read"
            )
        self._ignored = ignored(meanings)
        layers = list(self._flattened(map.layers, (0, 0)))
        require_few(len(layers), MAX_LAYERS, "layers")
        require_few(sum(len(layer.objects) for layer, _ in layers), MAX_THINGS, "objects")
        self._origin, size = self._extent(layers)
        require_size(*size, MAX_SIDE, "Tiled")
        _require_few_tiles(layers, least=size[0] * size[1])
        self.drawing = drawing = Drawing(*size, map.fields(), meanings)
        if any(self._origin):
            drawing.notes.append(f"places count from the map's corner, {self._origin} in Tiled")
        objects = []
        for layer, _ in layers:  # First, since templates can bring tilesets of their own.
            with located(f"layer {layer.name!r}"):
                objects.append(list(document.objects(layer)))
        self._meanings = Meanings(document.tilesets, drawing)
        self._used = {0}
        self._has_walls = self._has_floor = False
        self._unknown = np.zeros(drawing.glyphs.shape, bool)
        self._meant = np.zeros(drawing.glyphs.shape, bool)
        for (layer, offset), shapes in zip(layers, objects, strict=True):
            with located(f"layer {layer.name!r}"):
                if layer.pieces():
                    self._read_tiles(layer, offset)
                for shape in shapes:
                    self._read_object(shape, layer.name, offset)
        self._settle()

    def _flattened(self, layers: list[Layer], offset: Offset) -> Iterator[tuple[Layer, Offset]]:
        """Layers from the lowest up, with their offsets in tiles."""
        across, down = self._map.tilewidth, self._map.tileheight
        for layer in layers:
            if layer.name.lower() not in self._ignored:
                own = offset[0] + layer.offsetx / across, offset[1] + layer.offsety / down
                yield layer, own
                yield from self._flattened(layer.layers, own)

    def _extent(self, layers: list[tuple[Layer, Offset]]) -> tuple[Point, Point]:
        """An infinite map reaches from (0, 0), or from its first tile before that, to its last."""
        if not self._map.infinite:
            return (0, 0), (self._map.width, self._map.height)
        _require_few_tiles(layers, least=0)
        corners = [np.zeros(2, int)]
        for layer, offset in layers:
            with located(f"layer {layer.name!r}"):
                for x, y, tiles in _pieces(layer, offset):
                    if len(found := np.argwhere(tiles)[:, ::-1] + (x, y)):
                        corners += [found.min(axis=0), found.max(axis=0)]
        (left, top), (right, bottom) = np.min(corners, 0).tolist(), np.max(corners, 0).tolist()
        return (left, top), (right - left + 1, bottom - top + 1)

    def _read_tiles(self, layer: Layer, offset: Offset) -> None:
        drawing = self.drawing
        numbers = np.zeros(drawing.glyphs.shape, np.int64)
        for x, y, tiles in _pieces(layer, offset):
            x, y = x - self._origin[0], y - self._origin[1]
            part = numbers[window(x, y, tiles.shape[1], tiles.shape[0])]
            part[:] = tiles[max(0, -y) :, max(0, -x) :][: part.shape[0], : part.shape[1]]
        if _is_collision(layer.name):
            drawing.blocked |= numbers > 0
            return
        usual = drawing.layer_terrain(layer.name)
        off_grid = offset[0] % 1 == offset[1] % 1 == 0.5
        used = np.unique(numbers)
        self._used.update(used[: MAX_DIFFERENT_TILES + 2].tolist())
        require_few(len(self._used) - 1, MAX_DIFFERENT_TILES, "different tiles")
        meanings = [
            (self._meanings.of(number, off_grid=off_grid) or usual) if number else IGNORED
            for number in used.tolist()
        ]
        places = used.searchsorted(numbers)
        terrains = [meaning if isinstance(meaning, Terrain) else None for meaning in meanings]
        painted = drawing.paint_each(places, terrains)
        self._has_walls |= any(not terrain.walkable for terrain in terrains if terrain)
        self._has_floor |= any(terrain.walkable for terrain in terrains if terrain)
        self._meant |= painted
        self._unknown &= ~painted
        if "decor" not in layer.name.lower():
            self._unknown |= np.array([meaning is None for meaning in meanings])[places]
        entities = np.array([meaning in ENTITY_TYPES for meaning in meanings])[places]
        require_few(len(drawing.things) + int(entities.sum()), MAX_THINGS, "objects")
        for y, x in np.argwhere(entities).tolist():
            type, fields = (
                meanings[places[y, x]],
                self._meanings.fields(numbers.item(y, x) & ID_BITS),
            )
            drawing.things.append(Thing(f"{x},{y}", str(type), x, y, fields=fields))

    def _read_object(self, shape: Object, layer: str, offset: Offset) -> None:
        drawing = self.drawing
        fields, word, within = shape.fields(), shape.class_ or shape.type, (0.0, 0.0)
        if number := shape.gid:
            (own, tile), meaning = self._meanings.tile(number), self._meanings.of(number)
            fields, within = self._meanings.fields(number) | fields, anchor(own.objectalignment)
            if not word and not isinstance(meaning, Terrain):
                word = meaning or tile.class_ or tile.type
        name, type = shape.name, drawing.type_of(word)
        if name.lower() in drawing.meanings or (not type and drawing.type_of(name) in ENTITY_TYPES):
            name, type = "", drawing.type_of(name)
        if not type and drawing.layer_terrain(layer) == WALLS:
            type = "wall"
        if not type or shape.text:
            return
        outlined = shape.ellipse or shape.point or shape.polygon or shape.polyline
        if type in SOLID and (shape.rotation % 90 or outlined):
            raise InputError(
                f"object {shape.id}: only upright rectangles can be walls", "redraw it"
            )
        thing = drawing.place(str(shape.id), type, self._box(shape, within, offset), name, fields)
        for key in sorted(fields, key=lambda key: (len(key), key)):
            link = re.sub(r"_\d+$", "", key)
            if link in LINKS.get(type, ()) and str(fields[key]).isdigit():
                thing.links.setdefault(link, []).append(str(fields.pop(key)))

    def _box(self, shape: Object, within: Offset, offset: Offset) -> list[float]:
        """The left, top, width and height, in tiles, of an object that may be turned."""
        cos, sin = math.cos(math.radians(shape.rotation)), math.sin(math.radians(shape.rotation))
        corners = [
            ((x - within[0]) * shape.width, (y - within[1]) * shape.height)
            for x in (0, 1)
            for y in (0, 1)
        ]
        xs = [(shape.x + x * cos - y * sin) / self._map.tilewidth for x, y in corners]
        ys = [(shape.y + x * sin + y * cos) / self._map.tileheight for x, y in corners]
        left, top = min(xs) + offset[0] - self._origin[0], min(ys) + offset[1] - self._origin[1]
        return [round(value, 6) for value in (left, top, max(xs) - min(xs), max(ys) - min(ys))]

    def _settle(self) -> None:
        """Tiles that mean nothing are floor. So is empty space, on a map that has only walls."""
        drawing, unknown = self.drawing, self._unknown
        if not self._has_walls and not drawing.blocked.any():
            if unknown.any() or self._meant.all():
                raise InputError(
                    "nothing says which tiles are walls",
                    "name their layer 'walls', give them the property collides, or list their "
                    "ids, as in --legend 12=wall",
                )
            drawing.notes.append("no tile is marked as a wall, so only empty space is solid")
        if self._meanings.recorded.tiles and unknown.any():
            drawing.notes.append(_note(unknown, "have no meaning in the recipe's mapping"))
        bare = unknown & ~self._meant
        drawing.paint(bare if self._has_floor or bare.any() else ~self._meant, FLOORS)
        hidden = drawing.block()
        if self._has_walls and hidden.any():
            drawing.notes.append(_note(hidden, "look open, but the collision layer blocks them"))


def _require_few_tiles(layers: list[tuple[Layer, Offset]], least: int) -> None:
    """Before any is inflated. A layer is laid on the whole map, so it counts as at `least` that."""
    sizes = ([piece.width * piece.height for piece in layer.pieces()] for layer, _ in layers)
    require_few(sum(max(least, sum(own)) for own in sizes if own), MAX_TILES, "tiles in its layers")


def _pieces(layer: Layer, offset: Offset) -> Iterator[tuple[int, int, IntArray]]:
    """A tile layer, or its chunks: the left, the top and the tiles of each."""
    for piece in layer.pieces():
        left, top = math.ceil(piece.x + offset[0] - 0.5), math.ceil(piece.y + offset[1] - 0.5)
        yield left, top, layer.numbers(piece)


def _is_collision(layer: str) -> bool:
    return any(word.startswith("colli") for word in words(layer))


def _note(where: BoolArray, what: str) -> str:
    y, x = np.argwhere(where)[0].tolist()
    return f"tiles from ({x}, {y}) on, {np.count_nonzero(where)} in all, {what}"
