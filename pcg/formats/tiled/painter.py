"""Opening and closing tiles of a Tiled map, with the map's own tiles, layers and shapes."""

from __future__ import annotations

import contextlib
import copy
from typing import TYPE_CHECKING

import numpy as np

from ...art.tiles.layers import scatter
from ...core.arrays import BoolArray, IntArray
from ...core.errors import InputError
from ...kinds.grid.level import FLOOR, WALL, GridLevel, Terrain
from ..editor.examples import Examples, near
from ..editor.shapes import rectangles
from ..editor.things import ENTITY_TYPES
from .autotile import Autotiler
from .document import ID_BITS, parsed
from .geometry import outline_of
from .model import MapLayer, MapObject
from .properties import Table
from .reader import LayerTiles
from .tileset import BUILT_IN, NAME
from .tileset_file import TilesetFile
from .writer import object_layer, tidy
from .xml import DEFAULTS, as_element

if TYPE_CHECKING:
    from .editor import TiledEditor

_GEOMETRY = ("polygon", "polyline", "ellipse", "capsule", "point", "template")


class Painter:
    """It makes a map that was drawn for the level `was` show the terrain of `level`."""

    def __init__(self, editor: TiledEditor, was: GridLevel, level: GridLevel) -> None:
        self._editor, self._was, self._level = editor, was, level

    def paint(self) -> None:
        editor, level = self._editor, self._level
        wrong = editor.drawing().glyphs != level.glyphs
        if wrong.any() and self._cut_solid_objects():
            wrong |= editor.drawing().glyphs != level.glyphs
        places = wrong | (self._was.glyphs != level.glyphs)
        before = self._layers()
        after = {layer: tiles.gids for layer, tiles in before.items()}
        if editor.reader.drawing.room_notes:  # Floor that is dug in empty space needs walls.
            empty = ~np.any([gids > 0 for gids in after.values()], axis=0)
            places |= empty & near(places & level.walkable)
        if places.any():
            after = self._copied_from_examples(before, places)
        for use in editor.table.get("tilesets", ()):
            if editor.reader.map.tilesets[use["firstgid"]].name == NAME:
                self._redraw_built_in(use["firstgid"], before, after, places)
            elif places.any():
                # A terrain set that cannot draw this leaves the tiles as the examples have them.
                with contextlib.suppress(InputError):
                    self._join_edges(use, after, places)
        for layer, gids in after.items():
            editor.reader.map.set_gids(layer, gids)
        if places.any():
            self._add_solid_objects()

    def mend_shapes(self) -> None:
        """For a map whose tiles are right already, and whose walls may be shapes."""
        self._cut_solid_objects()
        self._add_solid_objects(any_solid=True)

    def commonest_wall(self) -> int:
        """The gid that the map has most often on walls, and never on floor."""
        walkable, layers = self._level.walkable, [tiles.gids for tiles in self._layers().values()]
        walls = [gids[~walkable & ~np.isin(gids, gids[walkable]) & (gids > 0)] for gids in layers]
        gids, counts = np.unique(np.concatenate([[], *walls]), return_counts=True)
        return int(gids[counts.argmax()]) if len(gids) else min(self._editor.reader.map.tilesets)

    def _layers(self) -> dict[MapLayer, LayerTiles]:
        reader = self._editor.reader
        return {layer: reader.tiles_of(layer) for layer in reader.map.layers if layer.said.pieces()}

    def _cut_solid_objects(self) -> bool:
        """A tile object that is in the way goes. A shape gives way to rectangles round the gap."""
        editor, walkable = self._editor, self._level.walkable
        cut = False
        for id, tiles in editor.reader.drawing.blockers.items():
            if id in editor.objects and walkable.flat[tiles].any():
                shape, left, cut = editor.objects[id], np.zeros_like(walkable), True
                left.flat[tiles] = True
                pieces = [] if shape.said.gid else self._pieces(shape, left & ~walkable)
                for piece in pieces[1:]:
                    editor.add_object(shape.layer, piece)
                if pieces:
                    shape.table.clear()
                    shape.table.update(pieces[0])
                else:
                    editor.remove_objects([shape])
        return cut

    def _pieces(self, shape: MapObject, where: BoolArray, *, within: bool = True) -> list[Table]:
        """Copies of a shape, as rectangles. Those `within` a rectangle do not reach beyond it."""
        outline, said = outline_of(self._editor.reader.map, shape), shape.said
        rest = {key: value for key, value in shape.table.items() if key not in _GEOMETRY}
        if said.template:
            properties = {own.name: own for own in said.properties}.values()
            rest |= {"name": said.name, "type": said.type}
            rest["properties"] = [
                {"name": p.name, "type": p.type, "value": p.value} for p in properties
            ]
        pieces = []
        for x, y, width, height in rectangles(where):
            low, high = np.array([x, y], float), np.array([x + width, y + height], float)
            if within and outline.is_upright_rectangle:
                low = np.maximum(low, outline.points.min(axis=0))
                high = np.minimum(high, outline.points.max(axis=0))
            box = self._box(shape.layer, *low, *(high - low))
            pieces.append(DEFAULTS["object"] | copy.deepcopy(rest) | box | {"rotation": 0})
        return pieces

    def _box(self, layer: MapLayer, x: float, y: float, width: float, height: float) -> Table:
        (left, top), (across, down) = self._editor.pixels(layer, x, y), self._editor.grid
        return {"x": left, "y": top, "width": tidy(width * across), "height": tidy(height * down)}

    def _copied_from_examples(
        self, layers: dict[MapLayer, LayerTiles], places: BoolArray
    ) -> dict[MapLayer, IntArray]:
        entities = {layer: tiles.where(*ENTITY_TYPES) for layer, tiles in layers.items()}
        penalty = np.zeros(places.shape, np.int8)
        for blocked in self._editor.reader.drawing.blockers.values():
            penalty.flat[blocked] = 1
        penalty[np.any([*entities.values(), places], axis=0)] = 2
        gids = [tiles.gids for tiles in layers.values()]
        examples = Examples(self._was, self._level, places, gids, penalty)
        painted = {}
        for layer, tiles in layers.items():
            terrains = [one if isinstance(one, Terrain) else None for one in tiles.meanings]
            numbers = {terrain: number for number, terrain in enumerate(terrains)}
            meanings = np.array([numbers[terrain] for terrain in terrains])[tiles.places]
            painted[layer] = np.where(
                entities[layer], tiles.gids, examples.painted(tiles.gids, meanings)
            )
        return painted

    def _redraw_built_in(
        self,
        first: int,
        before: dict[MapLayer, LayerTiles],
        after: dict[MapLayer, IntArray],
        places: BoolArray,
    ) -> None:
        """Wherever a layer of ours still shows what we drew, it gets what we would draw now."""
        drawn, redrawn = BUILT_IN.layers(self._was), BUILT_IN.layers(self._level)
        for layer, tiles in before.items():
            if (name := layer.said.name) in drawn:
                old, new = (
                    np.where(n[name], n[name] + np.int64(first - 1), 0) for n in (drawn, redrawn)
                )
                after[layer] = np.where(
                    (tiles.gids == old) & (places | (old != new)), new, after[layer]
                )

    def _join_edges(self, use: Table, layers: dict[MapLayer, IntArray], places: BoolArray) -> None:
        """Choose the tiles of a terrain set again, at the places and around them."""
        reader, first = self._editor.reader, use["firstgid"]
        document, source = reader.map.document, use.get("source", "")
        for brush in reader.meanings.brushes(reader.map.tilesets[first]):
            table = parsed(document.linked(source)) if source else use
            folder = (document.path.parent / source).parent if source else document.path.parent
            autotiler = Autotiler(TilesetFile(as_element("tileset", table), folder), brush)
            terrains = self._terrains()
            chance = scatter(places.shape) / 256
            for layer, gids in layers.items():
                ids = (gids & ID_BITS) - first
                of_set = np.isin(ids, list(brush.tiles))
                if layer.is_off_grid and autotiler.on_corners and of_set.any():
                    here = near(places) & (of_set | (gids == 0))
                    tiles = autotiler.off_grid(terrains, chance)
                    layers[layer] = np.where(here, np.where(tiles, tiles + first - 1, 0), gids)
                elif not layer.is_off_grid and not autotiler.on_corners:
                    for name in brush.terrains.keys() & terrains.keys():
                        own = [id for id in brush.tiles if brush.meaning(id) == name]
                        here = terrains[name] & near(places) & np.isin(ids, own)
                        if here.any():
                            tiles = autotiler.on_grid(name, terrains[name], chance) + first - 1
                            layers[layer] = gids = gids.copy()
                            gids[here] = tiles[here[terrains[name]]]

    def _terrains(self) -> dict[str, BoolArray]:
        level = self._level
        names = {WALL: "wall", FLOOR: "floor"} | {g: own.name for g, own in level.legend.items()}
        return {name: level.glyphs == ord(glyph) for glyph, name in names.items()}

    def _add_solid_objects(self, *, any_solid: bool = False) -> None:
        """For the walls that no tile has made, on a map whose walls are shapes."""
        editor, drawing = self._editor, self._editor.drawing()
        missing = (self._level.glyphs == ord(WALL)) & (drawing.glyphs != ord(WALL))
        if any_solid:
            missing = ~self._level.walkable & ~drawing.solid()
        if not missing.any():
            return
        shapes = (editor.objects[id] for id in drawing.blockers if id in editor.objects)
        model = next((shape for shape in shapes if not shape.said.gid), None)
        if model:
            layer, pieces = model.layer, self._pieces(model, missing, within=False)
        else:
            layer = editor.add_layer(object_layer("walls", []))
            pieces = [DEFAULTS["object"] | self._box(layer, *box) for box in rectangles(missing)]
        for piece in pieces:
            editor.add_object(layer, piece)
