"""The race track: a closed centre line, with a road width on either side."""

from .kind import TrackKind
from .level import Track

__all__ = ["Track", "TrackKind"]
