"""What dug rooms hold: locks, enemies, potions and treasure.

The fights that cannot be avoided never kill the hero.
"""

from __future__ import annotations

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.archetypes import ENEMY, INERT, POTION, TREASURE
from pcg.kinds.dungeon.batch import DOOR_TILE, FROM, SORT, TAGS, TILE, TO, WAVE
from pcg.rng import Rng, below, uniform

from ..layout.corridors import ABOVE, INWARD, LINKS, hang
from ..layout.slots import ABSENT, BOSS_TAG, EXIT, SHOP_TAG, START, TREASURE_TAG
from ..library.shapes import Shapes
from .locks import FOES, ITEMS, MAIN, OPTIONAL, ROUTE, free_spot, lock_up, spots_left
from .spawning import FULL_THREAT, LEAST, MOST, SEED, THREAT, WAVES, Troupe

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
def furnish(
    layouts: IntArray,
    all_dials: IntArray,
    wanted: IntArray,
    troupe: Troupe,
    shapes: Shapes,
    corridor: int,
    stride: int,
    all_rooms: IntArray,
    room_counts: IntArray,
    all_doors: IntArray,
    door_counts: IntArray,
    all_things: IntArray,
    thing_counts: IntArray,
    stops: IntArray,
    flaws: FloatArray,
    rng: Rng,
) -> None:
    """`wanted` has, for each dungeon, how many things of each role it is to get."""
    for i in range(len(layouts)):
        if flaws[i]:
            continue
        rooms, doors = all_rooms[i, : room_counts[i]], all_doors[i, : door_counts[i]]
        dials, things, count = all_dials[i], all_things[i], thing_counts[i]
        hang(rooms, doors)
        count, flaws[i] = lock_up(
            layouts[i], dials, shapes, corridor, stride, rooms, doors, things, count, stops[i]
        )
        for role in range(ENEMY, INERT + 1):
            quota = troupe.quota[troupe.quota_from[role] : troupe.quota_from[role + 1]]
            places = things[count : count + wanted[i, role]]
            if role == ENEMY:
                count += _enemies(dials, troupe, quota, shapes, stride, rooms, doors, places, rng)
            else:
                rng[0] = dials[SEED] * 8 + role
                count += _items(
                    role, troupe.weights[role], quota, shapes, stride, rooms, places, rng
                )
        thing_counts[i] = count


@kernel(allocates=False)
def _enemies(
    dials: IntArray,
    troupe: Troupe,
    quota: IntArray,
    shapes: Shapes,
    stride: int,
    rooms: IntArray,
    doors: IntArray,
    things: IntArray,
    rng: Rng,
) -> int:
    """The boss, the `quota`, and then encounters. More threat adds to the same enemies and swaps
    some for stronger ones, so that difficulty rises smoothly with it. Returns how many it placed.

    The last visits to rooms are `pressed`: they ignore the cap and empty rooms, and happen only
    while a required count is unmet.
    """
    threat, seed = dials[THREAT] / FULL_THREAT, dials[SEED] * 2**20
    count, required, health = 0, 0, troupe.health - 1
    for number in range(EXIT, len(rooms) if troupe.boss else 0):
        room = rooms[number]
        toll = 0 if room[ROUTE] == OPTIONAL else troupe.costs[troupe.boss]
        if room[TAGS] & BOSS_TAG and count < len(things) - len(quota) and toll <= health:
            tile = _way_on(rooms, doors, number) or free_spot(room, shapes, stride, ITEMS)
            if tile:
                things[count, SORT], things[count, TILE] = troupe.boss, tile
                count, health = count + 1, health - toll
    visits, empty = _VISITS * len(rooms), troupe.empty * min(1.0, 1.5 - threat)
    for visit in range(visits + 8 * len(things)):
        owed, pressed = required < len(quota), visit >= visits
        if count == len(things) or (pressed and count >= troupe.fewest and not owed):
            break
        rng[0] = seed + visit + len(rooms)
        number = below(rng, len(rooms))
        room, encounter = rooms[number], draw(troupe.odds, rng)
        plan, is_lair = troupe.encounters[encounter], room[TAGS] & BOSS_TAG != 0
        size, waves = plan[LEAST] + below(rng, plan[MOST] - plan[LEAST] + 1), plan[WAVES]
        size = min(size, troupe.cap - (0 if pressed else room[FOES] + is_lair))
        weights = troupe.weights[INERT + 1 + encounter]
        sort, rival = draw(weights, rng), draw(weights, rng)
        if (troupe.costs[rival] > troupe.costs[sort]) == (uniform(rng) < 0.15 + threat):
            sort = rival
        if owed:
            sort, size, waves = quota[required], 1, 1
        rng[0] = seed - number  # Each visit finds a room as calm as before.
        calm = number <= EXIT or room[TAGS] & SHOP_TAG or uniform(rng) < empty
        if not pressed and (calm or (room[FOES] and visit < visits // 2)):
            continue
        if troupe.roles[sort] != ENEMY or (number == START and len(rooms) > 2):
            continue
        # A guard never moves and stands in nobody's way, so a perfect player walks round it.
        avoidable = room[ROUTE] == OPTIONAL or troupe.guards[sort]
        toll = 0 if avoidable else troupe.costs[sort]
        for member in range(min(size, len(things) - count)):
            tile = free_spot(room, shapes, stride, FOES) if toll <= health else 0
            if not tile:
                break
            things[count, SORT], things[count, TILE] = sort, tile
            things[count, WAVE] = 1 + member * waves // size if waves > 1 else 0
            health -= toll
            count += 1
            required += owed
    return count


@kernel(allocates=False)
def _way_on(rooms: IntArray, doors: IntArray, room: int) -> int:
    """The tile before the door by which the way to the exit leaves a room; or 0."""
    tile = 0
    for n in range(len(doors)):
        door, beyond = doors[n], rooms[doors[n, TO]]
        if door[FROM] == room and beyond[ROUTE] == MAIN and beyond[ABOVE] == room:
            tile = door[DOOR_TILE] + door[INWARD]
    return tile


@kernel(allocates=False)
def _items(
    role: int,
    weights: FloatArray,
    quota: IntArray,
    shapes: Shapes,
    stride: int,
    rooms: IntArray,
    things: IntArray,
    rng: Rng,
) -> int:
    """Treasure rewards dead ends and detours, and potions lie in shops and along the route.
    Returns how many it placed.
    """
    for count in range(len(things)):
        sort = draw(weights, rng)
        best, most = ABSENT, -1e18
        for number in range(len(rooms)):
            room = rooms[number]
            tags, optional = room[TAGS], room[ROUTE] == OPTIONAL
            worth = uniform(rng) - 0.7 * room[ITEMS] - 5 * (number <= EXIT)
            if role == TREASURE:
                worth += 0.6 * (room[LINKS] == 1) + 0.5 * optional
                worth += 1.6 * (tags & TREASURE_TAG != 0)
            elif role == POTION:
                worth += 0.3 * (not optional) + 1.8 * (tags & SHOP_TAG != 0)
            if worth > most and spots_left(room, shapes.table):
                best, most = number, worth
        if best == ABSENT:
            return count
        things[count, SORT] = quota[count] if count < len(quota) else sort
        things[count, TILE] = free_spot(rooms[best], shapes, stride, ITEMS)
    return len(things)
