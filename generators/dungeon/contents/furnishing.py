"""What dug rooms hold: locks, enemies, potions and treasure.

The fights that cannot be avoided never kill the hero.
"""

from __future__ import annotations

import numpy as np

from pcg.core.arrays import FloatArray, IntArray
from pcg.core.kernel import kernel
from pcg.kinds.dungeon.archetypes import ENEMY, INERT, POTION, TREASURE
from pcg.kinds.dungeon.records import Records
from pcg.rng import Rng, below, uniform

from ..layout.drafts import Drafts, root_at_start
from ..layout.placing import draw
from ..layout.slots import ABSENT, BOSS_TAG, EXIT, SHOP_TAG, START, TREASURE_TAG
from ..library.marks import FOR_ENEMY
from ..library.shapes import Shapes
from ..mission.mechanisms import add_mechanisms, unlocked_rooms
from ..mission.placing import Placing, place_mission
from .boss import gate_bosses, post_boss
from .locks import OPTIONAL, FloorPlan, lock_up
from .spawning import FULL_THREAT, Contents, SpawnTable
from .spots import has_marks, has_place, take_place

_VISITS = 8
"""How often, on average, each room is offered enemies before the count is given up."""
_MARKED = 10
"""What a free mark adds to a room's worth as the place for an item: more than all else can."""


@kernel
def furnish(
    drafts: Drafts,
    shapes: Shapes,
    spawns: SpawnTable,
    placing: Placing | None,
    wanted: IntArray,
    contents: Contents,
) -> None:
    """`wanted` has, for each dungeon, how many things of each role it is to get. Without a
    `placing`, none of the code for missions is compiled.
    """
    stride, rng = drafts.grids.shape[2], np.zeros(1, np.uint64)
    for i in range(len(wanted)):
        if drafts.flaws[i]:
            continue
        rooms = drafts.rooms.rows[i, : drafts.rooms.counts[i]]
        doors = drafts.doors.rows[i, : drafts.doors.counts[i]]
        things, count = contents.things.rows[i], contents.things.counts[i]
        root_at_start(rooms, doors)
        plan = FloorPlan(drafts.layouts[i], drafts.dials[i], rooms, doors, shapes, stride)
        if placing is not None:
            for room in rooms:
                room.wants_lock = room.tags & placing.mechanisms.locked_tags != 0
        count, drafts.flaws[i] = lock_up(plan, things, count, contents.stops[i])
        harm = 0
        if placing is not None:
            lost, harm = place_mission(plan, drafts.grids[i], placing, spawns, things)
            lost += unlocked_rooms(plan, things[:count])
            count = add_mechanisms(plan, drafts.grids[i], placing.mechanisms, things, count)
            drafts.flaws[i] += lost
        for role in range(ENEMY, INERT + 1):
            quota = spawns.quota[spawns.quota_from[role] : spawns.quota_from[role + 1]]
            places = things[count : count + wanted[i, role]]
            if role == ENEMY:
                count += _enemies(plan, spawns, spawns.health - harm, quota, places, rng)
            else:
                rng[0] = plan.dials.seed * 8 + role
                count += _items(plan, role, spawns.weights[role], quota, places, rng)
        if placing is not None:
            count, lost = gate_bosses(plan, spawns.boss_switch, spawns.boss_color, things, count)
            drafts.flaws[i] += lost
        contents.things.counts[i] = count


