"""The edits that writing a level back makes to the objects and properties of a Tiled map."""

from __future__ import annotations

import copy
import re
from typing import Any

import numpy as np

from ...art.tiles.sprites import Sprites
from ...core.arrays import Point
from ...core.document import Document
from ...kinds.grid.level import GridLevel
from ..editor.drawing import Drawing
from ..editor.things import LINKS, Id, Thing
from .document import ID_BITS, Layer, parsed
from .links import parts_of
from .model import MapLayer, MapObject, TiledMap
from .painter import Painter
from .properties import Table, set_property, values_of_type
from .reader import Reader
from .tileset import NAME
from .writer import link_properties, new_object, object_layer, route_of, tidy, tile_layer


class TiledEditor:
    """It changes `table`, which is its own copy of the document."""

    def __init__(self, document: Document, table: Table | None = None) -> None:
        self.document, self.table = document, table or parsed(document.text)
        said, parts = TiledMap(document, self.table).said, list(parts_of(self.table.get("layers")))
        objects = [shape for part in parts for shape in part.get("objects", ())]
        layers = [layer for part in (self.table, *parts) for layer in part.get("layers", ())]
        self._next = {
            "nextobjectid": max([said.nextobjectid, *(_id_of(one) + 1 for one in objects)]),
            "nextlayerid": max([said.nextlayerid, *(_id_of(one) + 1 for one in layers)]),
        }
        seen = {0}
        for shape in objects:  # Old maps have no ids, and Tiled too numbers them as it opens one.
            if _id_of(shape) in seen:
                shape["id"] = self._new_id("nextobjectid")
            seen.add(_id_of(shape))
        self._homes: dict[str, MapLayer] = {}

    def drawing(self) -> Drawing:
        self.reader = Reader(TiledMap(self.document, self.table))
        self.objects = {str(shape.said.id): shape for shape in self.reader.map.objects}
        self._homes.clear()
        return self.reader.drawing

    @property
    def grid(self) -> Point:
        return self.reader.map.said.tilewidth, self.reader.map.said.tileheight

    def set_property(self, name: str, text: str | None) -> None:
        set_property(self.table, name, text)

    def add(self, new: Thing, level: GridLevel, like: Thing | None) -> Id:
        model = self.objects.get(str(like.id)) if like else None
        if like and model and (like.width, like.height) == (new.width, new.height):
            table = copy.deepcopy(model.table)
            for link in LINKS.get(like.type, ()):
                _unlink(table, link)
            self._move(table, model, new.x - like.x, new.y - like.y)
            return self.add_object(model.layer, table)
        if like and like.id in self.reader.tile_entities:
            return self._add_new(new, self.reader.tile_entities[str(like.id)].gid)
        return self._add_new(new, self._sprite(new, level) if new.is_entity else 0)

    def _sprite(self, new: Thing, level: GridLevel) -> int:
        """From the built-in tileset or the recipe's mapping, if the map has either."""
        recorded = self.reader.meanings.recorded
        for use in self.table.get("tilesets", ()):
            first = int(use["firstgid"])
            name = self.reader.map.tilesets[first].name
            if name == NAME:
                entity = level.entities[int(new.id) - 1]
                return first - 1 + Sprites(level.entities).of(entity).tile
            if name == recorded.tileset and isinstance(id := recorded.tiles.get(new.type), int):
                return first + id
        return 0

    def _add_new(self, new: Thing, gid: int) -> Id:
        layer, (across, down) = self._home("entities" if new.is_entity else "rooms"), self.grid
        bare = Thing(0, new.type, new.x, new.y, new.width, new.height)
        tileset, tile = self.reader.map.tile(gid) if gid else (None, None)
        table = new_object(bare, self.grid, gid, tileset.objectalignment if tileset else None)
        x, y = self.pixels(layer, 0, 0)
        if tileset and tile:  # Its picture is drawn this far from where it is.
            width, height = tileset.size_of(tile)
            x -= tileset.tileoffset.x * new.width * across / width
            y -= tileset.tileoffset.y * new.height * down / height
        return self.add_object(
            layer, table | {"x": tidy(table["x"] + x), "y": tidy(table["y"] + y)}
        )

    def _home(self, name: str) -> MapLayer:
        """The layer of the map's last entity, or room, or else a new one."""
        if name not in self._homes:
            things = reversed(self.reader.drawing.things)
            alike = (t for t in things if t.is_entity == (name == "entities"))
            last = next((self.objects[t.id] for t in alike if t.id in self.objects), None)
            self._homes[name] = last.layer if last else self.add_layer(object_layer(name, []))
        return self._homes[name]

    def keep(self, thing: Thing, new: Thing, *, altered: bool) -> Id:
        if shape := self.objects.get(str(thing.id)):
            self._move(shape.table, shape, new.x - thing.x, new.y - thing.y)
            return thing.id
        if not altered and (thing.x, thing.y) == (new.x, new.y):
            return thing.id
        layer, gid = self.reader.tile_entities[str(thing.id)]
        gids = self.reader.map.gids(layer)
        there = gids.item(new.y, new.x)
        if altered or (there & ID_BITS and isinstance(self.reader.meanings.of(there), str)):
            self.remove([thing])
            return self._add_new(new, gid)
        gids[thing.y, thing.x], gids[new.y, new.x] = there, gid
        self.reader.map.set_gids(layer, gids)
        return self.reader.tile_id(layer, new.x, new.y)

    def _move(self, table: Table, shape: MapObject, right: int, down: int) -> None:
        if right or down:
            table["x"] = tidy(shape.said.x + right * self.grid[0])
            table["y"] = tidy(shape.said.y + down * self.grid[1])

    def remove(self, things: list[Thing]) -> None:
        self.remove_objects([self.objects[t.id] for t in things if t.id in self.objects])
        for thing in things:
            if tile := self.reader.tile_entities.get(str(thing.id)):
                gids = self.reader.map.gids(tile.layer)
                gids[thing.y, thing.x] = 0
                self.reader.map.set_gids(tile.layer, gids)

    def set_field(self, thing: Thing, name: str, value: Any) -> bool:
        shape = self.objects.get(str(thing.id))
        if shape is None:
            return False
        if name == "name" and name not in thing.fields:
            shape.table["name"] = value or ""
            return True
        if value is None and (shape.said.template or shape.said.gid):
            inherited = self.reader.meanings.fields(shape.said.gid) if shape.said.gid else {}
            # Empty text hides what the tile or the template says.
            value = "" if shape.said.template or name in inherited else None
        set_property(shape.table, name, value)
        return True

    def set_links(self, thing: Thing, name: str, ids: list[Id]) -> None:
        if shape := self.objects.get(str(thing.id)):
            _unlink(shape.table, name)
            targets = [id for id in ids if id in self.objects]
            for key, id in link_properties({name: targets}).items():
                set_property(shape.table, key, id, "object")

    def paint(self, was: GridLevel, level: GridLevel) -> None:
        Painter(self, was, level).paint()

    def set_route(self, level: GridLevel) -> bool:
        """Only on a map that has a layer for it. Returns whether it changed."""
        layers = (layer for layer in self.reader.map.layers if "objects" in layer.table)
        layer = next((layer for layer in layers if layer.said.name == "route"), None)
        lines = [s for s in self.objects.values() if s.layer is layer and s.said.name == "solution"]
        if layer is None or not lines:
            return False
        if not (route := route_of(level, self.grid)):
            self.remove_objects(lines)
            return True
        x, y = self.pixels(layer, 0, 0)
        before = dict(table := lines[0].table)
        table |= route | {"x": tidy(route["x"] + x), "y": tidy(route["y"] + y)}
        return table != before

    def set_collision_layer(self, level: GridLevel, *, wanted: bool) -> bool:
        """Add or remove the layer `collision`. Returns whether that was needed."""
        self.drawing()
        map = self.reader.map
        present = [one for one in map.layers if one.has_tiles and one.said.name == "collision"]
        if wanted == bool(present):
            return False
        if wanted:
            walls = Painter(self, level, level).commonest_wall()
            table = tile_layer("collision", np.where(level.walkable, 0, walls))
            if map.said.infinite:
                chunk = {key: table[key] for key in ("width", "height")}
                chunk |= {"x": map.origin[0], "y": map.origin[1], "data": table.pop("data")}
                table["chunks"] = [chunk]
            self.add_layer(table)
        else:
            for part in parts_of(self.table):
                if "layers" in part:
                    part["layers"] = [one for one in part["layers"] if one is not present[0].table]
            self.paint(level, level)
        return True

    def pixels(self, layer: MapLayer, x: float, y: float) -> tuple[float, float]:
        """A place on the map, in tiles, as the position of an object of a layer."""
        (left, top), (across, down) = self.reader.map.origin, self.grid
        return tidy((x + left - layer.offset[0]) * across), tidy((y + top - layer.offset[1]) * down)

    def add_layer(self, table: Table) -> MapLayer:
        table = {"id": self._new_id("nextlayerid")} | table
        self.table.setdefault("layers", []).append(table)
        return MapLayer(table, Layer(name=table["name"]), (), (0, 0))

    def add_object(self, layer: MapLayer, table: Table) -> Id:
        layer.table["objects"].append(table | {"id": (id := self._new_id("nextobjectid"))})
        return str(id)

    def remove_objects(self, shapes: list[MapObject]) -> None:
        gone = {shape.said.id for shape in shapes}
        for layer in {shape.layer for shape in shapes}:
            layer.table["objects"] = [t for t in layer.table["objects"] if _id_of(t) not in gone]
        for part in (self.table, *parts_of(self.table.get("layers"))) if gone else ():
            for owner, key in values_of_type(part.get("properties"), "object"):
                if owner[key] in gone:
                    owner[key] = 0  # As Tiled spells a reference to nothing.

    def _new_id(self, counter: str) -> int:
        self._next[counter] = self.table[counter] = self._next[counter] + 1
        return self._next[counter] - 1


def _id_of(table: Table) -> int:
    id = table.get("id")
    return int(id) if isinstance(id, int | float) else 0


def _unlink(table: Table, link: str) -> None:
    for entry in list(table.get("properties", ())):
        if re.fullmatch(rf"{link}(_\d+)?", entry["name"]) and str(entry.get("value")).isdigit():
            set_property(table, entry["name"], None)
