"""A game's own art for a level."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from .document import Document

if TYPE_CHECKING:
    from PIL.Image import Image


class Art(Protocol):
    """It holds the parts, and puts them together only when a level is written or drawn."""

    def tile_size(self, level: Any) -> int:
        """In pixels."""

    def picture(self, level: Any, tile: int) -> Image | None:
        """The level without its entities, at `tile` pixels to a tile. None if it has no images."""

    def document(self, level: Any, family: str) -> Document:
        """The level as a file of "tiled" or of "ldtk"."""

    def companions(self, level: Any, family: str) -> Mapping[str, bytes]:
        """The files that must lie beside that, or beside the level file if `family` is "json"."""

    def to_json(self) -> dict[str, Any]:
        """What the level file keeps of it."""