@kernel(allocates=False)
def _enemies(
    plan: FloorPlan, spawns: SpawnTable, health: int, quota: IntArray, things: Records, rng: Rng
) -> int:
    """The boss, the `quota`, and then encounters. More threat adds to the same enemies and swaps
    some for stronger ones, so that difficulty rises smoothly with it. Returns how many it placed.

    It visits random rooms. If a required count is still unmet after the usual visits, `forced`
    ones follow, which ignore the cap and the rooms that were to stay empty.
    """
    _, dials, rooms, _, shapes, stride = plan
    threat, seed = dials.threat / FULL_THREAT, dials.seed * 2**20
    count, required, health = 0, 0, health - 1
    for number in range(EXIT, len(rooms) if spawns.boss else 0):
        room = rooms[number]
        damage = 0 if room.route == OPTIONAL else spawns.costs[spawns.boss]
        owed = required < len(quota) and quota[required] == spawns.boss
        is_spare = not spawns.boss_is_capped and count - required < len(things) - len(quota)
        is_empty_lair = room.tags & BOSS_TAG != 0 and not room.boss_tile
        if is_empty_lair and (owed or is_spare) and damage <= health:
            tile = post_boss(plan, number, spawns.fights)
            if tile:
                things[count].archetype, things[count].tile = spawns.boss, tile
                count, health, required = count + 1, health - damage, required + owed
    visits, empty = _VISITS * len(rooms), spawns.empty_rooms * min(1.0, 1.5 - threat)
    for visit in range(visits + 8 * len(things)):
        owed, forced = required < len(quota), visit >= visits
        if count == len(things) or (forced and count >= spawns.fewest_enemies and not owed):
            break
        rng[0] = seed + visit + len(rooms)
        number = below(rng, len(rooms))
        room, encounter = rooms[number], draw(spawns.odds, rng)
        group, is_lair = spawns.encounters[encounter], room.tags & BOSS_TAG != 0
        size, waves = group.least + below(rng, group.most - group.least + 1), group.waves
        size = min(size, spawns.cap - (0 if forced else room.enemies + is_lair))
        weights = spawns.weights[INERT + 1 + encounter]
        archetype, rival = draw(weights, rng), draw(weights, rng)
        if (spawns.costs[rival] > spawns.costs[archetype]) == (uniform(rng) < 0.15 + threat):
            archetype = rival
        if owed:
            archetype, size, waves = quota[required], 1, 1
        rng[0] = seed - number  # So that a room is calm on every visit, or on none.
        calm = number <= EXIT or room.tags & SHOP_TAG or uniform(rng) < empty
        if not forced and (calm or (room.enemies and visit < visits // 2)):
            continue
        if spawns.roles[archetype] != ENEMY or (number == START and len(rooms) > 2):
            continue
        # A guard never moves and stands in nobody's way, so a perfect player walks round it.
        avoidable = room.route == OPTIONAL or spawns.guards[archetype]
        damage = 0 if avoidable else spawns.costs[archetype]
        for member in range(min(size, len(things) - count)):
            tile = take_place(room, shapes, stride, FOR_ENEMY) if damage <= health else 0
            if not tile:
                break
            things[count].archetype, things[count].tile = archetype, tile
            things[count].wave = 1 + member * waves // size if waves > 1 else 0
            health -= damage
            count += 1
            required += owed
    return count


@kernel(allocates=False)
def _items(
    plan: FloorPlan, role: int, weights: FloatArray, quota: IntArray, things: Records, rng: Rng
) -> int:
    """Treasure rewards dead ends and detours, and potions lie in shops and along the route.
    Marks for them are filled first. Returns how many it placed.
    """
    rooms, shapes, stride, use = plan.rooms, plan.shapes, plan.stride, 1 << role
    for count in range(len(things)):
        archetype = draw(weights, rng)
        best, most = ABSENT, -1e18
        for number in range(len(rooms)):
            room = rooms[number]
            tags, optional = room.tags, room.route == OPTIONAL
            worth = uniform(rng) - 0.7 * room.items - 5 * (number <= EXIT)
            if role == TREASURE:
                worth += 0.6 * (room.links == 1) + 0.5 * optional
                worth += 1.6 * (tags & TREASURE_TAG != 0)
            elif role == POTION:
                worth += 0.3 * (not optional) + 1.8 * (tags & SHOP_TAG != 0)
            if has_marks(room, shapes, use):
                worth += _MARKED + 0.7 * room.items
            if worth > most and has_place(room, shapes, use):
                best, most = number, worth
        if best == ABSENT:
            return count
        things[count].archetype = quota[count] if count < len(quota) else archetype
        things[count].tile = take_place(rooms[best], shapes, stride, use)
    return len(things)
