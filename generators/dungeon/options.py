"""The options of the generators that build from rooms, and a recipe's figures as whole numbers."""

from __future__ import annotations

import math
from typing import Annotated, Any

import msgspec

from pcg.core.brief import Brief
from pcg.core.validation import Table, about
from pcg.formats.sketch import SketchOptions
from pcg.kinds.grid.kind import MAX_ENTITIES

from .library.shapes import Joins
from .library.sources import BUILT_IN, PLAIN

MAX_ROOMS = 1_000
USUAL_BUDGET = 10, 30

_Budget = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


Sources = Annotated[
    str | tuple[str, ...], about('Folders or files of rooms, and "built-in", "plain" or "caves"')
]


class ContentOptions(Table):
    floor: Annotated[int, about("How deep it lies: more and stronger enemies", ge=1, le=1000)] = 1
    empty_rooms: Annotated[float, about("The chance that a room has no enemy", ge=0, le=1)] = 0.25
    encounters: Annotated[str | None, about("A TOML file of your own enemy templates")] = None


class RoomOptions(ContentOptions):
    templates: Sources = (BUILT_IN, PLAIN)
    corridor_width: Annotated[int, about("The narrowest passage, doors included", ge=1, le=5)] = 1
    joins: Annotated[
        Joins,
        about('By "corridors", wall to wall by their "doors", or as screens on a "grid"'),
    ] = "corridors"
    spawn_budget: Annotated[
        tuple[_Budget, _Budget] | None,
        about(f"Of your spawners, in the start's room and the deepest: {list(USUAL_BUDGET)}"),
    ] = None
    graph: Annotated[
        tuple[str, ...],
        about(
            'The rooms and their links, as chains: ["start - hall -[bombs]- exit", "hall - shop"]',
            max_length=3 * MAX_ROOMS,
        ),
    ] = ()
    contents: Annotated[
        dict[str, str | tuple[str, ...]],
        about('What the rooms of the graph hold, by name or tag: { armoury = ["bombs"] }'),
    ] = {}
    items: Annotated[
        tuple[str, ...],
        about(
            'In place of the coloured keys, in order: ["bombs", "hookshot"]', max_length=MAX_ROOMS
        ),
    ] = ()
    locked: Annotated[
        tuple[str, ...], about('Tags whose rooms get a lock of their own: ["treasure"]')
    ] = ()


# msgspec lets a table have one base only, so the fields of the other are copied.
PinnedRoomOptions: Any = msgspec.defstruct(
    "PinnedRoomOptions",
    [
        (field.name, field.type, getattr(RoomOptions(), field.name))
        for field in msgspec.structs.fields(RoomOptions)
    ],
    bases=(SketchOptions,),
)


def whole_band(brief: Brief, metric: str, most: int = 10**6) -> tuple[int, int]:
    """The least and the most that the recipe allows of a count."""
    band = brief.band(metric)
    low = math.ceil(min(max(band.low, 0), most))
    return low, max(low, math.floor(max(min(band.high, most), 0)))


def most_things(brief: Brief) -> int:
    return min((brief.size[0] - 2) * (brief.size[1] - 2), MAX_ENTITIES)


def wished(brief: Brief, metric: str, usual: float) -> int:
    """The count to aim at: the recipe's target if it has one, and within its requirement."""
    objective = brief.objectives.get(metric)
    if objective and objective.goal == "target":
        usual = min(sum(objective.targets) / 2, most_things(brief))
    low, high = whole_band(brief, metric)
    return min(max(round(usual), low), high)
