"""Enemies, potions and treasure. The fights that cannot be avoided never kill the hero."""

from __future__ import annotations

from pcg.arrays import FloatArray, IntArray
from pcg.compiled import kernel
from pcg.kinds.dungeon.batch import SORT, TAGS, TILE, WAVE
from pcg.kinds.dungeon.cast import ENEMY, INERT, POTION, TREASURE
from pcg.rng import Rng, below, uniform

from .corridors import LINKS
from .library import Shapes
from .locks import FOES, ITEMS, OPTIONAL, ROUTE, free_spot, spots_left
from .population import FULL_THREAT, LEAST, MOST, SEED, THREAT, WAVES, Troupe
from .slots import BOSS_TAG, EXIT, SHOP_TAG, START, TREASURE_TAG

_VISITS = 8
"""How often, on average, each room is offered enemies before the count is given up."""


@kernel(allocates=False)
def draw(totals: FloatArray, rng: Rng) -> int:
    """An index, by running totals of weights."""
    mark, index = uniform(rng) * totals[-1], 0
    while index < len(totals) - 1 and totals[index] <= mark:
        index += 1
    return index


@kernel(allocates=False)
def place_enemies(
    dials: IntArray,
    counts: IntArray,
    troupe: Troupe,
    shapes: Shapes,
    stride: int,
    all_rooms: IntArray,
    room_counts: IntArray,
    all_things: IntArray,
    thing_counts: IntArray,
    flaws: FloatArray,
    rng: Rng,
) -> None:
    """The boss, the required sorts, and then encounters. More threat adds to the same enemies and
    swaps some for stronger ones, so that difficulty rises smoothly with it.

    Negative visits go through the rooms for the boss's. The last ones are `pressed`: they ignore
    the cap and empty rooms, and happen only while a required count is unmet.
    """
    for i in range(len(dials)):
        if flaws[i]:
            continue
        rooms, things, count = all_rooms[i, : room_counts[i]], all_things[i], thing_counts[i]
        threat, end = dials[i, THREAT] / FULL_THREAT, count + counts[i, ENEMY]
        fewest, health, required = count + troupe.fewest, troupe.health - 1, 0
        spare = counts[i, ENEMY]
        for sort in troupe.quota:
            spare -= troupe.roles[sort] == ENEMY
        visits, empty = _VISITS * len(rooms), troupe.empty * min(1.0, 1.5 - threat)
        for visit in range(-len(rooms), visits + 8 * counts[i, ENEMY]):
            while required < len(troupe.quota) and troupe.roles[troupe.quota[required]] != ENEMY:
                required += 1
            owed, pressed = required < len(troupe.quota), visit >= visits
            if count == end or (pressed and count >= fewest and not owed):
                break
            rng[0] = dials[i, SEED] * 2**20 + visit + len(rooms)
            number = -visit - 1 if visit < 0 else below(rng, len(rooms))
            room, encounter = rooms[number], draw(troupe.odds, rng)
            plan, is_lair = troupe.encounters[encounter], room[TAGS] & BOSS_TAG != 0
            size, waves = plan[LEAST] + below(rng, plan[MOST] - plan[LEAST] + 1), plan[WAVES]
            size = min(size, troupe.cap - (0 if pressed else room[FOES] + is_lair))
            sort = draw(troupe.weights[INERT + 1 + encounter], rng)
            rival = draw(troupe.weights[INERT + 1 + encounter], rng)
            if (troupe.costs[rival] > troupe.costs[sort]) == (uniform(rng) < 0.15 + threat):
                sort = rival
            column = FOES
            if visit < 0:
                if not (is_lair and troupe.boss and spare):
                    continue
                sort, size, waves, column = troupe.boss, 1, 1, ITEMS
            elif owed:
                sort, size, waves = troupe.quota[required], 1, 1
            rng[0] = dials[i, SEED] * 2**20 - number  # Each visit finds a room as calm as before.
            calm = number <= EXIT or room[TAGS] & SHOP_TAG or uniform(rng) < empty
            if visit >= 0 and not pressed and (calm or (room[FOES] and visit < visits // 2)):
                continue
            if troupe.roles[sort] != ENEMY or (number == START and len(rooms) > 2):
                continue
            # A guard never moves and stands in nobody's way, so a perfect player walks round it.
            avoidable = room[ROUTE] == OPTIONAL or (troupe.guards[sort] and visit >= 0)
            toll = 0 if avoidable else troupe.costs[sort]
            for member in range(min(size, end - count)):
                if toll > health:
                    break
                things[count, TILE] = free_spot(room, shapes, stride, column)
                if not things[count, TILE]:
                    break
                things[count, SORT] = sort
                things[count, WAVE] = 1 + member * waves // size if waves > 1 else 0
                health -= toll
                count += 1
                required += owed and visit >= 0
                spare -= visit < 0
        thing_counts[i] = count


@kernel(allocates=False)
def place_items(
    dials: IntArray,
    counts: IntArray,
    troupe: Troupe,
    shapes: Shapes,
    stride: int,
    all_rooms: IntArray,
    room_counts: IntArray,
    all_things: IntArray,
    thing_counts: IntArray,
    flaws: FloatArray,
    rng: Rng,
) -> None:
    """Treasure rewards dead ends and detours, and potions lie in shops and along the route."""
    for i in range(len(dials)):
        if flaws[i]:
            continue
        rooms, things = all_rooms[i, : room_counts[i]], all_things[i]
        for role in range(POTION, INERT + 1):
            rng[0], required = dials[i, SEED] * 8 + role, 0
            for _ in range(counts[i, role]):
                while required < len(troupe.quota) and troupe.roles[troupe.quota[required]] != role:
                    required += 1
                sort = draw(troupe.weights[role], rng)
                if required < len(troupe.quota):
                    sort = troupe.quota[required]
                    required += 1
                best, most = 0, -1e18
                for number in range(len(rooms)):
                    room = rooms[number]
                    worth = uniform(rng) - 0.7 * room[ITEMS] - 5 * (number <= EXIT)
                    if role == TREASURE:
                        worth += 0.6 * (room[LINKS] == 1) + 0.5 * (room[ROUTE] == OPTIONAL)
                        worth += 1.6 * (room[TAGS] & TREASURE_TAG != 0)
                    elif role == POTION:
                        worth += 0.3 * (room[ROUTE] != OPTIONAL) + 1.8 * (
                            room[TAGS] & SHOP_TAG != 0
                        )
                    if worth > most and spots_left(room, shapes.table):
                        best, most = number, worth
                thing = things[thing_counts[i]]
                thing[SORT], thing[TILE] = sort, free_spot(rooms[best], shapes, stride, ITEMS)
                thing_counts[i] += thing[TILE] > 0
