"""What a client may send to the studio. Nothing here can name a file, a command or code to load."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from ...core.errors import InputError, located, unknown
from ...core.validation import Table, convert
from ...engine.interactive.breeder import BUDGET
from ...engine.interactive.plays import MAX_MOVES, MAX_SECONDS, Outcome
from ...formats.json import parse_json
from ...recipe.recipe import Recipe

MAX_SIDE = 256
MAX_BUDGET = 1_000_000

T = TypeVar("T")
Moves = Annotated[str, Meta(max_length=MAX_MOVES, pattern=r"\A[UDLR]*\Z")]
Id = Annotated[int, Meta(ge=1, le=2**53)]
ExportedIds = Annotated[list[Id], Meta(max_length=500)]
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Budget = Annotated[int, Meta(ge=1, le=MAX_BUDGET)]
Goals = Annotated[dict[Name, Any], Meta(max_length=64)]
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
        Recipe(require=self.require, objectives=self.objectives)  # Raises if these are not valid.

    def updated(self, later: Edits) -> Edits:
        changes = {key: getattr(later, key) for key in Edits.__struct_fields__}
        changes["require"] = self.require | later.require
        return msgspec.structs.replace(self, **{k: v for k, v in changes.items() if v is not None})


class LevelRequest(Edits):
    """A game's request for one level. With a `player`, it is steered by that player's skill."""

    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    budget: Budget | None = None
    generation: Id | None = None
    """Start from the recipe as it was edited for this generation."""
    player: Name | None = None
    win_rate: Annotated[float, Meta(gt=0, lt=1)] | None = None
    metric: Name | None = None


class Breed(Table):
    parent: Id | None = None
    edits: Edits | None = None
    """None keeps the parent's."""
    fresh: bool = False
    steer: bool = True
    budget: Budget = BUDGET


class Map(Table):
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


class Check(Draft, kw_only=True):
    require: Goals = {}


class PlayReport(Table):
    level: Id
    player: Name
    outcome: Outcome
    seconds: Annotated[float, Meta(ge=0, le=MAX_SECONDS)] = 0.0
    moves: Moves = ""


class Inputs:
    """Reads the `texts` in a request's address, and its JSON `content`, into declared types."""

    def __init__(self, texts: Mapping[str, str], content: bytes) -> None:
        self.texts, self._content = texts, content

    def value(self, name: str, declared: Any, default: str = "") -> Any:
        """A word or a whole number, or a list of those with commas between."""
        text = self.texts.get(name) or default
        if not text:
            raise InputError(f"missing key '{name}' in the query")
        words = map(str.strip, text.split(","))
        items = [int(word) if word.isdecimal() and len(word) < 20 else word for word in words]
        is_list = isinstance(msgspec.inspect.type_info(declared), msgspec.inspect.ListType)
        return convert(items if is_list or len(items) > 1 else items[0], declared, name)

    def allow_only(self, *names: str) -> None:
        if others := [name for name in self.texts if name not in names]:
            raise unknown("key", others[0], names)

    def body(self, declared: type[T]) -> T:
        with located("the request"):
            try:
                data = parse_json(self._content.decode("utf-8-sig") or "{}")
            except UnicodeDecodeError:
                raise InputError("it is not UTF-8 text") from None
        return convert(data, declared)
