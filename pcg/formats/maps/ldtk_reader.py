"""Reading a level of an LDtk project."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from ...arrays import BoolArray
from ...errors import InputError, located, unknown
from ...kinds.grid.level import Terrain
from ...validation import convert
from ..json import read_json
from .drawing import FLOORS, IGNORED, WALLS, Drawing, ignored
from .ldtk_writer import MAX_SIDE, SPRITE
from .things import LINKS, require_size

_Pixels = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]
_Share = Annotated[float, msgspec.Meta(ge=-1e3, le=1e3)]
_SHOWN_ONLY = {"identifier", "type", "value", "pivot", "cWid", "cHei", "gridSize"}
_SHOWN_ONLY |= {"pxTotalOffsetX", "pxTotalOffsetY"}


def _camel(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def _instance_key(name: str) -> str:
    """An instance repeats some of its definition, under names that begin with two underscores."""
    return "__" * (_camel(name) in _SHOWN_ONLY) + _camel(name)


class _Field(msgspec.Struct, rename=_instance_key):
    identifier: str
    value: Any


class _Entity(msgspec.Struct, rename=_instance_key):
    identifier: str
    pivot: tuple[_Share, _Share]
    px: tuple[_Pixels, _Pixels]
    width: _Pixels
    height: _Pixels
    iid: str = ""
    field_instances: list[_Field] = []


class _Layer(msgspec.Struct, rename=_instance_key):
    identifier: str
    type: str
    c_wid: int
    c_hei: int
    grid_size: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    layer_def_uid: int
    px_total_offset_x: _Pixels = 0
    px_total_offset_y: _Pixels = 0
    int_grid_csv: list[_Pixels] = []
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
    project = convert(read_json(path), _Project)
    level = _chosen(
        [level for world in (project, *project.worlds) for level in world.levels], meanings
    )
    if level.layer_instances is None and level.external_rel_path:
        with located(level.external_rel_path):
            level = convert(read_json(path.parent / level.external_rel_path), _Level)
    layers = [
        one
        for one in reversed(level.layer_instances or [])
        if one.identifier.lower() not in ignored(meanings)
    ]
    grids = [layer for layer in layers if layer.type == "IntGrid"]
    if not grids:
        raise InputError(f"{level.identifier} has no IntGrid layer; add one that marks the walls")
    base = grids[0]
    require_size(base.c_wid, base.c_hei, MAX_SIDE, "LDtk")
    drawing = Drawing(base.c_wid, base.c_hei, _values(level.field_instances), meanings)
    definitions = {definition.uid: definition for definition in project.defs.layers}
    values = [found for layer in grids for found in _painted(layer, base, definitions, drawing)]
    # Empty space is floor, unless the floor is what the designer has painted.
    if all(terrain != FLOORS for _, terrain in values):
        drawing.paint(np.ones_like(drawing.blocked), FLOORS)
    for where, terrain in values:
        drawing.paint(where, terrain)
    for layer in layers:
        for entity in layer.entity_instances:
            _place(entity, layer, base, drawing)
    drawing.block()
    return drawing


def _chosen(levels: list[_Level], meanings: Mapping[str, str]) -> _Level:
    by_name = {level.identifier.lower(): level for level in levels}
    for name in (name for name, meaning in meanings.items() if meaning.lower() == "level"):
        if name.lower() not in by_name:
            raise unknown("level", name, (level.identifier for level in levels))
        return by_name[name.lower()]
    if len(levels) != 1:
        choice = f"choose one, as in --legend {levels[0].identifier}=level" if levels else "add one"
        raise InputError(f"the project has {len(levels)} levels; {choice}")
    return levels[0]


def _painted(
    layer: _Layer, base: _Layer, definitions: Mapping[int, _LayerDef], drawing: Drawing
) -> list[tuple[BoolArray, Terrain]]:
    """Where each value of an IntGrid lies, and what it stands for."""
    with located(f"layer {layer.identifier!r}"):
        if (layer.c_wid, layer.c_hei) != (base.c_wid, base.c_hei):
            raise InputError(
                f"its grid differs from that of {base.identifier!r}; make them equal, or leave "
                f"one out, as in --legend {layer.identifier}=ignore"
            )
        if len(layer.int_grid_csv) != layer.c_wid * layer.c_hei:
            raise InputError(f"it does not hold {layer.c_wid}x{layer.c_hei} values; restore it")
        cells = np.reshape(layer.int_grid_csv, (layer.c_hei, layer.c_wid))
        definition = definitions.get(layer.layer_def_uid, _LayerDef(0))
        values = {value.value: value for value in definition.int_grid_values}
        groups = {group.uid: group.identifier for group in definition.int_grid_values_groups}
        found = []
        for number in np.unique(cells[cells != 0]).tolist():
            value = values.get(number, _Value())
            name = value.identifier or str(number)
            name = name if name.lower() in drawing.meanings else re.sub(r"_\d$", "", name)
            if drawing.type_of(name) == IGNORED:
                continue
            group = drawing.terrain(groups.get(value.group_uid) or "")
            terrain = drawing.terrain(name, group.walkable if group else None)
            terrain = terrain or drawing.layer_terrain(layer.identifier)
            if terrain is None and len(values) > 1:
                raise InputError(f"say what its value {name!r} is, as in --legend {name}=wall")
            found.append((cells == number, terrain or WALLS))
        return found


def _place(entity: _Entity, layer: _Layer, base: _Layer, drawing: Drawing) -> None:
    fields = _values(entity.field_instances)
    type = drawing.type_of(entity.identifier)
    size = np.array([entity.width, entity.height])
    offset = (
        layer.px_total_offset_x - base.px_total_offset_x,
        layer.px_total_offset_y - base.px_total_offset_y,
    )
    corner = entity.px - size * entity.pivot + offset
    name = fields.pop("name") if isinstance(fields.get("name"), str) else ""
    fields.pop(SPRITE, None)
    box = [*corner / base.grid_size, *size / base.grid_size]
    thing = drawing.place(entity.iid, type, box, name, fields)
    for link in LINKS.get(type, ()):
        targets = fields.pop(link, None)
        listed = targets if isinstance(targets, list) else [targets]
        thing.links[link] = [str(one.get("entityIid")) for one in listed if isinstance(one, dict)]


def _values(fields: list[_Field]) -> dict[str, Any]:
    return {field.identifier: field.value for field in fields if field.value is not None}
