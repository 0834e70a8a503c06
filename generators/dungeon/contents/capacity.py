"""How many things the rooms of a recipe have places for, so that asking for more fails at once."""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import IntArray
from pcg.core.brief import Limit
from pcg.core.errors import ImpossibleError
from pcg.kinds.dungeon.archetypes import ENEMY

from ..layout.requirements import RoomRequirements
from ..layout.slots import BOSS_TAG, EXIT, START
from ..library.marks import FOR_EXIT, FOR_START
from ..library.shapes import Library, Shapes
from ..mission.plan import MissionPlan


def _places(shapes: Shapes, use: int) -> IntArray:
    """For each shape, the number of its marks for a use; or if it has none, of its spots."""
    table = shapes.table
    running = np.r_[0, np.cumsum(shapes.spots["uses"] & use != 0)]
    marks = running[table["first_spot"]] - running[table["first_mark"]]
    return np.asarray(np.where(marks > 0, marks, table["end"] - table["first_spot"]))


def require_start_and_exit(library: Library, requirements: RoomRequirements) -> None:
    slots = requirements.slots
    for slot, name, use in ((START, "start", FOR_START), (EXIT, "exit", FOR_EXIT)):
        allowed = slots.pools[slots.table["pool"][slot]] > 0
        if not _places(library.shapes, use)[allowed].any():
            template = library.templates[library.shapes.table["template"][allowed.argmax()]]
            raise ImpossibleError(
                f"objects cover all of this room's floor, so it has no place for the {name}, and "
                f"no other room can be the {name}'s",
                f"clear a tile, or mark one with an object of the type {name}",
                place=template.place(),
            )


def limit_of(
    role: int, shapes: Shapes, requirements: RoomRequirements, mission: MissionPlan | None
) -> Limit:
    """The most things of a role, if each room is the one of its pool that has the most places."""
    slots, use = requirements.slots, 1 << role
    allowed, pools = slots.pools > 0, slots.table["pool"]
    most = (allowed * _places(shapes, use)).max(axis=1)[pools]
    if role == ENEMY:
        # The start's room gets no enemy, unless the mission puts one there.
        if slots.required > 2 and not (mission and START in mission.places_needed()):
            most[START] = 0
        lairs = (allowed[pools] & requirements.pools.tagged("boss")).any(axis=1)
        most += lairs | (slots.table["role_tags"] & BOSS_TAG != 0)  # A boss may need no place.
    if (shapes.table["uses"] & use).any():
        cause = "a room with marks for them has no other places; add marks, or ask for more rooms"
    else:
        cause = "the rooms have places for no more; ask for more rooms"
    return Limit(cause, high=int(most.sum()))
