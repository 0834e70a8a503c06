"""A track's map as SVG."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from ..core.format import Format
from ..core.validation import Table, about

if TYPE_CHECKING:
    from ..kinds.track import Track


class Svg(Format):
    """The same map as the PNG, in vectors."""

    name = "svg"
    suffix = ".svg"
    writes = ("track",)

    class Options(Table):
        route: Annotated[bool, about("Draw the racing line")] = False

    def write(self, level: Track, stem: str) -> bytes:
        from ..kinds.track.drawing import GRASS, WHITE, Area, Drawing, Label

        drawing = Drawing(level, None, self.options.route)
        width, height = drawing.width, drawing.height
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" stroke-linejoin="round" font-family="sans-serif" '
            'text-anchor="middle">',
            f'<rect width="{width}" height="{height}" fill="{GRASS}"/>',
        ]
        for shape in drawing.shapes():
            if isinstance(shape, Label):
                at = f'x="{shape.centre.real:.1f}" y="{shape.centre.imag:.1f}" dy="0.35em"'
                style = f'font-size="{shape.size:g}" fill="{WHITE}"'
                lines.append(f"<text {at} {style}>{shape.text}</text>")
                continue
            points = " ".join(f"{p.real:.2f},{p.imag:.2f}" for p in shape.points.tolist())
            if isinstance(shape, Area):
                lines.append(f'<polygon fill="{shape.colour}" points="{points}"/>')
            else:
                style = f'fill="none" stroke="{shape.colour}" stroke-width="{shape.width:.2f}"'
                lines.append(f'<polyline {style} points="{points}"/>')
        return "\n".join([*lines, "</svg>", ""]).encode()
