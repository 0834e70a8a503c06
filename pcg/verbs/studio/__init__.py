"""`pcg studio` without its server: the recipe, the database, breeding, games and exports."""

from ...engine.interactive.breeder import BUDGET
from ...engine.interactive.plays import PLAY_METRICS, Play
from . import messages
from .export import export_levels, export_recipe
from .games import is_playable
from .jobs import BusyError, Job
from .messages import MAX_BUDGET, MAX_SIDE
from .project import Project
from .store import Entry, MissingError, Store, stored_kind
from .studio import Studio

__all__ = [
    "BUDGET",
    "MAX_BUDGET",
    "MAX_SIDE",
    "PLAY_METRICS",
    "BusyError",
    "Entry",
    "Job",
    "MissingError",
    "Play",
    "Project",
    "Store",
    "Studio",
    "export_levels",
    "export_recipe",
    "is_playable",
    "messages",
    "stored_kind",
]
