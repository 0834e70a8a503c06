"""Binary glTF models, of terrains and of tracks."""

from .terrain import TerrainGlb
from .track import TrackGlb

__all__ = ["TerrainGlb", "TrackGlb"]
