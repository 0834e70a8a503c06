"""Fitness that comes from people: their picks, their play and their skill.

>>> from pcg.fitness.interactive import breed
>>> bred = breed("maze", lambda mazes: [maze.metrics["turns"] for maze in mazes], seed=1, rounds=3)
>>> bred.preference.likings()[0].words
'more turns'
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:
    # Every run imports this package in its search for metrics, so its modules load on first use.
    def __getattr__(name: str) -> object:
        return getattr(importlib.import_module(".api", __name__), name)
