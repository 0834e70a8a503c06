"""Terrain: an expression tree from a place to its height."""

from .kind import TerrainKind as TerrainKind
