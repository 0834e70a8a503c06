"""Opening and closing tiles of an LDtk level, with the level's own values and tiles."""

from __future__ import annotations

import msgspec
import numpy as np

from ...art.tiles.paint import TILE
from ...art.tiles.tileset import COLUMNS
from ...core.arrays import BoolArray, IntArray
from ...core.validation import convert
from ...kinds.grid.level import GridLevel
from ..editor.examples import Examples, near
from .fields import Json
from .project import Project
from .reader import Reader
from .writer import drawn, rules_by_tile


class _Tile(msgspec.Struct):
    px: tuple[int, int]
    d: list[int] = []
    """The uid of its rule, if it has one, and the number of the cell that it is drawn for."""


class Stacks:
    """The tiles of a layer as an array. Each different stack of tiles has a number; 0 is none."""

    def __init__(self, layer: Json) -> None:
        self.key = "gridTiles" if layer["__type"] == "Tiles" else "autoLayerTiles"
        self._layer, self._width, self._grid = layer, layer["__cWid"], layer["__gridSize"]
        self._numbers = {b"[]": 0}
        self._tiles: list[Json] = layer.get(self.key) or []
        self._cells = [
            tile.d[-1]
            if tile.d
            else tile.px[1] // self._grid * self._width + tile.px[0] // self._grid
            for tile in convert(self._tiles, list[_Tile], self.key)
        ]
        stacks: dict[int, list[Json]] = {}
        for cell, tile in zip(self._cells, self._tiles, strict=True):
            stacks.setdefault(cell, []).append(self._moved(tile, cell, 0))
        self.array = np.zeros((layer["__cHei"], self._width), np.int64)
        for cell, stack in stacks.items():
            if 0 <= cell < self.array.size:
                self.array.flat[cell] = self.number(stack)

    def number(self, stack: list[Json]) -> int:
        """That of a stack of tiles in the first cell."""
        text = msgspec.json.encode(stack, order="sorted")
        return self._numbers.setdefault(text, len(self._numbers))

    def store(self, array: IntArray) -> bool:
        """Returns whether that changed the layer."""
        changed, stacks = np.flatnonzero(array != self.array).tolist(), list(self._numbers)
        if changed:
            gone = set(changed)
            tiles = [
                t for cell, t in zip(self._cells, self._tiles, strict=True) if cell not in gone
            ]
            for cell in changed:
                stack = msgspec.json.decode(stacks[array.flat[cell]])
                tiles += [self._moved(tile, 0, cell) for tile in stack]
            self._layer[self.key] = tiles
        return bool(changed)

    def _moved(self, tile: Json, source: int, target: int) -> Json:
        down, right = np.subtract(divmod(target, self._width), divmod(source, self._width)).tolist()
        x, y = tile["px"][0] + right * self._grid, tile["px"][1] + down * self._grid
        return tile | {"px": [x, y], "d": [*tile.get("d", ())[:-1], target]}


def paint_layers(
    project: Project, table: Json, reader: Reader, was: GridLevel, level: GridLevel
) -> None:
    places = (reader.drawing.glyphs != level.glyphs) | (was.glyphs != level.glyphs)
    if not places.any():
        return
    layers = {
        layer["__identifier"]: layer
        for layer in table["layerInstances"]
        if (layer["__cHei"], layer["__cWid"]) == places.shape and layer["__type"] != "Entities"
    }
    art = {name: Stacks(layer) for name, layer in layers.items()}
    penalty = np.zeros(places.shape, np.int8)
    for tiles in reader.drawing.blockers.values():
        penalty.flat[tiles] = 2
    penalty[(reader.drawing.glyphs != was.glyphs)] = 2
    arrays = [stacks.array for stacks in art.values()]
    examples = Examples(was, level, places, arrays, penalty)
    # A rule looks at a cell's neighbours, so their tiles change too.
    with_neighbours = Examples(was, level, near(places), arrays, penalty)
    for name, layer in layers.items():
        if name in reader.meant:
            values = np.reshape(layer["intGridCsv"], places.shape)
            meant = values * reader.meant[name]
            copied = np.where(examples.copied(meant) != meant, examples.copied(values), values)
            layer["intGridCsv"] = copied.ravel().tolist()
        stacks, definition = art[name], project.definition("layers", name)
        if stacks.key == "gridTiles":
            tiles = examples.painted(stacks.array, np.zeros_like(stacks.array))
        else:
            tiles = with_neighbours.copied(stacks.array)
        is_ours = definition and definition.get("tilesetDefUid") == project.built_in_tileset
        if definition and is_ours and project.built_in_tileset is not None:
            tiles = _redrawn(stacks, tiles, definition, (was, level), near(places))
        if stacks.store(tiles) and definition and not is_ours:
            for group in definition["autoRuleGroups"]:
                for rule in group["rules"]:
                    rule["invalidated"] = True  # LDtk then applies it again, exactly.


def _redrawn(
    stacks: Stacks,
    tiles: IntArray,
    definition: Json,
    levels: tuple[GridLevel, GridLevel],
    places: BoolArray,
) -> IntArray:
    """A layer of ours gets what we would draw now, except where a person has painted on it."""
    name, rules = definition["identifier"], rules_by_tile(definition)
    before, after = (drawn(level).get(name) for level in levels)
    if before is None or after is None:
        return tiles
    numbers = np.zeros(max(before.max(), after.max()) + 1, np.int64)
    for number in np.union1d(before[before > 0], after[after > 0]).tolist():
        row, column = divmod(number - 1, COLUMNS)
        rule = [] if stacks.key == "gridTiles" else [rules.get(number, 0)]
        tile = {"px": [0, 0], "src": [column * TILE, row * TILE], "f": 0, "t": number - 1, "a": 1}
        numbers[number] = stacks.number([tile | {"d": [*rule, 0]}])
    untouched = (stacks.array == numbers[before]) | (stacks.key != "gridTiles")
    return np.where(untouched & (places | (before != after)), numbers[after], tiles)
