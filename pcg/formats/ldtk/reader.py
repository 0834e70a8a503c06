"""Reading a level of an LDtk project."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from ...core.arrays import BoolArray, IntArray
from ...core.document import Document
from ...core.errors import InputError, located, unknown
from ...core.format import Reading
from ...core.validation import convert
from ...kinds.grid.kind import require_few
from ...kinds.grid.level import GridLevel, Terrain
from ..editor.drawing import FLOORS, IGNORED, WALLS, Drawing, ignored
from ..editor.things import LINKS, MAX_LAYERS, REST, Whole, is_table, require_size
from ..json import parse_json, require_shallow
from .fields import NAME, SPRITE, Json, unescaped
from .writer import MAX_SIDE

MAX_VALUES = 1000

_Share = Annotated[float, msgspec.Meta(ge=-1e3, le=1e3)]
_SHOWN_ONLY = {"identifier", "type", "value", "pivot", "cWid", "cHei", "gridSize"}
_SHOWN_ONLY |= {"pxTotalOffsetX", "pxTotalOffsetY"}


def _camel(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def _instance_key(name: str) -> str:
    """An instance repeats some of its definition, under names that begin with two underscores."""
    return f"__{_camel(name)}" if _camel(name) in _SHOWN_ONLY else _camel(name)


class _Field(msgspec.Struct, rename=_instance_key):
    identifier: str
    value: Any


class _Entity(msgspec.Struct, rename=_instance_key):
    identifier: str
    pivot: tuple[_Share, _Share]
    px: tuple[Whole, Whole]
    width: Whole
    height: Whole
    iid: str = ""
    field_instances: list[_Field] = []


class _Layer(msgspec.Struct, rename=_instance_key):
    identifier: str
    type: str
    c_wid: int
    c_hei: int
    grid_size: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    layer_def_uid: int
    px_total_offset_x: Whole = 0
    px_total_offset_y: Whole = 0
    int_grid_csv: list[Whole] = []
    entity_instances: list[_Entity] = []


class _Level(msgspec.Struct, rename="camel"):
    identifier: str
    layer_instances: list[_Layer] | None = None
    field_instances: list[_Field] = []
    external_rel_path: str | None = None


class _Value(msgspec.Struct, rename="camel"):
    value: int = 0
    uid: int = 0
    identifier: str | None = None
    group_uid: int = 0


class _LayerDef(msgspec.Struct, rename="camel"):
    uid: int
    int_grid_values: list[_Value] = []
    int_grid_values_groups: list[_Value] = []


class _Defs(msgspec.Struct):
    layers: list[_LayerDef]


class _World(msgspec.Struct):
    levels: list[_Level]


class _Project(_World):
    defs: _Defs
    worlds: list[_World] = []


def read_ldtk(path: Path, meanings: Mapping[str, str]) -> Drawing:
    document = Document.read("ldtk", path, meanings)
    project: _Project = parse_json(document.text, _Project)
    levels = _levels(project)
    return _drawing(project, levels, _chosen(levels, meanings, path.stem), document)


def read_levels(path: Path, reading: Reading) -> dict[str, GridLevel]:
    """The levels of a project, by the name that each was written under, or else its identifier.

    The only one, or the one that the legend chooses, goes by the name of the file.
    """
    document = Document.read("ldtk", path, reading.legend)
    project: _Project = parse_json(document.text, _Project)
    levels, found = _levels(project), {}
    is_alone = len(levels) == 1 and NAME not in _fields(levels[0].field_instances)
    if not levels or is_alone or "level" in map(str.lower, reading.legend.values()):
        number = _chosen(levels, reading.legend, path.stem)
        return {path.stem: _drawing(project, levels, number, document).level(reading)}
    for number, level in enumerate(levels):
        with located(level.identifier):
            name = _name(level)
            while name in found:  # A level that is duplicated in the editor keeps its fields.
                name = f"{name}_{number}"
            found[name] = _drawing(project, levels, number, document).level(reading)
    return found


def reader_of(project: Json, level: Json, document: Document) -> Reader:
    """For a level of a project that is being edited."""
    return Reader(convert(project["defs"], _Defs), convert(level, _Level), document)


def _name(level: _Level) -> str:
    """It becomes the name of files, so it leads into no folder."""
    name = str(_fields(level.field_instances).get(NAME) or level.identifier)
    return re.sub(r"[/\\:\0]|^\.", "_", name)


def _levels(project: _Project) -> list[_Level]:
    return [level for world in (project, *project.worlds) for level in world.levels]


def _drawing(project: _Project, levels: list[_Level], number: int, document: Document) -> Drawing:
    level = levels[number]
    if level.layer_instances is None and level.external_rel_path:
        with located(level.external_rel_path):
            level = parse_json(document.linked(level.external_rel_path), _Level)
    return Reader(project.defs, level, dataclasses.replace(document, part=number)).drawing


class Reader:
    def __init__(self, defs: _Defs, level: _Level, document: Document) -> None:
        left_out = ignored(document.meanings)
        layers = [
            layer
            for layer in reversed(level.layer_instances or [])
            if layer.identifier.lower() not in left_out
        ]
        grids = [layer for layer in layers if layer.type == "IntGrid"]
        if not grids:
            raise InputError(
                f"{level.identifier} has no IntGrid layer", "add one that marks the walls"
            )
        require_few(len(layers), MAX_LAYERS, "layers")
        self.base = base = grids[0]
        """The layer whose cells are the level's tiles."""
        require_size(base.c_wid, base.c_hei, MAX_SIDE, "LDtk")
        properties = {
            name: unescaped(value) if is_table(value) else value
            for name, value in _fields(level.field_instances).items()
        }
        self.drawing = drawing = Drawing(
            base.c_wid, base.c_hei, properties, document.meanings, document
        )
        definitions = {definition.uid: definition for definition in defs.layers}
        values = [_values_of(layer, base, definitions, drawing) for layer in grids]
        # Empty space is floor, unless the floor is what the designer has painted.
        if all(FLOORS not in terrains for _, terrains in values):
            drawing.paint(np.ones_like(drawing.blocked), FLOORS)
        self.meant: dict[str, BoolArray] = {
            layer.identifier: drawing.paint_each(*own)
            for layer, own in zip(grids, values, strict=True)
        }
        """Where each IntGrid has a value that stands for a terrain."""
        for layer in layers:
            for entity in layer.entity_instances:
                _place(entity, layer, base, drawing)
        drawing.block()


