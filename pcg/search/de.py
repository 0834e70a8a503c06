"""Differential evolution, from pymoo."""

from __future__ import annotations

from typing import Annotated, Any

from ..core.validation import about
from .real_valued import RealValuedSearch, SwarmOptions


class DifferentialEvolution(RealValuedSearch):
    """For real-valued genomes: steps from the best by the difference between two others."""

    name = "de"

    class Options(SwarmOptions):
        step: Annotated[float, about("Share of the difference that is added", gt=0, le=2)] = 0.6
        crossover: Annotated[float, about("Share of genes that take the step", ge=0, le=1)] = 0.5

    def algorithm(self, **common: Any) -> Any:
        from pymoo.algorithms.soo.nonconvex.de import DE, Variant
        from pymoo.operators.control import NoParameterControl

        # pymoo's extra mutation calls pow, whose last bit differs between CPUs.
        step, crossover = self.options.step, self.options.crossover
        variant = Variant("best", F=step, CR=crossover, prob_mut=0.0, control=NoParameterControl)
        return DE(variant=variant, **common)
