"""Reading each level of an LDtk project as a room."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from ...core.arrays import BoolArray
from ...core.document import Document
from ...core.errors import InputError, located
from ...core.validation import convert
from ..editor.drawing import IGNORED, Drawing
from ..editor.things import Whole
from ..ldtk.fields import Json
from ..ldtk.project import Project, links_in, part
from ..ldtk.reader import reader_of
from .bundle import Bundle
from .drawn_room import RoomFile, shows_open_doors

_Size = Annotated[int, msgspec.Meta(ge=1, le=2**16)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**16)]
_OF_A_WORLD = ("worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight")


class Tile(msgspec.Struct, frozen=True):
    px: tuple[Whole, Whole]
    src: tuple[Whole, Whole]
    f: Annotated[int, msgspec.Meta(ge=0, le=7)] = 0
    """Flip bits: 1 is across, and 2 is down. pcg adds 4 for the diagonal, which LDtk cannot hold.
    """
    t: int = 0
    d: tuple[int, ...] = ()
    """The uid of its rule, if it has one, and the number of the cell that it is drawn for."""
    a: float = 1


class Field(msgspec.Struct, rename="camel"):
    identifier: str = msgspec.field(name="__identifier")
    type: str = msgspec.field(name="__type", default="")
    value: Any = msgspec.field(name="__value", default=None)
    def_uid: int = 0

    @property
    def items(self) -> list[Any]:
        listed = self.value if isinstance(self.value, list) else [self.value]
        return [item for item in listed if item is not None]


class Rectangle(msgspec.Struct, rename="camel"):
    tileset_uid: int
    x: Whole
    y: Whole
    w: _Size
    h: _Size


class Entity(msgspec.Struct, rename="camel"):
    px: tuple[Whole, Whole]
    width: Whole
    height: Whole
    iid: str
    identifier: str = msgspec.field(name="__identifier")
    pivot: tuple[float, float] = msgspec.field(name="__pivot")
    tile: Rectangle | None = msgspec.field(name="__tile", default=None)
    field_instances: list[Field] = []

    @property
    def corner(self) -> tuple[float, float]:
        return self.px[0] - self.width * self.pivot[0], self.px[1] - self.height * self.pivot[1]


class Layer(msgspec.Struct, rename="camel", kw_only=True):
    identifier: str = msgspec.field(name="__identifier")
    type: str = msgspec.field(name="__type")
    columns: _Size = msgspec.field(name="__cWid")
    rows: _Size = msgspec.field(name="__cHei")
    grid: _Size = msgspec.field(name="__gridSize")
    opacity: float = msgspec.field(name="__opacity", default=1)
    offset_x: Whole = msgspec.field(name="__pxTotalOffsetX", default=0)
    offset_y: Whole = msgspec.field(name="__pxTotalOffsetY", default=0)
    tileset: int | None = msgspec.field(name="__tilesetDefUid", default=None)
    layer_def_uid: int
    visible: bool = True
    optional_rules: list[int] = []
    int_grid_csv: list[Whole] = []
    auto_layer_tiles: list[Tile] = []
    grid_tiles: list[Tile] = []
    entity_instances: list[Entity] = []

    @property
    def tiles(self) -> list[Tile]:
        return self.auto_layer_tiles + self.grid_tiles

    def owner_of(self, tile: Tile) -> tuple[int, int]:
        """The corner, in pixels, of the cell that a tile is drawn for."""
        if not tile.d:
            return tile.px[0] // self.grid * self.grid, tile.px[1] // self.grid * self.grid
        row, column = divmod(tile.d[-1], self.columns)
        return column * self.grid, row * self.grid


class Level(msgspec.Struct, rename="camel"):
    identifier: str
    layer_instances: list[Layer]
    field_instances: list[Field] = []
    bg_rel_path: str | None = None

    @property
    def base(self) -> Layer:
        """The layer whose cells are the level's tiles."""
        grids = [layer for layer in self.layer_instances if layer.type == "IntGrid"]
        if not grids:
            raise InputError("it has no IntGrid layer", "add one that marks the walls")
        return grids[-1]


