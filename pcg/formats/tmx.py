"""Maps for the Tiled editor, in its XML."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..core.errors import InputError, located
from ..core.format import Format, Reading
from ..core.validation import Table, about
from ..kinds.grid.level import GridLevel

_Ids = Annotated[list[int], msgspec.Meta(min_length=1, max_length=256)]


class Tmx(Format):
    """A Tiled map, with its tileset beside it."""

    name = "tmx"
    suffix = ".tmx"
    family = "tiled"
    reads = writes = ("grid",)
    is_xml = True

    class Options(Table):
        tileset: Annotated[str, about("Your own .tsx tileset, in place of the built-in one")] = ""
        tiles: Annotated[
            dict[str, int | _Ids | str],
            about("Its tile ids or Wang colours: { wall = 0, floor = [1, 2], key = 9 }"),
        ] = {}
        wang_set: Annotated[str, about("Its terrain set, if several have those colours")] = ""
        collision: Annotated[
            bool | None, about("Add an unseen collision layer. Default: with your own tileset")
        ] = None

    def __init__(self, options: Any, folder: Path) -> None:
        from .tiled.tileset import BUILT_IN

        super().__init__(options, folder)
        self._skin = BUILT_IN
        with located(f"output.{self.name}"):
            if options.tileset:
                from .tiled.own_tileset import OwnSkin

                self._skin = OwnSkin(folder / options.tileset, options.tiles, options.wang_set)
            elif options.tiles or options.wang_set:
                raise InputError(
                    'tiles and wang_set are for your own tileset = "FILE.tsx"', "add it"
                )

    def write(self, level: GridLevel, stem: str) -> bytes:
        from .tiled.saving import require_drawn_with, saved_anew, saved_into

        document, options = level.document, self.options
        if document and document.family == "tiled":
            if options.tileset:
                with located(f"output.{self.name}"):
                    require_drawn_with(document, self._skin)
            return saved_into(document, level, collision=options.collision, xml=self.is_xml)
        if level.art and not options.tileset:
            document = level.art.document(level, "tiled")
            return saved_into(document, level, collision=options.collision, xml=self.is_xml)
        collision = bool(options.tileset) if options.collision is None else options.collision
        return saved_anew(level, self._skin, collision=collision, xml=self.is_xml)

    def companions(self, level: GridLevel) -> Mapping[str, bytes]:
        from .tiled.saving import linked_files

        if level.document and level.document.family == "tiled":
            return linked_files(level.document, xml=self.is_xml)
        if level.art and not self.options.tileset:
            return level.art.companions(level, "tiled")
        tileset = {self._skin.source: self._skin.tsx} if self.is_xml else {}
        return {**tileset, **self._skin.images()}

    def read(self, path: Path, reading: Reading) -> GridLevel:
        from .tiled.reader import read_tiled

        return read_tiled(path, reading.legend).level(reading)
