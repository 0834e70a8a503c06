"""`pcg repair`: a small edit that makes a map of tiles meet its recipe."""

from .output import excerpts, marks, write_repair
from .repair import Repair, repair_with

__all__ = ["Repair", "excerpts", "marks", "repair_with", "write_repair"]
