"""The table that every genotype of rooms comes down to, with a row for each slot."""

from __future__ import annotations

from typing import NamedTuple

from pcg.core.arrays import FloatArray, IntArray

# SHAPE is ABSENT where the slot is empty. PARENT is a slot to link to first, or ABSENT. The last
# three are priorities, so that a mutation changes one choice and leaves the others.
SHAPE, LEFT, TOP, PARENT, LINK_GENE, LOCK_GENE, PRIZE_GENE = range(7)
SLOT_COLUMNS = 7
ABSENT = -1
GENE_RANGE = 256

START, EXIT = 0, 1
"""The first two slots."""

# The columns of `Slots.table`. ROLES has the bits of the tags that the slot adds to its room.
POOL, MOST_LINKS, ROLES = range(3)

ROLE_TAGS = ("start", "exit", "boss")
KNOWN_TAGS = (*ROLE_TAGS, "shop", "treasure")
BOSS_TAG, SHOP_TAG, TREASURE_TAG = (1 << bit for bit in range(2, 5))


class Slots(NamedTuple):
    """What holds for the slots of every layout of one recipe."""

    table: IntArray
    pools: FloatArray
    """For each pool, the weight of each shape."""
    links: IntArray
    """Pairs of slots that must be joined."""
    required: int
    """The slots before this one must be filled."""
    fewest: int
    """A fresh layout has from `fewest` to `most` rooms."""
    most: int
    width: int
    height: int
    corridor: int
