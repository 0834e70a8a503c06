"""`pcg build`: bringing a folder of levels up to date with its recipes."""

from .project import build
from .report import BuildReport, RecipeReport

__all__ = ["BuildReport", "RecipeReport", "build"]
