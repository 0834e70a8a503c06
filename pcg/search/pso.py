"""Particle swarm optimisation, from pymoo."""

from __future__ import annotations

from typing import Annotated, Any

from ..core.validation import about
from .real_valued import RealValuedSearch, SwarmOptions


class ParticleSwarm(RealValuedSearch):
    """For real-valued genomes: each particle is drawn to its own best place and to the swarm's."""

    name = "pso"

    class Options(SwarmOptions):
        inertia: Annotated[float, about("Share of its speed that it keeps", ge=0, le=1)] = 0.7
        pull: Annotated[float, about("How hard the two best places draw it", gt=0, le=4)] = 1.5

    def algorithm(self, **common: Any) -> Any:
        from pymoo.algorithms.soo.nonconvex.pso import PSO

        inertia, pull = self.options.inertia, self.options.pull
        # Adapting and perturbing call exp and pow, whose last bit differs between CPUs.
        return PSO(w=inertia, c1=pull, c2=pull, adaptive=False, pertube_best=False, **common)
