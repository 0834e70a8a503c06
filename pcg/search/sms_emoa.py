"""SMS-EMOA (after Beume, Naujoks and Emmerich, 2007), a generation at a time, as in pymoo."""

from __future__ import annotations

import numpy as np

from ..core.arrays import FloatArray
from . import nsga2

_MOST_OBJECTIVES = 3
"""With more, exact hypervolume takes seconds a generation, so crowding stands in for it."""


class SmsEmoa(nsga2.Nsga2):
    """For two or three objectives: keeps the Pareto front that covers the most hypervolume."""

    name = "sms-emoa"

    def worth(self, front: FloatArray, room: int) -> FloatArray:
        if front.shape[1] > _MOST_OBJECTIVES:
            return super().worth(front, room)
        from moocore import hv_contributions

        reference = front.max(axis=0) + 1
        worth, left = np.full(len(front), -1.0), np.arange(len(front))
        # Each loss changes what its neighbours contribute, so points go one at a time.
        while True:
            shares = hv_contributions(front[left], ref=reference).round(12)
            if len(left) <= room:
                worth[left] = shares
                return worth
            left = np.delete(left, shares.argmin())
