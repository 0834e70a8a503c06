"""Everything that the search for one level needs, validated before the search begins."""

from __future__ import annotations

import dataclasses
import math
from pathlib import Path
from typing import Any

from .. import __version__
from ..core.arrays import Array
from ..core.brief import Limit
from ..core.errors import ImpossibleError, InputError, PluginError, located, unknown
from ..core.genome import Genome
from ..core.goals import show
from ..core.level import Level, Problem
from ..core.registry import Registry
from ..core.search import Search
from ..core.validation import convert
from .criteria import Criteria, require_meaning
from .recipe import Keys, SearchKeys, merged, portable, split
from .start_from import starting_genomes

MAX_POPULATION_BYTES = 2**28
"""A search takes a few times this, with its children and their copies."""


class LevelSetup:
    def __init__(self, data: Keys, registry: Registry, folder: Path) -> None:
        generator_type = registry.generator(data["generator"])
        self.kind = registry.kind(generator_type.name.partition(".")[0])
        self.criteria = Criteria(data, self.kind, registry, folder)
        self.brief, self.metrics, keys = (
            self.criteria.brief,
            self.criteria.metrics,
            self.criteria.keys,
        )
        self.seed = keys.seed or 0
        self._refuse_beyond(self.kind.limits(self.brief))
        self.generator = self.criteria.generator
        genome = getattr(self.generator, "genome", None)
        if not (isinstance(genome, Genome) and genome.width > 0):
            raise PluginError(
                f"{generator_type.name} needs a `genome` of at least one gene, such as pcg.Bits(64)"
            )
        self._refuse_beyond(self.generator.limits())
        self.search, self.budget = self._search(keys.search, registry)
        self.starts = starting_genomes(keys.search.get("start_from"), self.generator, registry)

        self.styled = keys.objectives is None
        self.objectives = dict(self.brief.objectives)
        if self.styled:
            style = self.generator.style().items()
            goals = {name: goal for name, goal in style if name not in self.brief.require}
            self.objectives = self.criteria.objectives(goals)
        with located("search"):
            self.search.check(self.generator.genome, self.budget)
            self.features = self._features()
        used = {*self.brief.require, *self.objectives, *self.features, *keys.metrics}
        self.stored = [name for name, m in self.metrics.items() if name in used or m.is_routine]

        resolved = data | {"generator": generator_type.name}
        if any(self.brief.size) and not self.generator.chooses_size:
            resolved["size"] = list(self.brief.size)
        resolved["search"] = {"algorithm": self.search.name, "budget": self.budget} | keys.search
        self.recipe: Keys = portable(dict(sorted(resolved.items())))

    def _refuse_beyond(self, limits: Any) -> None:
        for name, band in self.brief.require.items():
            metric = self.metrics[name]
            if metric.step and math.isfinite(band.low):
                least = math.ceil(band.low / metric.step - 1e-9) * metric.step
                if least > band.high + 1e-12:
                    raise ImpossibleError(
                        f"{name}{band} is impossible: it moves in steps of {show(metric.step)}",
                        f"ask for {show(least)}, or for a wider range",
                    )
            for limit in (limits.get(name), Limit("change the figure", metric.low, metric.high)):
                if limit is None or (band.low <= limit.high and band.high >= limit.low):
                    continue
                above = band.low > limit.high
                end = f"at most {show(limit.high)}" if above else f"at least {show(limit.low)}"
                raise ImpossibleError(f"{name}{band} is impossible: it is {end}", limit.reason)

    def _search(self, written: Keys, registry: Registry) -> tuple[Search, int]:
        defaults = {"algorithm": "random" if self.generator.constructive else "es"}
        table = merged({"search": defaults | dict(self.generator.search)}, {"search": written})
        common, options = split(table["search"], SearchKeys)
        keys = convert(common, SearchKeys, "search")
        with located("search"):
            search = registry.search(keys.algorithm)
            genome = self.generator.genome
            if not search.suits(genome):
                suited = [s.name for s in registry.searches() if s.suits(genome)]
                needed = " or ".join(suitable.__name__ for suitable in search.genomes)
                raise InputError(
                    f"{search.name} does not suit the genome of {self.generator.name} (it needs "
                    f"{needed})",
                    f"use one of {', '.join(suited)}",
                )
            if strays := list(split(options, search.Options)[1]):
                known = (*SearchKeys.__struct_fields__, *search.Options.__struct_encode_fields__)
                raise unknown("key", strays[0], known)
        chosen = search(convert(options, search.Options, "search"))
        if chosen.holds() > (most := MAX_POPULATION_BYTES // genome.row_bytes):
            raise InputError(
                f"{search.name} would keep {chosen.holds():,} genomes, and {most:,} of this size "
                f"fill the limit of {MAX_POPULATION_BYTES >> 20} MiB",
                "make it keep fewer, or lower the size",
                place="search",
            )
        return chosen, keys.budget

    def _features(self) -> list[str]:
        """The metrics that the search tells levels apart by, which it picks from the cheap ones.

        The kind's headline metrics are offered first, and those that the recipe mentions last.
        """
        cheap = {name: None for name, metric in self.metrics.items() if metric.is_routine}
        names = {name: None for name in self.kind.headline if name in cheap} | cheap
        features = list(self.search.features(sorted(names, key=self.brief.mentions)))
        for name in features:
            if name not in self.metrics:
                raise unknown(f"{self.kind.name} metric", name, self.metrics)
        require_meaning(features, self.metrics, self.brief.settings, "features")
        return features

    def scale(self, name: str) -> float:
        """What a metric's misses and objectives are divided by."""
        scale = self.metrics[name].scale
        if scale is not None:
            return float(scale(self.brief) if callable(scale) else scale)
        band, objective = self.brief.band(name), self.objectives.get(name)
        figures = (band.low, band.high, *(objective.targets if objective else ()))
        return max((abs(figure) for figure in figures if math.isfinite(figure)), default=0) or 1.0

    def finish(self, genome: Array, index: int) -> tuple[Level, list[Problem]]:
        """A genome as a finished, measured level, and whatever verification finds wrong with it."""
        return self.finish_candidate(self.generator.express(genome[None]).level(0), index)

    def finish_candidate(self, candidate: Level, index: int) -> tuple[Level, list[Problem]]:
        level = self.kind.finish(candidate)
        report = self.criteria.judge(level, self.stored, generated=True)
        provenance = {"recipe": self.recipe, "seed": self.seed, "index": index, "pcg": __version__}
        finished = dataclasses.replace(level, metrics=report.metrics, provenance=provenance)
        return self.generator.with_art(finished), report.problems
