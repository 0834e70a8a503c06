"""Reading a Tiled map as a game does: what its layers and objects stand for."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, IntArray
from ...core.document import Document
from ...core.errors import InputError, located
from ...kinds.grid.kind import require_few
from ...kinds.grid.level import Terrain
from ..editor.drawing import FLOORS, IGNORED, WALLS, Drawing, some_of
from ..editor.shapes import Outline
from ..editor.things import ENTITY_TYPES, GODOT_TYPE, LINKS, MAX_THINGS, SOLID, Thing
from .document import ID_BITS
from .geometry import colliders_of, outline_of, overhang
from .meanings import Meaning, Meanings, is_collision, walkable_by
from .model import MapLayer, MapObject, TiledMap

MAX_DIFFERENT_TILES = 65_536
_START = re.compile(r"(?i)(player|start(ing)?|spawn)[ _-]?(point|spawn|start|pos|position)")
"""The names of an object that is the start if nothing else is."""


class LayerTiles(NamedTuple):
    gids: IntArray
    places: IntArray
    """As [y, x], where each tile's meaning is in `meanings`."""
    meanings: list[Meaning]

    def where(self, *wanted: Meaning) -> BoolArray:
        found: BoolArray = np.array([meaning in wanted for meaning in self.meanings])[self.places]
        return found


class TileEntity(NamedTuple):
    """An entity that is a tile of a layer."""

    layer: MapLayer
    gid: int


def read_tiled(path: Path, meanings: Mapping[str, str] | None = None) -> Drawing:
    """A .tmx or .tmj file. `meanings` are the user's, for tile ids, layers and objects."""
    return Reader(TiledMap(Document.read("tiled", path, meanings))).drawing


