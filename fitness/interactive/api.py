"""The package's public names."""

from pcg.recipe.learned import Model

from .breeder import BUDGET, Breeder, Candidate, by_eye, liked, traits
from .director import WIN_RATE, Dial, Director
from .judging import Bred, breed
from .preference import MAX_CHOICES, Preference, Round
from .skill import Skill
from .traces import (
    LEAST_LEVELS,
    MAX_SECONDS,
    PLAY_METRICS,
    Outcome,
    Play,
    forecast,
    implied_merit,
    play_metrics,
)

__all__ = [
    "BUDGET",
    "LEAST_LEVELS",
    "MAX_CHOICES",
    "MAX_SECONDS",
    "PLAY_METRICS",
    "WIN_RATE",
    "Bred",
    "Breeder",
    "Candidate",
    "Dial",
    "Director",
    "Model",
    "Outcome",
    "Play",
    "Preference",
    "Round",
    "Skill",
    "breed",
    "by_eye",
    "forecast",
    "implied_merit",
    "liked",
    "play_metrics",
    "traits",
]
