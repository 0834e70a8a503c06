"""One LDtk project for a batch of levels in the art of their rooms."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

from ...core.errors import InputError, located
from ...kinds.grid.level import GridLevel
from ..ldtk.fields import NAME, Json
from ..ldtk.project import Project, entities_in, identifier_for
from ..ldtk.saving import document_of, saved
from ..ldtk.writer import empty_layer
from .ldtk_level import list_contents

_GAP = 64
_UID_KEYS = {"uid", "defUid", "layerDefUid", "allowedRefsEntityUid", "overrideTilesetUid"}
_UID_KEYS |= {"tilesetUid", "tilesetId", "tilesetDefUid", "__tilesetDefUid"}
_SKIPPED = {"gridTiles", "autoLayerTiles", "intGridCsv", "autoRuleGroups", "intGridValuesGroups"}
_TELLING = ("type", "isArray", "relPath", "gridSize", "intGridValues")
"""Two definitions with the same name are merged if they agree in these keys."""


def saved_together(levels: Mapping[str, GridLevel]) -> bytes:
    """The levels lie in rows, and share every definition that has the same name."""
    whole: Project | None = None
    tables: list[Json] = []
    for name, level in levels.items():
        with located(name):
            project, table = _project_of(level)
            if whole:
                _renumber(table, _merged_defs(whole, project), whole)
            else:
                whole = project
        identifier = identifier_for(name)
        while identifier.lower() in (one["identifier"].lower() for one in tables):
            identifier += "_"
        tables.append(table)
        table.update(identifier=identifier, uid=whole.new_uid())
        if "\\" not in name:
            whole.set_field(table, NAME, name)
    assert whole
    whole.table["levels"] = tables
    columns = math.isqrt(len(tables) - 1) + 1
    across, down = (max(table[key] for table in tables) + _GAP for key in ("pxWid", "pxHei"))
    for number, table in enumerate(tables):
        _move(table, number % columns * across, number // columns * down)
        _complete_layers(whole, table)
    whole.complete()
    list_contents(whole)
    return whole.encoded()


def _project_of(level: GridLevel) -> tuple[Project, Json]:
    if level.art is None:
        cause = "it has the built-in art, and others have that of their rooms"
        raise InputError(cause, "write them to separate projects")
    if document := document_of(level):
        document = dataclasses.replace(document, text=saved({"": level}, batch=False).decode())
    else:
        document = level.art.document(level, "ldtk")
    project = Project.of(document)
    return project, project.levels[document.part]


def _merged_defs(whole: Project, project: Project) -> dict[int, int]:
    """Add the definitions that are new. Returns the uid in `whole` for each of `project`."""
    uids: dict[int, int] = {}
    added = []

    def merge(ours: list[Json], theirs: list[Json]) -> None:
        place = 0
        for own in theirs:
            known = next((one for one in ours if one["identifier"] == own["identifier"]), None)
            if known is None:
                uids[own["uid"]] = whole.new_uid()
                uids.update({field["uid"]: whole.new_uid() for field in own.get("fieldDefs", ())})
                ours.insert(place, own)
                added.append(own)
            elif any(known.get(key) != own.get(key) for key in _TELLING):
                cause = f"it defines {own['identifier']!r} otherwise than the levels before it"
                raise InputError(cause, "write it to a project of its own")
            else:
                uids[own["uid"]], place = known["uid"], ours.index(known)
                merge(known.get("fieldDefs", []), own.get("fieldDefs", []))
            place += 1

    for sort in ("tilesets", "layers", "entities", "levelFields"):
        merge(whole.defs[sort], project.defs[sort])
    _renumber(added, uids, whole)
    return uids


def _renumber(data: Any, uids: Mapping[int, int], whole: Project) -> None:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if key in _UID_KEYS and isinstance(value, int):
            data[key] = uids.get(value, value)
        elif key == "worldIid":
            data[key] = whole.table["dummyWorldIid"]
        elif isinstance(value, dict | list) and key not in _SKIPPED:
            _renumber(value, uids, whole)


def _move(table: Json, x: int, y: int) -> None:
    table.update(worldX=x, worldY=y)
    for entity in entities_in(table):
        entity.update({"__worldX": x + entity["px"][0], "__worldY": y + entity["px"][1]})


def _complete_layers(whole: Project, table: Json) -> None:
    """Give a level every layer of the project, with overrides where the merged definition of a
    layer differs from its own.
    """
    present = {layer["layerDefUid"]: layer for layer in table["layerInstances"]}
    table["layerInstances"] = []
    for definition in whole.defs["layers"]:
        layer = present.get(definition["uid"]) or empty_layer(whole, definition, table)
        layer["levelId"] = table["uid"]
        if layer["__tilesetDefUid"] != definition.get("tilesetDefUid"):
            layer["overrideTilesetUid"] = layer["__tilesetDefUid"]
        for axis in "XY":
            total = layer[f"__pxTotalOffset{axis}"]
            layer[f"pxOffset{axis}"] = total - definition.get(f"pxOffset{axis}", 0)
        table["layerInstances"].append(layer)