def _chosen(levels: list[_Level], meanings: Mapping[str, str], stem: str) -> int:
    """The one that the legend names, or the only one, or the one that is named like the file."""
    numbers = {level.identifier.lower(): number for number, level in enumerate(levels)}
    numbers = {_name(level).lower(): number for number, level in enumerate(levels)} | numbers
    if name := next((name for name, said in meanings.items() if said.lower() == "level"), None):
        if name.lower() not in numbers:
            raise unknown("level", name, (level.identifier for level in levels))
        return numbers[name.lower()]
    if len(levels) != 1 and stem.lower() not in numbers:
        choice = f"choose one, as in --legend {levels[0].identifier}=level" if levels else "add one"
        raise InputError(f"the project has {len(levels)} levels", choice)
    return numbers.get(stem.lower(), 0)


def _values_of(
    layer: _Layer, base: _Layer, definitions: Mapping[int, _LayerDef], drawing: Drawing
) -> tuple[IntArray, list[Terrain | None]]:
    """What the values of an IntGrid stand for, and the place of each [y, x] in that list."""
    with located(f"layer {layer.identifier!r}"):
        if (layer.c_wid, layer.c_hei) != (base.c_wid, base.c_hei):
            raise InputError(
                f"its grid differs from that of {base.identifier!r}",
                f"make them equal, or leave one out, as in --legend {layer.identifier}=ignore",
            )
        if len(layer.int_grid_csv) != layer.c_wid * layer.c_hei:
            raise InputError(f"it does not hold {layer.c_wid}x{layer.c_hei} values", "restore it")
        cells = np.reshape(layer.int_grid_csv, (layer.c_hei, layer.c_wid))
        definition = definitions.get(layer.layer_def_uid, _LayerDef(0))
        values = {value.value: value for value in definition.int_grid_values}
        groups = {group.uid: group.identifier for group in definition.int_grid_values_groups}
        used = np.unique(cells)
        require_few(int(np.count_nonzero(used)), MAX_VALUES, "different values")
        found: list[Terrain | None] = []
        for number in used.tolist():
            value = values.get(number, _Value())
            name = value.identifier or str(number)
            name = name if name.lower() in drawing.meanings else re.sub(r"_\d$", "", name)
            if not number or drawing.type_of(name) == IGNORED:
                found.append(None)
                continue
            group = drawing.terrain(groups.get(value.group_uid) or "")
            terrain = drawing.terrain(name, group.walkable if group else None)
            terrain = terrain or drawing.layer_terrain(layer.identifier)
            if terrain is None and len(values) > 1:
                raise InputError(f"say what its value {name!r} is, as in --legend {name}=wall")
            found.append(terrain or WALLS)
        return used.searchsorted(cells), found


def _place(entity: _Entity, layer: _Layer, base: _Layer, drawing: Drawing) -> None:
    fields = _fields(entity.field_instances)
    if is_table(fields.get(REST)):
        fields[REST] = unescaped(fields[REST])
    type = drawing.type_of(entity.identifier)
    offset_x = layer.px_total_offset_x - base.px_total_offset_x
    offset_y = layer.px_total_offset_y - base.px_total_offset_y
    left = entity.px[0] - entity.width * entity.pivot[0] + offset_x
    top = entity.px[1] - entity.height * entity.pivot[1] + offset_y
    name = fields.pop("name") if isinstance(fields.get("name"), str) else ""
    fields.pop(SPRITE, None)
    box = [pixels / base.grid_size for pixels in (left, top, entity.width, entity.height)]
    thing = drawing.place(entity.iid, type, box, name, fields)
    for link in LINKS.get(type, ()):
        targets = fields.pop(link, None)
        listed = targets if isinstance(targets, list) else [targets]
        thing.links[link] = [str(one.get("entityIid")) for one in listed if isinstance(one, dict)]


def _fields(fields: list[_Field]) -> dict[str, Any]:
    values = {field.identifier: field.value for field in fields if field.value is not None}
    require_shallow(values)
    return values
