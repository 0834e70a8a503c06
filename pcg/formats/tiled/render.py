"""Drawing a Tiled map as Tiled does: its visible tiles, images and tile objects."""

from __future__ import annotations

import functools
import io
import math
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import numpy as np
from PIL import Image, ImageColor

from ...art.tiles.tileset import laid_out
from ...core.arrays import IntArray
from ...core.errors import InputError
from ...core.validation import convert
from .document import ID_BITS, Object, parsed
from .geometry import anchor
from .model import MapLayer, TiledMap
from .wang import FLIP_ACROSS, FLIP_DIAGONAL, FLIP_DOWN

BACKGROUND = "#15141f"
_MAX_PIXELS = 2**26
_FLIPS = (
    (FLIP_DIAGONAL, Image.Transpose.TRANSPOSE),
    (FLIP_ACROSS, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_DOWN, Image.Transpose.FLIP_TOP_BOTTOM),
)


class _Frame(msgspec.Struct):
    tileid: int


class _TileImage(msgspec.Struct):
    id: int
    image: str = ""
    x: int = 0
    y: int = 0
    width: int = 0
    height: int = 0
    animation: list[_Frame] = []


class _Sheet(msgspec.Struct):
    tilewidth: int
    tileheight: int
    image: str = ""
    transparentcolor: str = ""
    margin: int = 0
    spacing: int = 0
    tiles: list[_TileImage] = []


class _Look(msgspec.Struct):
    visible: bool = True
    opacity: float = 1
    tintcolor: str = ""
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    draworder: str = "topdown"


class _Shade(NamedTuple):
    """What a layer's red, green, blue and alpha are multiplied by."""

    red: float = 1
    green: float = 1
    blue: float = 1
    alpha: float = 1


def decoded(name: str, files: Mapping[str, bytes], transparent: str = "") -> Image.Image:
    """An image in RGBA. It must not be changed."""
    try:
        return _decoded(files[name], transparent)
    except (KeyError, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise InputError("this image cannot be read", "save it as a PNG", place=name) from None


@functools.lru_cache(maxsize=16)
def _decoded(data: bytes, transparent: str) -> Image.Image:
    image = Image.open(io.BytesIO(data)).convert("RGBA")
    if not transparent:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == _colour(transparent)[:3]).all(axis=-1)] = 0
    return Image.fromarray(pixels)


def _colour(text: str) -> tuple[int, ...]:
    """RGBA, from Tiled's #RRGGBB or #AARRGGBB."""
    digits = text.removeprefix("#")
    try:
        return tuple(ImageColor.getcolor(f"#{digits[-6:]}{digits[:-6]}", "RGBA"))  # type: ignore[arg-type]
    except ValueError:
        raise InputError(f"{text!r} is not a colour") from None


def render(map: TiledMap, files: Mapping[str, bytes], tile: int) -> Image.Image:
    """At `tile` pixels to a tile, in RGB. `files` has its images by their links."""
    return _Renderer(map, files, tile).picture()


