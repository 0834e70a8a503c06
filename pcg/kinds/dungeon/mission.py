"""A mission as a directed graph, and the search that decides it. Enemies play no part.

A node is any place within which the hero moves freely: a room of a plan, or a region of a map. A
state is a node with the keys taken, the small locks opened and the switches flipped. The hero can
be stranded if a state can be reached from which the exit cannot.
"""

from __future__ import annotations

import heapq
from typing import NamedTuple

import numpy as np

from ...core.arrays import BoolArray, IntArray
from ...core.kernel import kernel
from .archetypes import GATE, KEY, LOCK, SECRET, SWITCH
from .board import NOTHING
from .fixtures import SMALL, admits, held_after
from .records import Records, record_type

LINK = record_type("source target thing keys direction moves")
"""A way from one node to another. It passes `thing` by a move in `direction`, and then takes
`keys`, the first of a chain. Either may be NOTHING.
"""
MISSION_THING = record_type("role color setting next")
"""`setting` is as `fixtures.admits` reads it. `next` continues a chain of keys."""

SOUND, UNSOLVABLE, STRANDS, NEEDS_SECRET, UNDECIDED = range(5)
MAX_STATES = 500_000
_EDGES_PER_STATE, _TRIES_PER_STATE = 10, 200

# A state is a row: its node, the small keys in hand, and then words of bits.
_NODE, _SMALL_KEYS, _BITS = 0, 1, 2
_WORD = 62


class Mission(NamedTuple):
    links: Records
    things: Records
    nodes: int
    start: int
    exit: int
    """Play ends here. With NOTHING, it goes on wherever it can."""


class Explored(NamedTuple):
    """States by number, from 0 for the start, and the edges between them."""

    is_complete: bool
    """False if the search stopped at its limit."""
    won: int
    """The state at the exit that takes the fewest moves, or NOTHING."""
    nodes: IntArray
    costs: IntArray
    parents: IntArray
    last_links: IntArray
    edge_sources: IntArray
    edge_targets: IntArray
    edge_links: IntArray


class Decision(NamedTuple):
    outcome: int
    order: IntArray
    """Links, in the order of play. For SOUND they win. For STRANDS the last is the mistake. For
    NEEDS_SECRET they pass no secret, and end where every way to the exit does."""
    secret: int
    """For NEEDS_SECRET, a secret on such a way."""
    explored: Explored


@kernel
def decide(mission: Mission, limit: int) -> Decision:
    """Whether the exit can be reached from every state that play can reach; and, by a hero who
    finds no secret, from every state that such a hero can reach. `limit` counts states.
    """
    found = explore(mission, False, limit)
    if not found.is_complete or found.won == NOTHING:
        outcome = UNSOLVABLE if found.is_complete else UNDECIDED
        return Decision(outcome, np.empty(0, np.int64), NOTHING, found)
    sources, targets, links = found.edge_sources, found.edge_targets, found.edge_links
    wins, first = np.zeros(len(found.nodes), np.bool_), np.zeros(len(found.nodes), np.bool_)
    every, in_sight = np.ones(len(links), np.bool_), np.ones(len(links), np.bool_)
    first[0] = True
    for state in range(len(wins)):
        wins[state] = found.nodes[state] == mission.exit
    for edge in range(len(links)):
        thing = mission.links[links[edge]].thing
        in_sight[edge] = thing == NOTHING or mission.things[thing].role != SECRET
    onward = _spread(targets, sources, every, wins)[1]
    for usable, outcome in ((every, STRANDS), (in_sight, NEEDS_SECRET)):
        reached, came_by = _spread(sources, targets, usable, first)
        way_out = _spread(targets, sources, usable, wins)[1]
        for state in reached:
            if way_out[state] != NOTHING or wins[state]:
                continue
            order, secret, at = [], NOTHING, state
            while at:
                order.append(links[came_by[at]])
                at = sources[came_by[at]]
            while secret == NOTHING and onward[state] != NOTHING:
                edge = onward[state]
                secret = NOTHING if in_sight[edge] else mission.links[links[edge]].thing
                state = targets[edge]
            return Decision(outcome, np.array(order[::-1], np.int64), secret, found)
    return Decision(SOUND, links_to(found, found.won), NOTHING, found)


@kernel
def links_to(found: Explored, state: int) -> IntArray:
    """The links of the cheapest way to a state."""
    backwards = []
    while state:
        backwards.append(found.last_links[state])
        state = found.parents[state]
    return np.array(backwards[::-1], np.int64)


@kernel
def _spread(
    sources: IntArray, targets: IntArray, usable: BoolArray, seeds: BoolArray
) -> tuple[list[int], IntArray]:
    """The states that edges lead to from the seeds, nearest first, and the edge into each."""
    first, following = np.full(len(seeds), NOTHING), np.full(len(sources), NOTHING)
    for edge in range(len(sources) - 1, -1, -1):
        if usable[edge]:
            following[edge], first[sources[edge]] = first[sources[edge]], edge
    queue = [state for state in range(len(seeds)) if seeds[state]]
    came_by, head = np.full(len(seeds), NOTHING), 0
    while head < len(queue):
        edge = first[queue[head]]
        head += 1
        while edge != NOTHING:
            state = targets[edge]
            if came_by[state] == NOTHING and not seeds[state]:
                came_by[state] = edge
                queue.append(state)
            edge = following[edge]
    return queue, came_by


