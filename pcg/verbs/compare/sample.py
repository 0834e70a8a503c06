"""One arm's stored runs as arrays: a few numbers a run, so that memory stays small."""

from __future__ import annotations

import collections

import numpy as np

from ...core.arrays import FloatArray
from .design import Arm, Design
from .store import Store
from .trial import Status, front_objectives

CURVES = 200
"""Convergence curves are drawn from an arm's first so many runs."""
_CAUSES = 20


class Sample:
    def __init__(self, arm: Arm, design: Design, store: Store) -> None:
        self.arm, runs = arm, design.runs
        self.statuses: list[Status] = []
        self.evaluations, self.seconds = np.zeros(runs, np.int64), np.zeros(runs)
        # These are NaN for a run that failed.
        self.cost, self.effort = np.full((2, runs), np.nan)
        """The weighted sum of the objectives, and the evaluations to the first feasible level."""
        self.metrics = {name: np.full(runs, np.nan) for name in design.measure}
        self.curves: list[FloatArray] = []
        self.objectives = front_objectives(arm.setup)
        self.fronts: dict[int, FloatArray] = {}
        self.errors: collections.Counter[str] = collections.Counter()
        self.first_miss = ""
        """The reason that the first infeasible run gave."""
        for run in range(runs):
            record = store.record(arm, run)
            assert record is not None
            self.statuses.append(record.status)
            self.evaluations[run], self.seconds[run] = record.evaluations, record.seconds
            if run < CURVES:
                self.curves.append(np.array(record.curve).reshape(-1, 3))
            if record.status == "ok":
                self.cost[run], self.effort[run] = record.cost, record.first_success
                for name, values in self.metrics.items():
                    values[run] = np.nan if (value := record.metrics[name]) is None else value
                if record.front:
                    self.fronts[run] = np.array(record.front)
            elif record.status == "infeasible":
                self.first_miss = self.first_miss or record.message
            else:
                known = record.message in self.errors or len(self.errors) < _CAUSES
                self.errors[record.message if known else "other errors"] += 1
        self.ok = ~np.isnan(self.cost)
        self.finished = np.array([status != "error" for status in self.statuses])

    def best_first(self) -> list[int]:
        """The runs that gave a level: by the arm's own objectives, or else the quickest first."""
        order = np.lexsort((self.effort, self.cost))
        return [int(run) for run in order if self.ok[run]]
