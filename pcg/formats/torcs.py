"""A track for the racing simulator TORCS."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ..core.arrays import FloatArray
from ..core.format import Format

if TYPE_CHECKING:
    from ..kinds.track import Track

_PROLOGUE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE params SYSTEM "../../../../src/libs/tgf/params.dtd" [
<!ENTITY default-surfaces SYSTEM "../../../data/tracks/surfaces.xml">
]>
"""
_SURFACES = '<section name="Surfaces" />'
_KERB_SHARE = 1 / 12
"""Of the road's width."""
_VERGE = 8.0
_FLAT_BORDER = {"surface": "grass7", "style": "plan", "height": 0}
_KERB_BORDER = {"surface": "curb-5cm-r", "style": "curb", "height": 0.05}


class Torcs(Format):
    """A TORCS track of straights and arcs. It goes in tracks/road/NAME/NAME.xml."""

    name = "torcs"
    suffix = ".xml"
    writes = ("track",)

    def write(self, level: Track, stem: str) -> bytes:
        # TORCS reads some characters in a name as a path or a list.
        name = re.sub(r"[^\w .+-]", "_", stem)
        root = Element("params", name=name, type="trackdef", mode="mw")
        _section(root, "Surfaces", {})
        header = {"name": name, "category": "road", "version": 4, "author": "pcg"}
        _section(root, "Header", header | {"description": f"{level.steps.sum():.0f} m"})
        scenery = {"3d description": f"{name}.ac", "background image": "background.png"}
        terrain = {"track step": 20, "border margin": 200, "border step": 50, "border height": 10}
        _section(
            _section(root, "Graphic", scenery),
            "Terrain Generation",
            terrain | {"surface": "grass7"},
        )
        _main_track(root, level)
        indent(root)
        # The game's own surfaces come in by an entity, which ElementTree cannot write.
        surfaces = _SURFACES.replace(" />", ">&default-surfaces;</section>")
        return (_PROLOGUE + tostring(root, "unicode").replace(_SURFACES, surfaces) + "\n").encode()


def _main_track(root: Element, track: Track) -> None:
    from ..kinds.track import markers
    from ..kinds.track.arcs import pieces

    width, lined = float(np.median(track.widths.sum(axis=1))), markers.kerbs(track)
    road = {"width": width, "surface": "asphalt2-lines", "profil steps length": 4}
    main = _section(root, "Main Track", road)
    verges = _verges(track, width)
    for side in ("Right", "Left"):
        _section(main, f"{side} Border", {"width": width * _KERB_SHARE} | _FLAT_BORDER)
        _section(main, f"{side} Side", {"width": _VERGE, "surface": "grass7"})
        barrier = {"width": 0.1, "height": 1.0, "surface": "barrier", "style": "fence"}
        _section(main, f"{side} Barrier", barrier)
    segments = _section(main, "Track Segments", {})
    start, height = 0, track.heights.item(0)
    for number, piece in enumerate(pieces(track), 1):
        shape: dict[str, str | float] = {"type": "str", "lg": piece.length}
        if piece.turn:
            shape = {"type": "lft" if piece.turn > 0 else "rgt", "arc": abs(piece.turn)}
            shape["radius"] = piece.length / abs(piece.turn)
        slope = {"profil": "linear", "z start": height, "z end": piece.end_height}
        segment = _section(segments, f"segment {number}", shape | slope)
        for column, side in enumerate(("Right", "Left")):
            kerb = lined[start, column] and lined[piece.end, column]
            _section(segment, f"{side} Border", _KERB_BORDER if kerb else _FLAT_BORDER)
            ends = {"start width": verges[start, column], "end width": verges[piece.end, column]}
            _section(segment, f"{side} Side", ends)
        start, height = piece.end, piece.end_height


def _verges(track: Track, width: float) -> FloatArray:
    """[right, left] of each point: metres of grass, fewer inside a bend that has no room."""
    around = np.arange(len(track.points))[:, None] + np.arange(-8, 9)
    bends = track.curvature.take(around, mode="wrap")
    tightest = np.column_stack([-bends.min(axis=1), bends.max(axis=1)])
    room = 0.6 / np.maximum(tightest, 1e-6) - width * (0.5 + _KERB_SHARE)
    return np.asarray(np.clip(room, 0.2, _VERGE))


def _section(parent: Element, name: str, values: Mapping[str, object]) -> Element:
    """Numbers are in metres and radians."""
    section = SubElement(parent, "section", name=name)
    for key, value in values.items():
        if isinstance(value, str):
            SubElement(section, "attstr", name=key, val=value)
        else:
            SubElement(section, "attnum", name=key, val=f"{value:.8g}")
    return section
