"""Where a boss stands, and the gate that it keeps where it cannot bar the way alone."""

from __future__ import annotations

from pcg.core.kernel import kernel
from pcg.kinds.dungeon.records import Records, int64

from ..layout.slots import ABSENT
from ..library.marks import FOR_BOSS
from .locks import MAIN, FloorPlan
from .spots import cover, has_marks, is_reserved, take_place


@kernel(allocates=False)
def post_boss(plan: FloorPlan, number: int, bars_the_way: bool) -> int:
    """A room's tile for its boss, or 0: before the door that leads on, unless it has a mark."""
    room, door, tile = plan.rooms[number], _way_on(plan, number), 0
    if bars_the_way and door != ABSENT and not has_marks(room, plan.shapes, FOR_BOSS):
        tile = plan.doors[door].tile + plan.doors[door].inward
    if not tile or is_reserved(room, plan.shapes, plan.stride, tile):
        tile = take_place(room, plan.shapes, plan.stride, int64(FOR_BOSS))
    room.boss_tile = tile
    return int(tile)


@kernel(allocates=False)
def _way_on(plan: FloorPlan, room: int) -> int:
    """The door by which the way to the exit leaves a room, or ABSENT."""
    found = plan.rooms[room].way_on - 1
    for n in range(len(plan.doors)):
        door, beyond = plan.doors[n], plan.rooms[plan.doors[n].to]
        if door.room == room and beyond.route == MAIN and beyond.parent == room:
            found = n
    return int(found)


@kernel(allocates=False)
def gate_bosses(
    plan: FloorPlan, switch: int, color: int, things: Records, count: int
) -> tuple[int, int]:
    """Where the hero could walk round a boss, shut the way on with a gate whose switch lies under
    the boss. `switch` is an archetype, or 0 for none, and the gate's follows it. Each boss takes
    the next `color`. Returns the new count, and how many gates found their one doorway taken.
    """
    if not switch:
        return count, 0
    lost = 0
    for number in range(len(plan.rooms)):
        tile = plan.rooms[number].boss_tile
        way_on = _way_on(plan, number) if tile else ABSENT
        if way_on == ABSENT or count + 2 > len(things):
            continue
        door = plan.doors[way_on]
        breadth = door.height if door.inward % plan.stride else door.width
        if not door.tile or (breadth == 1 and tile == door.tile + door.inward):
            continue
        if is_taken(door.tile, things[:count]):
            door = plan.doors[way_on ^ 1]
        if not is_taken(door.tile, things[:count]):
            lever, gate = things[count], things[count + 1]
            lever.archetype, lever.tile, gate.archetype = switch, tile, switch + 1
            cover(gate, door)
            lever.color = gate.color = color
            color, count = color + 1, count + 2
        else:
            lost += plan.doors[way_on].tile == door.tile
    return count, lost


@kernel(allocates=False)
def is_taken(tile: int, things: Records) -> bool:
    for thing in things:  # noqa: SIM110
        if thing.tile == tile:
            return True
    return False