class _TileData(msgspec.Struct, rename="camel"):
    tile_id: int
    data: str


class _TileTag(msgspec.Struct, rename="camel"):
    enum_value_id: str
    tile_ids: list[int]


class Tileset(msgspec.Struct, rename="camel"):
    uid: int
    identifier: str
    tile_grid_size: _Size
    px_wid: _Count
    px_hei: _Count
    columns: _Count = msgspec.field(name="__cWid", default=0)
    rel_path: str | None = None
    padding: _Count = 0
    spacing: _Count = 0
    custom_data: list[_TileData] = []
    enum_tags: list[_TileTag] = []


def tilesets_of(project: Project) -> dict[int, Tileset]:
    return {own.uid: own for own in convert(project.defs["tilesets"], list[Tileset], "tilesets")}


def self_contained(document: Document) -> tuple[Project, dict[str, bytes]]:
    """The project, and the files that it then links to by name."""
    project, bundle = Project.of(document), Bundle()
    if not isinstance(project.table, dict) or not project.defs:
        raise InputError("it is not an LDtk project")
    bundle.gather(links_in(project.table), document.path.parent)
    return project, bundle.files


def read_ldtk_rooms(path: Path) -> Iterator[tuple[RoomFile, Drawing, Level]]:
    """Each level as a room, with its terrain and objects as they are while its doors are shut."""
    document = Document.read("ldtk", path)
    project, files = self_contained(document)
    if not project.levels:
        raise InputError("the project has no level", "add one for each room")
    shared = _without_levels(project.table)
    for table in project.levels:
        level = convert(table, Level)
        with located(level.identifier):
            names = (layer.identifier for layer in level.layer_instances)
            hidden = dict.fromkeys(filter(shows_open_doors, names), IGNORED)
            shut = dataclasses.replace(document, meanings=hidden)
            drawing = reader_of(project.table, table, shut).drawing
            _require_movable(level)
        name = path.stem if len(project.levels) == 1 else level.identifier
        place, grid = f"{path}: {level.identifier}", (level.base.grid, level.base.grid)
        file = RoomFile(name, place, "ldtk", grid, table, _covered(level), files, project=shared)
        yield file, drawing, level


def _without_levels(table: Json) -> Json:
    own = {k: v for k, v in table.items() if v is not None or k not in _OF_A_WORLD}
    own |= {"levels": [], "worlds": [], "toc": [], "worldLayout": "Free", "externalLevels": False}
    own["flags"] = [flag for flag in table.get("flags") or () if flag != "MultiWorlds"]
    return part("project", own)


def _covered(level: Level) -> BoolArray:
    base = level.base
    covered = np.zeros((base.rows, base.columns), bool)
    for layer in level.layer_instances:
        if not shows_open_doors(layer.identifier):
            if len(layer.int_grid_csv) == covered.size:
                covered |= np.reshape(layer.int_grid_csv, covered.shape) != 0
            for x, y in map(layer.owner_of, layer.tiles):
                covered[y // base.grid :][:1, x // base.grid :][:, :1] = True
    return covered


def _require_movable(level: Level) -> None:
    if level.bg_rel_path:
        cause = "it has a background image, and a level can have only one for all its rooms"
        raise InputError(cause, "draw it as tiles, or remove it")
    entities = [one for layer in level.layer_instances for one in layer.entity_instances]
    iids = {entity.iid for entity in entities}
    for fields in (level.field_instances, *(entity.field_instances for entity in entities)):
        for field in fields:
            targets = convert(field.items, list[Json]) if "EntityRef" in field.type else []
            if any(str(target.get("entityIid")) not in iids for target in targets):
                cause = f"the field {field.identifier!r} refers to an entity of another level"
                raise InputError(cause, "keep each reference within its room")
    for layer in level.layer_instances:
        if layer.tiles and level.base.grid % layer.grid:
            cause = f"the grid of {layer.identifier!r} does not divide that of the walls"
            raise InputError(cause, "make it as fine, or finer")
