"""CSV files, of grids and of tracks."""

from .grid import GridCsv
from .track import TrackCsv

__all__ = ["GridCsv", "TrackCsv"]
