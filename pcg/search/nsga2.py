"""NSGA-II (Deb et al., 2002), on pymoo's non-dominated sorting and crowding distance."""

from __future__ import annotations

import numpy as np

from ..core.arrays import FloatArray
from .pareto import ParetoSearch


class Nsga2(ParetoSearch):
    """For several objectives at once: keeps a well-spread Pareto front."""

    name = "nsga2"

    def worth(self, front: FloatArray, room: int) -> FloatArray:
        from pymoo.operators.survival.rank_and_crowding.metrics import calc_crowding_distance

        return np.asarray(calc_crowding_distance(front))
