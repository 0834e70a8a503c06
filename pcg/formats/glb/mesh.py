"""Textured meshes as a binary glTF 2.0 file. It knows nothing of levels."""

from __future__ import annotations

import json
import struct
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from ...core.arrays import Array, ByteArray, FloatArray, IntArray
from ...core.validation import about

_FLOAT, _UNSIGNED = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_LINEAR, _LINEAR_MIPMAP = 9729, 9987
_REPEAT, _CLAMP = 10497, 33071
_TRIANGLES_AT_ONCE = 2**14

Collision = Annotated[bool, about("End the ground's or the road's node name in -col, for Godot")]


class Mesh(NamedTuple):
    """In glTF's frame: metres, with y up. A triangle's front is where it runs counterclockwise."""

    name: str
    positions: FloatArray
    uvs: FloatArray
    triangles: IntArray
    texture: ByteArray
    """[v, u, RGB]. It repeats along v."""
    solid: bool = False
    """Whether its node's name ends in -col, for which Godot's importer adds a collision shape."""


def face_normals(positions: FloatArray, triangles: IntArray) -> FloatArray:
    """Each is as long as twice its triangle's area."""
    a, b, c = positions[triangles.T]
    return np.asarray(np.cross(b - a, c - a))


def glb(meshes: Sequence[Mesh], empties: Sequence[Mapping[str, Any]] = ()) -> bytes:
    """A scene with a node for each mesh. `empties` are further glTF nodes, such as spawn points."""
    file = _File()
    nodes = [file.add_mesh(mesh) for mesh in meshes if len(mesh.triangles)] + list(empties)
    sampler = {"magFilter": _LINEAR, "minFilter": _LINEAR_MIPMAP, "wrapS": _CLAMP, "wrapT": _REPEAT}
    document = {
        "asset": {"version": "2.0", "generator": "pcg"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "samplers": [sampler],
        "buffers": [{"byteLength": len(file.binary)}],
        **file.lists,
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<I4s", len(text), b"JSON") + text
    head += struct.pack("<I4s", len(file.binary), b"BIN")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(head) + len(file.binary)) + head + file.binary


class _File:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self.binary = bytearray()

    def add_mesh(self, mesh: Mesh) -> dict[str, Any]:
        """Returns its node."""
        from PIL import Image

        from ..png import encoded

        # Map coordinates can be millions of metres, which 32 bits do not hold to the centimetre.
        origin = mesh.positions[0].round(-5) + 0.0
        attributes = {
            "POSITION": self._accessor(mesh.positions - origin),
            "NORMAL": self._accessor(_vertex_normals(mesh)),
            "TEXCOORD_0": self._accessor(mesh.uvs),
        }
        picture = self._view(encoded(Image.fromarray(mesh.texture)))
        image = self._add("images", bufferView=picture, mimeType="image/png")
        texture = {"index": self._add("textures", source=image, sampler=0)}
        surface = {"baseColorTexture": texture, "metallicFactor": 0, "roughnessFactor": 0.9}
        view = self._view(mesh.triangles.astype("<u4", copy=False).tobytes(), target=_INDICES)
        indices = {"componentType": _UNSIGNED, "count": mesh.triangles.size, "type": "SCALAR"}
        primitive = {
            "attributes": attributes,
            "indices": self._add("accessors", bufferView=view, **indices),
            "material": self._add("materials", name=mesh.name, pbrMetallicRoughness=surface),
        }
        index = self._add("meshes", name=mesh.name, primitives=[primitive])
        name = f"{mesh.name}-col" if mesh.solid else mesh.name
        return {"name": name, "mesh": index, "translation": origin.tolist()}

    def _accessor(self, vectors: Array) -> int:
        vectors = vectors.astype("<f4")
        return self._add(
            "accessors",
            bufferView=self._view(vectors.tobytes(), target=_VERTICES),
            componentType=_FLOAT,
            count=len(vectors),
            type=f"VEC{vectors.shape[1]}",
            min=vectors.min(axis=0).tolist(),
            max=vectors.max(axis=0).tolist(),
        )

    def _view(self, data: bytes, **fields: int) -> int:
        offset = len(self.binary)
        self.binary += data
        self.binary += bytes(-len(data) % 4)
        return self._add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **fields)

    def _add(self, section: str, /, **entry: Any) -> int:
        self.lists.setdefault(section, []).append(entry)
        return len(self.lists[section]) - 1


def _vertex_normals(mesh: Mesh) -> FloatArray:
    normals = np.full(mesh.positions.shape, [0, 1e-9, 0])
    for first in range(0, len(mesh.triangles), _TRIANGLES_AT_ONCE):
        some = mesh.triangles[first : first + _TRIANGLES_AT_ONCE]
        np.add.at(normals, some, face_normals(mesh.positions, some)[:, None])
    normals /= np.sqrt((normals**2).sum(axis=1, keepdims=True))
    return normals
