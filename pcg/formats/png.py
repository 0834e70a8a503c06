"""A level's picture."""

from __future__ import annotations

import io
import struct
import zlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import numpy as np

from ..core.format import Format
from ..core.level import Level
from ..core.plugin import ANY_KIND
from ..core.validation import Table, about

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_FLAT_COLOURS = 4096


class Png(Format):
    """A picture. A batch also gets a labelled contact sheet."""

    name = "png"
    suffix = ".png"
    writes = (ANY_KIND,)

    class Options(Table):
        route: Annotated[bool, about("Draw the route")] = False
        width: Annotated[
            int, about("Pixels across, at most; 0 is the kind's own", ge=0, le=8192)
        ] = 0

    def write(self, level: Level, stem: str) -> bytes:
        options = self.options
        return encoded(level.kind.picture(level, width=options.width or None, route=options.route))

    def batch_suffix(self, count: int) -> str:
        return "-sheet.png" if count > 1 else ""

    def write_batch(self, levels: Mapping[str, Level], headline: Sequence[str]) -> bytes:
        from ..art.sheet import contact_sheet

        return encoded(contact_sheet(list(levels.items()), headline, route=self.options.route))


def encoded(image: Image) -> bytes:
    """Pillow tries each of PNG's filters on every row of a colour picture. On flat colours and
    repeated tiles that is most of the time and saves nothing, so those rows go unfiltered."""
    from PIL.PngImagePlugin import putchunk

    file = io.BytesIO()
    if image.mode != "RGB" or image.getcolors(_MOST_FLAT_COLOURS) is None:
        image.save(file, "PNG", compress_level=3)
        return file.getvalue()
    rows = np.insert(np.asarray(image).reshape(image.height, -1), 0, 0, axis=1)
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", *image.size, 8, 2, 0, 0, 0))
    putchunk(file, b"IDAT", zlib.compress(rows.data, 2))
    putchunk(file, b"IEND")
    return file.getvalue()
