"""`pcg studio` without its server: the recipe, the database, breeding, games and exports."""

from ...engine.interactive.plays import Play
from . import messages, views
from .export import export_levels, export_recipe
from .jobs import BusyError, Job
from .project import Project
from .store import MissingError, Store, stored_kind
from .studio import Studio

__all__ = [
    "BusyError",
    "Job",
    "MissingError",
    "Play",
    "Project",
    "Store",
    "Studio",
    "export_levels",
    "export_recipe",
    "messages",
    "stored_kind",
    "views",
]
