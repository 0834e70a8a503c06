"""A terrain as a 3D model."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import numpy as np

from ...core.validation import about
from ..heightmap import Heightmap, HeightmapOptions
from .mesh import Collision, Mesh, glb

if TYPE_CHECKING:
    from ...core.arrays import ByteArray, FloatArray
    from ...kinds.terrain.level import TerrainLevel

_LEAST_TEXTURE = 512


class MeshOptions(HeightmapOptions):
    resolution: Annotated[
        int, about("Vertices along the longer side; 0 is the recipe's size", ge=0, le=2049)
    ] = 0
    collision: Collision = True


class TerrainGlb(Heightmap):
    """A textured glTF model of the ground, with the sea as a mesh of its own."""

    name = "glb"
    suffix = ".glb"
    Options = MeshOptions

    def write(self, level: TerrainLevel, stem: str) -> bytes:
        from ...kinds.terrain.picture import SEA, ground_colours

        metres, sea = self.sampled(level).metres(), level.landscape.sea
        texels = max(_LEAST_TEXTURE, *metres.shape)
        texture = ground_colours(level, level.metres(texels), level.spacing(texels)).astype(
            np.uint8
        )
        meshes = [_sheet("ground", level, metres, texture)._replace(solid=self.options.collision)]
        if metres.min() < sea:
            water = np.full((1, 1, 3), SEA, np.uint8)
            meshes.append(_sheet("sea", level, np.full((2, 2), sea), water))
        return glb(meshes)


def _sheet(name: str, level: TerrainLevel, metres: FloatArray, texture: ByteArray) -> Mesh:
    """Heights as a mesh over the whole map: its middle at the origin, x east and z south."""
    rows, columns = metres.shape
    u, v = np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows))
    across, down = ((side - 1) * level.spacing() for side in (level.width, level.height))
    positions = np.stack([(u - 0.5) * across, metres, (v - 0.5) * down], axis=-1).reshape(-1, 3)
    # The corners get the middles of the corner texels.
    texels = np.array(texture.shape[1::-1])
    uvs = (np.stack([u, v], axis=-1).reshape(-1, 2) * (texels - 1) + 0.5) / texels
    corners = np.arange(metres.size, dtype=np.uint32).reshape(metres.shape)[:-1, :-1].reshape(-1, 1)
    triangles = (corners + np.array([0, columns, 1, 1, columns, columns + 1], np.uint32)).reshape(
        -1, 3
    )
    return Mesh(name, positions, uvs, triangles, texture)
