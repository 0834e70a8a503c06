"""A track as a 3D model."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import BoolArray, ByteArray, FloatArray, IntArray
from ...core.format import Format
from ...core.validation import Table
from .mesh import Collision, Mesh, face_normals, glb

if TYPE_CHECKING:
    from ...kinds.track import Track

_ASPHALT, _WHITE, _RED, _BLACK = (62, 63, 68), (238, 236, 228), (205, 40, 45), (18, 18, 20)
_KERB_SHARE = 0.09
"""Of the road's width."""
_KERB_REPEAT = 3.0
_LIFT = 0.03
"""Metres by which kerbs and the start line lie above the road."""
_SQUARES = 16


class TrackGlb(Format):
    """A glTF model: road, kerbs and start line, and nodes for the grid and the checkpoints."""

    name = "glb"
    suffix = ".glb"
    writes = ("track",)

    class Options(Table):
        collision: Collision = True

    def write(self, level: Track, stem: str) -> bytes:
        from ...kinds.track import markers

        width, lined = float(level.widths.sum(axis=1).mean()), markers.kerbs(level)
        stripes = _texture([[_RED], [_WHITE]], 32)
        road = _texture([[_ASPHALT, _WHITE, *[_ASPHALT] * 60, _WHITE, _ASPHALT]] * 4, 4)
        everywhere = np.ones(len(lined), bool)
        surface = _ribbon("road", level, _rungs(level, (0, 1), 0), everywhere, width, road)
        meshes = [surface._replace(solid=self.options.collision)]
        kerbs = {"right_kerbs": (0, _KERB_SHARE), "left_kerbs": (1 - _KERB_SHARE, 1)}
        for side, (name, shares) in enumerate(kerbs.items()):
            rungs = _rungs(level, shares, _LIFT)
            meshes.append(_ribbon(name, level, rungs, lined[:, side], _KERB_REPEAT, stripes))
        meshes.append(_start_line(level))
        placed = markers.to_json(level)
        nodes = [_node(f"grid_{n}", slot) for n, slot in enumerate(placed["grid"], 1)]
        nodes += [_node(f"checkpoint_{n}", gate) for n, gate in enumerate(placed["checkpoints"])]
        return glb(meshes, nodes)


def _texture(cells: Any, pixels: int) -> ByteArray:
    return np.array(cells, np.uint8).repeat(pixels, axis=0).repeat(pixels, axis=1)


def _rungs(track: Track, shares: tuple[float, float], lift: float) -> FloatArray:
    """(points + 1, 2, 3): two places across the road, in glTF's frame, and the first again."""
    ends = [track.across(share) for share in shares]
    rungs = np.stack([np.stack([e.real, track.heights + lift, -e.imag], 1) for e in ends], 1)
    return np.concatenate([rungs, rungs[:1]])


def _ribbon(
    name: str, track: Track, rungs: FloatArray, steps: BoolArray, repeat: float, texture: ByteArray
) -> Mesh:
    """Covers the chosen steps. The texture repeats about every `repeat` metres, with no seam."""
    along = np.append(0, track.steps.cumsum())
    along *= max(1, round(along[-1] / repeat)) / along[-1]
    return _strip(name, rungs, along, steps, texture)


def _start_line(track: Track) -> Mesh:
    line, after = _rungs(track, (0, 1), 2 * _LIFT)[:2]
    share = min(1, 2 * track.widths[0].sum() / _SQUARES / track.steps[0])
    squares = [[(_WHITE, _BLACK)[(u + v) % 2] for u in range(_SQUARES)] for v in range(2)]
    rungs = np.stack([line, line + share * (after - line)])
    return _strip("start_line", rungs, np.arange(2.0), np.ones(1, bool), _texture(squares, 16))


def _strip(
    name: str, rungs: FloatArray, along: FloatArray, steps: BoolArray, texture: ByteArray
) -> Mesh:
    positions = rungs.reshape(-1, 3)
    uvs = np.column_stack([np.tile([1.0, 0.0], len(along)), along.repeat(2)])
    triangles: IntArray = (2 * np.flatnonzero(steps)[:, None] + [0, 2, 1, 1, 2, 3]).reshape(-1, 3)
    # The inner edge of a surveyed hairpin can step backwards, which turns a sliver over.
    triangles = triangles[face_normals(positions, triangles)[:, 1] > 0]
    if len(triangles):
        used: IntArray = np.unique(triangles)
        positions, uvs, triangles = positions[used], uvs[used], used.searchsorted(triangles)
    return Mesh(name, positions, uvs, triangles, texture)


def _node(name: str, marker: dict[str, Any]) -> dict[str, Any]:
    """Its +z axis, glTF's forwards, points along the track."""
    x, y, height = [*marker["at"], 0.0][:3]
    half = math.radians(marker["heading"] + 90) / 2
    rotation = [0, round(math.sin(half), 7), 0, round(math.cos(half), 7)]
    return {"name": name, "translation": [x, height, -y], "rotation": rotation}
