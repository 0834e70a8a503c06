"""The dungeon: a grid with keys, locks, fights and rooms."""

from .kind import Dungeon

__all__ = ["Dungeon"]
