"""A level's drawn rooms, from which its maps and pictures are put together when they are needed."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import msgspec

from ...core.document import Document
from ...core.errors import InputError
from ...core.files import read_bytes
from ...core.validation import convert
from ...kinds.dungeon.level import DungeonLevel
from ..editor.things import map_fields
from ..json import ART
from .drawn_room import DrawnRoom, Editor

if TYPE_CHECKING:
    from PIL.Image import Image

_Name = Annotated[str, msgspec.Meta(pattern=r"^(?!\.\.?\Z)[^/\\:\x00]+\Z")]


class Drawings(msgspec.Struct, omit_defaults=True):
    """The key `room_art` of a level file."""

    editor: Editor
    files: list[_Name]
    """The names of the tilesets, images and other files that lie beside the level file."""
    rooms: dict[str, DrawnRoom] = {}
    """The drawing of each room, by the name of its template."""
    project: dict[str, Any] | None = None
    """The rooms' LDtk project, without its levels."""
    map: dict[str, Any] | None = None
    """The whole map or project, if the level was read from one. It then replaces `rooms`."""
    part: Annotated[int, msgspec.Meta(ge=0)] = 0
    """The level's number in that project."""

    def __post_init__(self) -> None:
        if not (self.map or (self.rooms and (self.editor == "tiled" or self.project))):
            raise ValueError("it has no rooms")


class Map(NamedTuple):
    """A whole level in one editor's form."""

    document: Document
    files: Mapping[str, bytes]


class RoomArt:
    """Draws a dungeon with its rooms' own art, as a map for an editor or as a picture.

    `files` has the contents of the files that the drawings link to, or is the folder that holds
    them.
    """

    def __init__(self, drawings: Drawings, files: Mapping[str, bytes] | Path) -> None:
        self._drawings, self._files = drawings, files

    @classmethod
    def from_json(cls, data: Any, folder: Path) -> RoomArt:
        return cls(convert(data, Drawings, ART), folder)

    @property
    def drawings(self) -> Drawings:
        return self._drawings

    @property
    def rooms(self) -> Mapping[str, DrawnRoom]:
        """The drawing of each room. This is empty if the art is a whole edited map."""
        return self.drawings.rooms

    @functools.cached_property
    def files(self) -> Mapping[str, bytes]:
        if not isinstance(self._files, Path):
            return self._files
        files = {}
        for name in self.drawings.files:
            try:
                files[name] = read_bytes(self._files / name)
            except InputError as error:
                fix = "put it back beside the level file, or name the level's --recipe"
                raise InputError(error.cause, fix, place=f"{ART}: {name}") from None
        return files

    def to_json(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self.drawings))

    def document(self, level: DungeonLevel, family: str) -> Document:
        return self._map(level, family).document

    def companions(self, level: DungeonLevel, family: str) -> Mapping[str, bytes]:
        """The files to write beside the level. If it is saved in the folder that they were read
        from, those that are there already are left out.
        """
        document = level.document
        stays = document is not None and document.destination == self._files
        if family == "json":
            return {} if stays else self.files
        files = self._map(level, family).files
        return {name: data for name, data in files.items() if not (stays and name in self.files)}

    def tile_size(self, level: DungeonLevel) -> int:
        from ..tiled.model import TiledMap

        return TiledMap(self._map(level, "tiled").document).said.tilewidth

    def picture(self, level: DungeonLevel, tile: int) -> Image | None:
        from ..tiled.model import TiledMap
        from ..tiled.render import render

        document, files = self._map(level, "tiled")
        return render(TiledMap(document), files, tile) if files else None

    def _map(self, level: DungeonLevel, family: str) -> Map:
        content = level.kind.identity(level) + msgspec.json.encode(map_fields(level))
        maps = _latest(self, content)
        if family not in maps:
            from .composing import composed

            maps[family] = composed(level, self.drawings, self.files, family)
        return maps[family]


@functools.lru_cache(maxsize=2)
def _latest(art: RoomArt, level: bytes) -> dict[str, Map]:
    """A cache of one level's maps, by editor, so that its several files can share them."""
    return {}


class MapArt(RoomArt):
    """The art of a level that was read from a map that pcg had put together from rooms."""

    def __init__(self, document: Document) -> None:
        self._document, self._files = document, document.path.parent

    @functools.cached_property
    def _whole(self) -> tuple[Drawings, Mapping[str, bytes]]:
        from .composing import whole_map

        return whole_map(self._document)

    @property
    def rooms(self) -> Mapping[str, DrawnRoom]:
        return {}

    @property
    def drawings(self) -> Drawings:
        return self._whole[0]

    @functools.cached_property
    def files(self) -> Mapping[str, bytes]:
        return self._whole[1]
