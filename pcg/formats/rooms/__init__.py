"""Levels in the art of rooms that were drawn in Tiled or LDtk."""
