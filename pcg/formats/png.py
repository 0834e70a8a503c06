"""A level's picture."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Annotated

from ..plugin.base import ANY_KIND
from ..plugin.format import Format
from ..plugin.level import Level
from ..validation import Table, about

if TYPE_CHECKING:
    from PIL.Image import Image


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


def encoded(image: Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
