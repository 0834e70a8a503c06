"""The rule of each lock, gate, switch, one-way door and key, on plain numbers.

A move on the map (`rules.py`) and a move on a mission's graph (`mission.py`) both go through
`admits` and `held_after`. `held` is what the hero has of the thing's colour: the number of keys,
or 1 while its switches have flipped their gates. `is_used` says that this very thing has been
opened or taken before.
"""

from __future__ import annotations

from ...core.kernel import kernel
from .archetypes import GATE, KEY, LOCK, ONE_WAY, SWITCH

SMALL = 0
"""The colour of small keys and their locks."""


@kernel(allocates=False)
def admits(role: int, setting: int, held: int, is_used: bool, direction: int) -> bool:
    """`setting` is a one-way door's direction, or 1 for a gate that is open at first."""
    if role == LOCK:
        return is_used or held > 0
    if role == GATE:
        return setting != held
    return role != ONE_WAY or direction == setting


@kernel(allocates=False)
def held_after(role: int, color: int, held: int, is_used: bool) -> int:
    """What the hero holds after a move onto a thing that admits it."""
    if role == SWITCH:
        return held ^ 1
    if role == KEY and not is_used:
        return held + 1
    return held - 1 if role == LOCK and color == SMALL and not is_used else held


def keys_spent(color: int) -> int:
    """How many keys it uses up to open a lock, for planners that are not compiled."""
    return int(1 - held_after.__wrapped__(LOCK, color, 1, False))  # type: ignore[attr-defined]
