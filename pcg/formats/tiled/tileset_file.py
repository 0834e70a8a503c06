"""A user's .tsx file with its images: what drawing with it needs to know."""

from __future__ import annotations

import functools
import io
import math
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from ...core.arrays import FloatArray
from ...core.errors import InputError, located
from ...core.files import read_bytes, read_text
from .document import parse_tileset
from .wang import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN
from .xml import parse_xml

_TURNS = [0, FLIP_DIAGONAL | FLIP_ACROSS, FLIP_ACROSS | FLIP_DOWN, FLIP_DIAGONAL | FLIP_DOWN]
"""By none, one, two and three quarters, clockwise."""


def allowed_flips(allows: Callable[[str], bool]) -> list[int]:
    """`allows` says whether a tileset permits "rotate", "hflip" or "vflip"."""
    flips = _TURNS if allows("rotate") else [0]
    for transformation, bit in (("hflip", FLIP_ACROSS), ("vflip", FLIP_DOWN)):
        if allows(transformation):
            flips = [*flips, *(other ^ bit for other in flips)]
    return list(dict.fromkeys(flips))


class TilesetFile:
    """`root` and `images` are the copy that goes beside the maps."""

    @classmethod
    def read(cls, path: Path) -> TilesetFile:
        if path.suffix.lower() != ".tsx":
            raise InputError("a tileset must be a .tsx file", "in Tiled, export it as one")
        return cls(parse_xml(read_text(path)), path.parent)

    def __init__(self, root: Element, folder: Path) -> None:
        self.root = root
        self.images = self._gather_images(folder)
        self._count_tiles()
        self.parsed = parse_tileset(ElementTree.tostring(self.root, "unicode"))
        self._tiles = {_whole(tile, "id"): tile for tile in self.root.iterfind("tile")}

    def probability(self, id: int) -> float:
        with located(f"tile {id}"):
            return _probability(self._tiles[id]) if id in self._tiles else 1

    def colour_probabilities(self, wang_set: str) -> list[float]:
        """By each colour's number, from 0 for no colour."""
        sets = {own.get("name", ""): own for own in self.root.iterfind("wangsets/*")}
        with located(f"terrain set {wang_set!r}"):
            return [1, *map(_probability, sets[wang_set].iterfind("wangcolor"))]

    def collides(self, id: int) -> bool:
        return id in self._tiles and self._tiles[id].find("objectgroup/object") is not None

    def allows(self, transformation: str) -> bool:
        return self.root.find(f"transformations[@{transformation}='1']") is not None

    def flips(self) -> list[int]:
        """Each way in which its tiles may be flipped and turned, from 0 for as they are."""
        return allowed_flips(self.allows)

    def middle(self, id: int) -> FloatArray:
        """The mean RGBA of the middle of a tile. It is all 0 if the image cannot be decoded."""
        image = self._tiles[id].find("image") if id in self._tiles else None
        picture = self._sheet if image is None else self._decoded(image)
        if picture is None:
            return np.zeros(4)
        left, top, (width, height) = 0, 0, picture.size
        if image is None:
            width, height = self.parsed.tilewidth, self.parsed.tileheight
            margin, spacing = _whole(self.root, "margin"), _whole(self.root, "spacing")
            row, column = divmod(id, max(1, _whole(self.root, "columns")))
            left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        pixels = np.asarray(picture)[top + height // 3 :, left + width // 3 :]
        pixels = pixels[: height // 3 + 1, : width // 3 + 1]
        return np.asarray(pixels.mean(axis=(0, 1))) if pixels.size else np.zeros(4)

    def _gather_images(self, folder: Path) -> dict[str, bytes]:
        """They go beside it under plain names, so that the folder can be moved."""
        names: dict[Path, str] = {}
        for image in self.root.iter("image"):
            source = folder / image.get("source", "")
            taken = source.name.lower() in map(str.lower, names.values())
            plain = f"{source.stem}-{len(names)}{source.suffix}" if taken else source.name
            image.set("source", names.setdefault(source, plain))
        images = {}
        for source, name in names.items():
            with located(f"its image {source}"):
                images[name] = read_bytes(source)
        return images

    def _count_tiles(self) -> None:
        """Fill in the sizes that Tiled works out for itself, and that engines' loaders need."""
        root, image = self.root, self.root.find("image")
        if image is None:
            root.attrib.setdefault("tilecount", str(len(root.findall("tile"))))
            root.attrib.setdefault("columns", "0")
        elif not {"tilecount", "columns"} <= root.attrib.keys():
            if self._sheet is None:
                raise InputError(
                    "it has no tilecount, and its image cannot be decoded", "save it again in Tiled"
                )
            margin, spacing = _whole(root, "margin"), _whole(root, "spacing")
            columns, rows = (
                max(0, pixels - margin + spacing) // max(1, _whole(root, side) + spacing)
                for pixels, side in zip(self._sheet.size, ("tilewidth", "tileheight"), strict=True)
            )
            root.attrib |= {"tilecount": str(columns * rows), "columns": str(columns)}
            image.attrib |= {"width": str(self._sheet.width), "height": str(self._sheet.height)}

    @functools.cached_property
    def _sheet(self) -> Image.Image | None:
        image = self.root.find("image")
        return None if image is None else self._decoded(image)

    def _decoded(self, image: Element) -> Image.Image | None:
        try:
            return Image.open(io.BytesIO(self.images[image.attrib["source"]])).convert("RGBA")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return None


def _whole(element: Element, name: str) -> int:
    text = element.get(name, "0")
    if not text.isdecimal() or len(text) > 10:
        raise InputError(f"{name} is {text[:40]!r}", "give a whole number, 0 or more")
    return int(text)


def _probability(element: Element) -> float:
    text = element.get("probability", "1")
    try:
        probability = float(text)
    except ValueError:
        probability = math.nan
    if not 0 <= probability <= 1e9:
        raise InputError(f"probability is {text[:40]!r}", "give a number from 0 to 1,000,000,000")
    return probability
