"""Fitness that comes from people: their picks, their play and their skill.

>>> from pcg.fitness.interactive import breed
>>> bred = breed("maze", lambda mazes: [maze.metrics["turns"] for maze in mazes], seed=1, rounds=3)
>>> bred.preference.likings()[0].words
'more turns'
"""

from pcg.engine.interactive.plays import Play, forecast, play_metrics
from pcg.engine.interactive.preference import Preference, Round
from pcg.engine.interactive.skill import Skill
from pcg.recipe.learned import Model

from .director import Director
from .judging import breed

__all__ = [
    "Director",
    "Model",
    "Play",
    "Preference",
    "Round",
    "Skill",
    "breed",
    "forecast",
    "play_metrics",
]
