"""All that a request may say. Nothing here can name a file, a command or code to load."""

from __future__ import annotations

from typing import Annotated, Any

from msgspec import Meta

from pcg.core.validation import Table
from pcg.fitness.interactive import BUDGET, MAX_SECONDS, Outcome
from pcg.recipe.recipe import Recipe

MAX_BODY_BYTES = 2**20
MAX_SIDE = 256
MAX_BUDGET = 1_000_000
MAX_MOVES = 200_000
MAX_EXPORTED = 500
MAX_EXPORT_BYTES = 2**28

Id = Annotated[int, Meta(ge=1, le=2**53)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Budget = Annotated[int, Meta(ge=1, le=MAX_BUDGET)]
Goals = Annotated[dict[Name, Any], Meta(max_length=64)]
Moves = Annotated[str, Meta(max_length=MAX_MOVES, pattern=r"\A[UDLR]*\Z")]
SketchRow = Annotated[str, Meta(max_length=MAX_SIDE, pattern=r"\A[#.?SE]+\Z")]


class Edits(Table, omit_defaults=True):
    """Changes to the recipe that the studio was started with."""

    generator: Name | None = None
    """Another of the kind's generators that are already loaded."""
    size: tuple[Side, Side] | None = None
    require: Goals = {}
    """Changed requirements. None removes one."""
    objectives: Goals | None = None
    sketch: Annotated[list[SketchRow], Meta(min_length=1, max_length=MAX_SIDE)] | None = None

    def __post_init__(self) -> None:
        Recipe(require=self.require, objectives=self.objectives)  # Refuses what no file may hold.


class Breed(Table):
    parent: Id | None = None
    edits: Edits | None = None
    """None keeps the parent's."""
    fresh: bool = False
    steer: bool = True
    budget: Budget = BUDGET


class Chart(Table):
    features: tuple[Name, Name]
    budget: Budget = BUDGET


class Marks(Table):
    picked: bool | None = None
    rating: Annotated[int, Meta(ge=0, le=5)] | None = None
    favourite: bool | None = None


class Draft(Table):
    level: dict[str, Any]


class Start(Table):
    player: Name = "you"
    agent: Name | None = None


class Move(Table):
    moves: Moves = ""
    give_up: bool = False


class Generate(Edits):
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    budget: Budget | None = None
    generation: Id | None = None
    """Take the recipe as it was edited for this generation."""
    player: Name | None = None
    win_rate: Annotated[float, Meta(gt=0, lt=1)] | None = None
    metric: Name | None = None


class Check(Draft, kw_only=True):
    require: Goals = {}


class Report(Table):
    level: Id
    player: Name
    outcome: Outcome
    seconds: Annotated[float, Meta(ge=0, le=MAX_SECONDS)] = 0.0
    moves: Moves = ""
