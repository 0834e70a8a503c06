"""The search for a cheap draft that passes: climb to one, trim it, then look for a cheaper."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ...core.arrays import BoolArray
from ...core.level import Problem
from ...core.measure import Measurements
from ...core.option_problem import Remedy
from ...kinds.grid.level import GridLevel
from ...recipe.criteria import Criteria
from ...rng import below, stream
from .draft import Draft
from .edits import Edits, remedy_of
from .side_effects import SideEffects

_CHILDREN = 24
_STUCK_GENERATIONS = 16
_DRIFT_EVERY = 4
_TRIMMINGS = 100
_PATIENCE = 3_000
"""Drafts that are tried after the latest gain."""
_COSTLY = 40
"""How many drafts the measuring of a costly metric counts as, or a search that finds no win."""
_SEARCHED = ("undecided", "unwinnable")
_SIDE_EFFECT_COST = 10


class Judged(NamedTuple):
    draft: Draft
    problems: list[Problem]
    """The options and guarantees that it breaks."""
    option_miss: int
    """How far it is from the options. They rank first: a guarantee can be mended in many ways, so
    it is the one to give way for a while."""
    miss: float
    """How far it is from the requirements: below 1 once only costly ones are missed."""
    cost: int

    @property
    def faults(self) -> tuple[int, int, float]:
        return self.option_miss, len(self.problems), self.miss

    @property
    def rank(self) -> tuple[int, int, float, int, int]:
        return *self.faults, self.cost, self.draft.travel

    @property
    def passes(self) -> bool:
        return self.faults == (0, 0, 0)


class RepairSearch:
    def __init__(
        self, level: GridLevel, pinned: BoolArray, criteria: Criteria, budget: int
    ) -> None:
        self._level, self._criteria = level, criteria
        self._rng = stream(level.kind.identity(level))
        self._edits, self._side_effects = Edits(level, pinned, self._rng), SideEffects(level)
        self._limit = self._budget = budget
        self.tried = 0

    def run(self) -> Judged:
        """The cheapest passing draft that it finds; or else the closest to passing."""
        best = start = self._judge(Draft(self._level))
        while self.tried < self._limit and not (best.passes and best.cost <= 1):
            # A climb takes the quickest way, so a tight bound is what makes it find a cheap one.
            bound = best.cost - below(self._rng, (best.cost + 1) // 2) if best.passes else math.inf
            found = self._climb(start, bound)
            found = self._trim(found) if found.passes else found
            if found.rank < best.rank:
                best = found
                if best.passes:
                    self._limit = min(self._budget, self.tried + _PATIENCE)
        return best

    def _climb(self, parent: Judged, bound: float) -> Judged:
        best, stuck = parent, 0
        while not best.passes and stuck < _STUCK_GENERATIONS and self.tried < self._limit:
            self.tried += _CHILDREN
            drafts = (
                self._edits.any(parent.draft, parent.problems, parent.miss < 1)
                for _ in range(_CHILDREN)
            )
            children = [self._judge(d) for d in drafts if d.cost < bound and d != parent.draft]
            stuck += 1
            # Now and then a dearer child is taken: some faults need two edits before they ease.
            children = [child for child in children if child.faults <= parent.faults]
            if stuck % _DRIFT_EVERY or not children:
                children.append(parent)
            parent = min(children, key=lambda child: child.rank)
            if parent.faults < best.faults:
                best, stuck = parent, 0
        return best

    def _trim(self, best: Judged) -> Judged:
        """In the end, no one edit can be taken back, if the budget over again can show that."""
        for turn in range(_TRIMMINGS + 4 * len(best.draft.flipped)):
            if self.tried < self._limit:
                self.tried += 1
                move = self._edits.bring_back if turn % 2 else self._edits.undo
                best = self._better(best, move(best.draft))
        before = None
        while best is not before:
            before = best
            for edit in best.draft.edits()[: max(0, 2 * self._budget - self.tried)]:
                self.tried += 1
                best = self._better(best, best.draft.undo(edit))
        return best

    def _better(self, best: Judged, draft: Draft) -> Judged:
        if draft == best.draft or draft.cost > best.cost:
            return best
        return min(best, self._judge(draft), key=lambda judged: judged.rank)

    def _judge(self, draft: Draft) -> Judged:
        level = draft.level
        kind: Any = level.kind
        options = self._criteria.option_problems(level)
        problems = [*options, *kind.verify_draft(level)]
        self.tried += _COSTLY * any(problem.code in _SEARCHED for problem in problems)
        miss = math.inf if problems else self._miss(draft)
        has_side_effect = not miss and self._side_effects.is_in(level)
        option_miss = sum((remedy_of(problem) or Remedy()).distance for problem in options)
        cost = draft.cost + _SIDE_EFFECT_COST * has_side_effect
        return Judged(draft, problems, option_miss, miss, cost)

    def _miss(self, draft: Draft) -> float:
        """Costly metrics are measured only once the cheap ones are met, and count for less."""
        criteria, level = self._criteria, draft.level
        measured = Measurements(level.kind.batch([level]), criteria.metrics, criteria.memo)
        for costly in (False, True):
            miss = 0.0
            for name, band in criteria.brief.require.items():
                if criteria.metrics[name].costly == costly:
                    self.tried += _COSTLY * costly
                    value = measured.value(name, 0)
                    if value is None:
                        miss += 1
                    elif value not in band:
                        nearest = band.clamp(value) if math.isnan(band.exact) else band.exact
                        miss += abs(value - nearest) / max(abs(nearest), 1)
            if miss:
                return miss / (1 + miss) + (not costly)
        return 0.0