class Reader:
    def __init__(self, map: TiledMap) -> None:
        self.map, document = map, map.document
        self.drawing = drawing = Drawing(*map.size, map.said.fields(), document.meanings, document)
        if any(map.origin):
            drawing.notes.append(f"places count from the map's corner, {map.origin} in Tiled")
        self.meanings = Meanings(map, drawing)
        self.tile_entities: dict[str, TileEntity] = {}
        """By their ids as things."""
        self._used = {0}
        self._has_floor = self._has_solid_objects = False
        self._unknown, self._meant, self._under_entities = np.zeros((3, *map.size[::-1]), bool)
        self._untyped: list[MapObject] = []
        objects: dict[MapLayer, list[MapObject]] = {layer: [] for layer in map.layers}
        for shape in map.objects:
            objects[shape.layer].append(shape)
        for layer in map.layers:
            with located(f"layer {layer.said.name!r}"):
                if layer.said.pieces():
                    self._read_tiles(layer)
                usual = self.meanings.of_layer(layer)
                solid = is_collision(layer) or bool(usual and not usual.walkable)
                for shape in objects[layer]:
                    self._read_object(shape, in_solid_layer=solid)
        self._find_start()
        self._settle()

    def tiles_of(self, layer: MapLayer) -> LayerTiles:
        gids = self.map.gids(layer)
        if is_collision(layer):
            return LayerTiles(gids, (gids & ID_BITS > 0).view(np.uint8), [IGNORED, WALLS])
        used, usual = np.unique(gids), self.meanings.of_layer(layer)
        self._used.update(np.unique(used & ID_BITS)[: MAX_DIFFERENT_TILES + 2].tolist())
        require_few(len(self._used) - 1, MAX_DIFFERENT_TILES, "different tiles")
        meanings = [
            self.meanings.of(gid, usual, off_grid=layer.is_off_grid) if gid & ID_BITS else IGNORED
            for gid in used.tolist()
        ]
        return LayerTiles(gids, used.searchsorted(gids), meanings)

    def tile_id(self, layer: MapLayer, x: int, y: int) -> str:
        return f"{self.map.layers.index(layer)}:{x},{y}"

    def _read_tiles(self, layer: MapLayer) -> None:
        drawing, tiles = self.drawing, self.tiles_of(layer)
        if is_collision(layer):
            drawing.blocked |= tiles.where(WALLS)
            return
        terrains = [one if isinstance(one, Terrain) else None for one in tiles.meanings]
        painted = drawing.paint_each(tiles.places, terrains)
        self._has_floor |= any(terrain.walkable for terrain in terrains if terrain)
        self._meant |= painted
        self._unknown &= ~painted
        if "decor" not in layer.said.name.lower():
            self._unknown |= tiles.where(None)
        for gid, terrain in zip(np.unique(tiles.gids).tolist(), terrains, strict=True):
            if terrain and not terrain.walkable and (shapes := overhang(self.map, gid)):
                places = np.argwhere(tiles.gids == gid)[:, ::-1]
                require_few(len(places) * len(shapes), MAX_THINGS, "shapes of large tiles")
                outlines = (Outline(s.points + at, s.closed) for at in places for s in shapes)
                drawing.add_solid("", outlines)
        entities = tiles.where(*ENTITY_TYPES)
        self._under_entities |= entities
        require_few(len(drawing.things) + int(entities.sum()), MAX_THINGS, "objects")
        for y, x in np.argwhere(entities).tolist():
            id, gid = self.tile_id(layer, x, y), tiles.gids.item(y, x)
            type = str(tiles.meanings[tiles.places[y, x]])
            drawing.things.append(Thing(id, type, x, y, fields=self.meanings.fields(gid)))
            self.tile_entities[id] = TileEntity(layer, gid)

    def _read_object(self, shape: MapObject, *, in_solid_layer: bool) -> None:
        drawing, said = self.drawing, shape.said
        fields, word = said.fields(), said.class_ or said.type
        walkable = walkable_by(fields)
        if said.gid & ID_BITS:
            tile, meaning = self.map.tile(said.gid)[1], self.meanings.of(said.gid)
            fields = self.meanings.fields(said.gid) | fields
            if not isinstance(meaning, Terrain):
                word = word or meaning or tile.class_ or tile.type
            elif walkable is None:
                walkable = meaning.walkable
        name, type = said.name, drawing.type_of(word)
        if name.lower() in drawing.meanings or (not type and drawing.type_of(name) in ENTITY_TYPES):
            name, type = "", drawing.type_of(name)
        if said.text or type == IGNORED:
            return
        is_trigger = type in ENTITY_TYPES or said.point or fields.get(GODOT_TYPE) == "area"
        if type in SOLID or (not is_trigger and (in_solid_layer or walkable is False)):
            self._has_solid_objects = True
            drawing.add_solid(str(said.id), colliders_of(self.map, shape))
        elif type:
            thing = drawing.place(str(said.id), type, outline_of(self.map, shape).box, name, fields)
            for key in sorted(fields, key=lambda key: (len(key), key)):
                link = re.sub(r"_\d+$", "", key)
                if link in LINKS.get(type, ()) and str(fields[key]).isdigit():
                    thing.links.setdefault(link, []).append(str(fields.pop(key)))
        elif not said.gid and (shape.layer.said.name, name) != ("route", "solution"):
            self._untyped.append(shape)

    def _find_start(self) -> None:
        things = self.drawing.things
        if any(thing.type == "start" for thing in things):
            return
        if typed := next((thing for thing in things if _START.fullmatch(thing.type)), None):
            typed.type = "start"
        elif named := next((s for s in self._untyped if _START.fullmatch(s.said.name)), None):
            box = outline_of(self.map, named).box
            self.drawing.place(str(named.said.id), "start", box, "", named.said.fields())
            self._untyped.remove(named)

    def _settle(self) -> None:
        """Tiles that mean nothing are floor. So is empty space, on a map that has only walls."""
        drawing, unknown = self.drawing, self._unknown
        if not (drawing.has_solid_terrain or drawing.blocked.any() or self._has_solid_objects):
            if unknown.any() or self._meant.all() or not self._meant.any():
                raise self._no_walls()
            drawing.notes.append("no tile is marked as a wall, so only empty space is solid")
        if self.meanings.recorded.tiles and unknown.any():
            drawing.note_at(unknown, "have no meaning in the recipe's mapping")
        bare = unknown & ~self._meant
        floor = bare | self._under_entities if self._has_floor or bare.any() else ~self._meant
        drawing.paint(floor & ~self._meant, FLOORS)
        hidden = drawing.block()
        if drawing.room_notes:
            return
        if drawing.has_solid_terrain and hidden.any():
            what = "look open, but a collision layer or a solid object blocks them"
            drawing.note_at(hidden, what)
        if names := [repr(s.said.name or s.said.id) for s in self._untyped]:
            drawing.notes.append(f"left out for having no class: the object {some_of(names)}")

    def _no_walls(self) -> InputError:
        sets = [own for tileset in self.map.tilesets.values() for own in tileset.wangsets]
        colours = [colour.name for own in sets for colour in own.colors]
        terrains = f" or a terrain's ({some_of(colours)})" if colours else ""
        return InputError(
            "nothing says which tiles are walls",
            "name their layer 'walls', give them the property collides, or list their "
            f"ids, as in --legend 12=wall, where a layer's name{terrains} may stand for the id",
        )
