"""Where a room should go: in a loop, round towards the room that closes it; otherwise, inwards."""

from __future__ import annotations

import math

from pcg.core.kernel import kernel
from pcg.rng import Rng, uniform

from ..layout.slots import ABSENT
from .boxes import Rect, gaps, middle_of, rect_in, rect_of
from .site import LayoutSetup, Site
from .space import STUCK

# What a place costs for each typical room of distance: from the middle of the layout, from the arc
# of its loop, and beyond the `_PACE` at which each room of a loop should near its goal.
_FROM_THE_MIDDLE, _FROM_THE_ARC, _FROM_THE_GOAL, _PACE = 0.3, 1.5, 5.0, 0.52
_LONG_BRANCH, _SPIRAL, _FROM_THE_SPIRAL = 48, 5.0, 6.0
"""A branch of more rooms would shut itself in if it made for the middle. It winds outwards instead,
with that much space for each room, in squares of a typical room's side times pi. It keeps firmly
to that way, since a branch that turns back runs into itself.
"""
_STRIDE = 0.9
"""How far a room of a loop gets on, as a share of a typical room's side."""


@kernel(allocates=False)
def aim_for(
    slot: int, anchor: Rect, setup: LayoutSetup, site: Site, rng: Rng
) -> tuple[float, float, float]:
    """The best place for a room's middle, and the cost of each tile from there."""
    step, measures, layout = setup.order.steps[slot], setup.measures[0], site.layout
    hand = 2 * (layout[setup.order.rooms[0]].link_gene & 1) - 1
    if step.goal == ABSENT and step.beyond > _LONG_BRANCH and not measures.cramped:
        radius = (measures.typical + measures.shortest) * math.sqrt(_SPIRAL * step.before)
        x, y = _next_on_spiral(anchor, radius, 2 * measures.typical, hand)
        return x, y, _FROM_THE_SPIRAL / measures.typical
    if step.goal == ABSENT:
        x, y = middle_of(rect_in(site.bounds[0]))
        return x, y, _FROM_THE_MIDDLE / measures.typical
    corridor = 1.5 * measures.shortest + setup.shapes.corridors * site.progress[slot].trouble / 4
    goal, stride = rect_of(layout[step.goal], setup.shapes.table), measures.typical + corridor
    x, y = _next_on_arc(anchor, goal, step.hops + 2, _STRIDE * stride, hand)
    x, y = x + stride * (uniform(rng) - 0.5) / 2, y + stride * (uniform(rng) - 0.5) / 2
    return x, y, _FROM_THE_ARC / measures.typical


@kernel(allocates=False)
def straying(slot: int, room: Rect, setup: LayoutSetup, site: Site) -> float:
    """What it costs a room of a loop to be so far from its goal: STUCK if that is out of reach."""
    step, measures, trouble = (
        setup.order.steps[slot],
        setup.measures[0],
        site.progress[slot].trouble,
    )
    if step.goal == ABSENT:
        return 0.0
    across, down = gaps(room, rect_of(site.layout[step.goal], setup.shapes.table))
    corridors = setup.shapes.corridors * (step.hops + 1)
    if max(across, down) > step.hops * measures.longest + corridors * (8 + trouble):
        return STUCK
    gap = max(across, 0) + max(down, 0) - corridors * trouble / 4
    rooms = gap / (measures.typical + 2 * measures.shortest)
    return float(_FROM_THE_GOAL * max(rooms - _PACE * step.hops, 0.0))


@kernel(allocates=False)
def _next_on_spiral(last: Rect, radius: float, stride: int, hand: int) -> tuple[float, float]:
    """A stride on around the first room, and towards the circle of that radius."""
    x, y = middle_of(last)
    distance = math.sqrt(x * x + y * y) + 1
    out, around = min(max(radius - distance, -stride / 2), 2.0 * stride), hand * stride
    return x + (out * x - around * y) / distance, y + (out * y + around * x) / distance


@kernel(allocates=False)
def _next_on_arc(
    last: Rect, goal: Rect, links: int, stride: float, hand: int
) -> tuple[float, float]:
    """Where the next room would lie if so many links of a loop followed a circle from its last room
    to its goal. `hand` is 1 or -1, for the side to which the circle bulges.
    """
    (x, y), (goal_x, goal_y) = middle_of(last), middle_of(goal)
    dx, dy = goal_x - x, goal_y - y
    chord = math.sqrt(dx * dx + dy * dy)
    dx, dy = (dx / chord, dy / chord) if chord else (1.0, 0.0)
    # The angle from the chord, in half turns. Formulas that are nearly right stand in for the
    # sine and its inverse, whose last digits differ between machines.
    slack = max(1 - chord / (links * stride), 0.0)
    angle = math.sqrt(slack) * (0.78 + 0.22 * slack) * (links - 1) / links
    sine, cosine = hand * 4 * angle * (1 - angle), 1 - angle * angle * (6 - 4 * angle)
    return x + stride * (dx * cosine + dy * sine), y + stride * (dy * cosine - dx * sine)