class _Renderer:
    def __init__(self, map: TiledMap, files: Mapping[str, bytes], tile: int) -> None:
        self._map, self._files, self._tile = map, files, tile
        self._scale = np.array([tile / map.said.tilewidth, tile / map.said.tileheight])
        self._sheets = {
            id(map.tilesets[use["firstgid"]]): convert(
                parsed(map.document.linked(use["source"])) if use.get("source") else use, _Sheet
            )
            for use in map.table.get("tilesets", ())
        }
        self._picture_of = functools.cache(self._cut_out)
        self._canvas = Image.new("RGBA", (map.size[0] * tile, map.size[1] * tile), BACKGROUND)

    def picture(self) -> Image.Image:
        if colour := self._map.table.get("backgroundcolor"):
            self._canvas.alpha_composite(Image.new("RGBA", self._canvas.size, _colour(str(colour))))
        looks = {id(layer.said): convert(layer.table, _Look) for layer in self._map.layers}
        for layer in self._map.layers:
            nested = [looks[id(said)] for said in (*layer.groups, layer.said)]
            shade = np.ones(4)
            for look in nested:
                shade *= np.array(_colour(look.tintcolor or "#ffffff")) / 255
                shade[3] *= look.opacity * look.visible
            if shade[3] > 0:
                self._draw(layer, nested[-1], _Shade(*shade.clip(0, 1)))
        return self._canvas.convert("RGB")

    def _draw(self, layer: MapLayer, look: _Look, shade: _Shade) -> None:
        corner = (np.array(layer.offset) - self._map.origin) * self._tile
        if layer.has_tiles:
            self._draw_tiles(self._map.gids(layer), (corner + self._tile / 2 - 1e-6), shade)
        elif look.image:
            image = self._scaled(decoded(look.image, self._files, look.transparentcolor))
            left, top = corner.round().astype(int).tolist()
            across, down = self._canvas.size
            xs = range(left % -image.width, across, image.width) if look.repeatx else [left]
            for y in range(top % -image.height, down, image.height) if look.repeaty else [top]:
                for x in xs:
                    self._paste(image, x, y, shade)
        shapes = [
            shape.said
            for shape in self._map.objects
            if shape.layer is layer and shape.said.gid and shape.table.get("visible", True)
        ]
        for shape in sorted(shapes, key=lambda s: s.y) if look.draworder == "topdown" else shapes:
            self._draw_object(shape, corner, shade)

    def _draw_tiles(self, gids: IntArray, shifted: np.ndarray, shade: _Shade) -> None:
        """`gids` are in the nearest whole tiles already, so only the rest of the offset counts."""
        side = self._tile
        left, top = (shifted % side - side / 2).round().astype(int).tolist()
        used = np.unique(gids[gids & ID_BITS > 0]).tolist()
        pictures = {gid: self._scaled(self._picture_of(gid)) for gid in used}
        offsets = {gid: self._map.tile(gid)[0].tileoffset for gid in used}
        fit = all(picture.size == (side, side) for picture in pictures.values())
        if fit and not any(offset.x or offset.y for offset in offsets.values()):
            tiles = np.stack(
                [np.zeros((side, side, 4), np.uint8), *map(np.asarray, pictures.values())]
            )
            numbers = np.searchsorted([0, *used], np.where(gids & ID_BITS, gids, 0))
            self._paste(Image.fromarray(laid_out(tiles[numbers])), left, top, shade)
            return
        order = str(self._map.table.get("renderorder", "right-down"))
        rightwards, downwards = (-1 if word in order else 1 for word in ("left", "up"))
        places = np.argwhere(gids & ID_BITS).tolist()
        for y, x in sorted(places, key=lambda at: (at[0] * downwards, at[1] * rightwards)):
            picture, offset = pictures[gids[y, x]], offsets[gids[y, x]]
            right, down = (self._scale * (offset.x, offset.y)).round().astype(int).tolist()
            bottom = top + down + (y + 1) * side
            self._paste(picture, left + right + x * side, bottom - picture.height, shade)

    def _draw_object(self, shape: Object, corner: np.ndarray, shade: _Shade) -> None:
        picture, tileset = self._picture_of(shape.gid), self._map.tile(shape.gid)[0]
        size = np.array([shape.width or picture.width, shape.height or picture.height])
        offset = np.array([tileset.tileoffset.x, tileset.tileoffset.y]) / picture.size
        cos, sin = (round(f(math.radians(shape.rotation)), 12) for f in (math.cos, math.sin))
        turn = self._scale[:, None] * np.array([[cos, -sin], [sin, cos]])
        matrix = turn * (size / picture.size)
        start = corner + self._scale * (shape.x, shape.y)
        start = start + turn @ ((offset - anchor(tileset.objectalignment)) * size)
        corners = start + (np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * picture.size) @ matrix.T
        low = np.floor(corners.min(axis=0)).clip(0, self._canvas.size).astype(int)
        high = np.ceil(corners.max(axis=0)).clip(0, self._canvas.size).astype(int)
        if (high > low).all() and abs(np.linalg.det(matrix)) > 1e-9:
            back = np.linalg.inv(matrix)
            terms = np.column_stack([back, back @ (low - start)]).round(9).ravel().tolist()
            shown = picture.transform(tuple(high - low), Image.Transform.AFFINE, terms)
            self._paste(shown, int(low[0]), int(low[1]), shade)

    def _cut_out(self, gid: int) -> Image.Image:
        """A tile's picture, flipped. An animated one shows its first frame."""
        tileset, tile = self._map.tile(gid)
        sheet = self._sheets[id(tileset)]
        described = {own.id: own for own in sheet.tiles}
        own = described.get(tile.id, _TileImage(tile.id))
        if own.animation:
            own = described.get(own.animation[0].tileid, _TileImage(own.animation[0].tileid))
        if own.image:
            whole = decoded(own.image, self._files)
            x, y, width, height = own.x, own.y, own.width or whole.width, own.height or whole.height
        elif sheet.image:
            whole = decoded(sheet.image, self._files, sheet.transparentcolor)
            width, height, gap = sheet.tilewidth, sheet.tileheight, max(0, sheet.spacing)
            row, column = divmod(
                own.id, max(1, (whole.width - sheet.margin + gap) // (width + gap))
            )
            x, y = sheet.margin + column * (width + gap), sheet.margin + row * (height + gap)
        else:
            return Image.new("RGBA", (1, 1))
        if not (0 <= x <= whole.width - width and 0 <= y <= whole.height - height):
            raise InputError(f"the tile {own.id} lies beyond its image", place=tileset.name)
        picture = whole.crop((x, y, x + width, y + height))
        for bit, flip in _FLIPS:
            if gid & bit:
                picture = picture.transpose(flip)
        return picture

    def _scaled(self, picture: Image.Image) -> Image.Image:
        width, height = (self._scale * picture.size).round().clip(1).astype(int).tolist()
        if width * height > _MAX_PIXELS:
            raise InputError(f"an image would be {width}x{height} pixels", "draw it smaller")
        is_whole = (self._scale % 1 == 0).all()
        method = Image.Resampling.NEAREST if is_whole else Image.Resampling.BOX
        return picture.resize((width, height), method)

    def _paste(self, picture: Image.Image, x: int, y: int, shade: _Shade) -> None:
        if -picture.width < x < self._canvas.width and -picture.height < y < self._canvas.height:
            if shade != _Shade():
                picture = picture.point([round(n * share) for share in shade for n in range(256)])
            self._canvas.alpha_composite(picture, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))
