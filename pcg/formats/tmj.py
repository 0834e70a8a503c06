"""Maps for the Tiled editor, in its JSON."""

from __future__ import annotations

from pathlib import Path

from ..core.files import read_text
from ..core.format import Format, Reading
from ..kinds.grid.level import GridLevel
from . import tmx


class Tmj(tmx.Tmx):
    """A Tiled map in JSON, with its tileset embedded as Phaser needs it, and its image beside."""

    name = "tmj"
    suffix = ".tmj"
    is_xml = False


class TiledJson(Format):
    """A Tiled map in JSON whose name ends in .json, as web games tend to have it."""

    name = "tiled-json"
    suffix = ".json"
    reads = ("grid",)

    @classmethod
    def recognises(cls, path: Path) -> bool:
        text = read_text(path)
        return '"tilewidth"' in text and '"layers"' in text and '"pcg-level"' not in text

    def read(self, path: Path, reading: Reading) -> GridLevel:
        return Tmj(Tmj.Options(), self.folder).read(path, reading)