@kernel
def explore(mission: Mission, until_won: bool, limit: int) -> Explored:
    """Dijkstra's search over states. If it stops at the first win, it keeps no edges."""
    links, things = mission.links, mission.things
    first, following = np.full(mission.nodes, NOTHING), np.full(len(links), NOTHING)
    for number in range(len(links) - 1, -1, -1):
        following[number], first[links[number].source] = first[links[number].source], number
    bits = np.full(len(things), NOTHING)
    width = _BITS + 1 + _number_bits(things, bits) // _WORD
    rows, table = np.zeros(64 * width, np.int64), np.full(128, NOTHING)
    rows[_NODE] = mission.start
    table[_slot(table, rows, width, 0)] = 0
    nodes, costs, parents, last_links = [mission.start], [0], [0], [0]
    sources, targets, taken = [0][:0], [0][:0], [0][:0]
    heap, won, tries, is_complete = [(0, 0)], NOTHING, 0, True
    while heap:
        cost, state = heapq.heappop(heap)
        if cost > costs[state]:
            continue
        if nodes[state] == mission.exit:
            won = state if won == NOTHING else won
            if until_won:
                break
            continue
        if max(len(nodes), len(taken) // _EDGES_PER_STATE, tries // _TRIES_PER_STATE) > limit:
            is_complete = False
            break
        number = first[nodes[state]]
        while number != NOTHING:
            fresh, total = len(nodes), cost + links[number].moves
            if (fresh + 1) * width > len(rows):
                rows, table = _doubled(rows, width, fresh)
            after = rows[fresh * width : (fresh + 1) * width]
            for n in range(width):
                after[n] = rows[state * width + n]
            if _follow(mission, number, bits, after):
                slot = _slot(table, rows, width, fresh)
                if table[slot] == NOTHING:
                    table[slot] = fresh
                    nodes.append(after[_NODE])
                    costs.append(total + 1)
                    parents.append(state)
                    last_links.append(number)
                to = table[slot]
                if total < costs[to]:
                    costs[to], parents[to], last_links[to] = total, state, number
                    heapq.heappush(heap, (total, to))
                if not until_won and to != state:
                    sources.append(state)
                    targets.append(to)
                    taken.append(number)
            number, tries = following[number], tries + 1
    return Explored(
        is_complete,
        won,
        np.array(nodes),
        np.array(costs),
        np.array(parents),
        np.array(last_links),
        np.array(sources),
        np.array(targets),
        np.array(taken),
    )


@kernel(allocates=False)
def _number_bits(things: Records, bits: IntArray) -> int:
    """Give a bit to each small key and small lock, to each other colour of key, and to each colour
    of switch. Returns how many there are.
    """
    count = 0
    for number in range(len(things)):
        role, color = things[number].role, things[number].color
        flips = role in (SWITCH, GATE)
        if not (flips or role in (KEY, LOCK)):
            continue
        bits[number] = count
        if flips or color != SMALL:
            for earlier in range(number):
                other = things[earlier]
                is_alike = flips == (other.role in (SWITCH, GATE))
                if bits[earlier] != NOTHING and is_alike and other.color == color:
                    bits[number] = bits[earlier]
                    break
        count += bits[number] == count
    return count


@kernel(allocates=False)
def _follow(mission: Mission, number: int, bits: IntArray, row: IntArray) -> bool:
    """Change a state by one link, if the hero may take it."""
    link, things = mission.links[number], mission.things
    if link.thing != NOTHING and not _pass(things, link.thing, bits, link.direction, row):
        return False
    key = link.keys
    while key != NOTHING:
        _pass(things, key, bits, link.direction, row)
        key = things[key].next
    row[_NODE] = link.target
    return True


@kernel(allocates=False)
def _pass(things: Records, number: int, bits: IntArray, direction: int, row: IntArray) -> bool:
    thing = things[number]
    if bits[number] == NOTHING:
        return admits(thing.role, thing.setting, 0, False, direction)
    word, mask = _BITS + bits[number] // _WORD, 1 << bits[number] % _WORD
    is_set = row[word] & mask != 0
    is_counted = thing.color == SMALL and thing.role in (KEY, LOCK)
    held, is_used = row[_SMALL_KEYS] if is_counted else int(is_set), is_counted and is_set
    if not admits(thing.role, thing.setting, held, is_used, direction):
        return False
    held = held_after(thing.role, thing.color, held, is_used)
    if is_counted:
        row[_SMALL_KEYS] = held
    row[word] = row[word] | mask if is_counted or held else row[word] & ~mask
    return True


@kernel(allocates=False)
def _slot(table: IntArray, rows: IntArray, width: int, state: int) -> int:
    """Where the hash table has a state with this one's row, or has room for it."""
    mixed = 0
    for n in range(width):
        mixed = (mixed ^ rows[state * width + n]) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 32
    slot = mixed & (len(table) - 1)
    while table[slot] != NOTHING:
        n = 0
        while n < width and rows[table[slot] * width + n] == rows[state * width + n]:
            n += 1
        if n == width:
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@kernel
def _doubled(rows: IntArray, width: int, count: int) -> tuple[IntArray, IntArray]:
    more, table = np.zeros(2 * len(rows), np.int64), np.full(4 * len(rows) // width, NOTHING)
    for n in range(len(rows)):
        more[n] = rows[n]
    for state in range(count):
        table[_slot(table, more, width, state)] = state
    return more, table
