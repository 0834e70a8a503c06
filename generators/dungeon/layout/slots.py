"""A slot is a room that a dungeon may have. A layout gives each slot a shape and a place."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.kinds.dungeon.level import LINKING
from pcg.kinds.dungeon.records import Records, record_type

PLACEMENT = record_type("shape left top parent link_gene lock_gene prize_gene", np.int16)
"""A layout has one for each slot. `shape` is ABSENT where the slot is empty. `parent` is a slot to
link to first, or ABSENT. The three genes are priorities for corridors, locks and keys, so that a
mutation changes one choice and leaves the others.
"""
ABSENT = -1
GENE_RANGE = 256

START, EXIT = 0, 1
"""The first two slots."""

SLOT = record_type("pool most_links role_tags")
"""A row of `Slots.table`. `role_tags` has the bits of the tags that the slot adds to its room."""

ROLE_TAGS = ("start", "exit", "boss")
KNOWN_TAGS = (*ROLE_TAGS, "shop", "treasure", LINKING)
BOSS_TAG, SHOP_TAG, TREASURE_TAG, LINKING_TAG = (1 << bit for bit in range(2, 6))
CORRIDOR = "corridor"
"""The tag of the templates that may serve as a link, where rooms are joined wall to wall."""
LINKING_PERCENT = 40
"""How often a link is first tried with such a room."""


class Slots(NamedTuple):
    """What all the layouts of one recipe have in common."""

    table: Records
    pools: FloatArray
    """For each pool, the weight of each shape."""
    links: IntArray
    """Pairs of slots that must be joined."""
    rooms: int
    """The slots from this one on are for linking rooms: one for each link of a graph, or else one
    for each room, between it and its parent.
    """
    linking: int
    """Their pool, or ABSENT if there are none."""
    required: int
    """The slots before this one must be filled."""
    fewest: int
    """A fresh layout has from `fewest` to `most` rooms."""
    most: int
    width: int
    height: int
    gutter: int
    """The rock between two rooms that lets a corridor pass."""
