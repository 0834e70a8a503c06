"""From drawings to a whole level, in the editor that they were drawn in or in the other."""

from __future__ import annotations

from collections.abc import Mapping

import msgspec

from ...core.document import Document
from ...kinds.dungeon.level import DungeonLevel
from ..tiled.model import TiledMap
from ..tiled.saving import saved_into
from .art import Drawings, Map
from .bundle import in_memory
from .tiled_level import with_level
from .tiled_map import compose_tiled
from .tiled_room import self_contained


def composed(level: DungeonLevel, drawings: Drawings, files: Mapping[str, bytes]) -> Map:
    if drawings.map:
        document = in_memory("tiled", msgspec.json.encode(drawings.map).decode(), files)
    else:
        art = compose_tiled(level, drawings.rooms, files)
        document, files = with_level(art, level), art.files
    text = saved_into(document, level, collision=None, xml=True).decode()
    return Map(in_memory("tiled", text, files), files)


def converted(level: DungeonLevel, map: Map) -> Map:
    from ...core.errors import InputError

    raise InputError("rooms that were drawn in Tiled cannot be written for LDtk", "use tmx or tmj")


def require_no_turned_tiles(document: Document) -> None:
    pass


def whole_map(document: Document) -> tuple[Drawings, Mapping[str, bytes]]:
    table, files = self_contained(TiledMap(document))
    return Drawings("tiled", sorted(files), map=table), files
