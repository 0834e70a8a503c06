"""Saying why a search found no level, and what to change."""

from __future__ import annotations

from ..core.arrays import Array
from ..core.goals import show
from ..recipe.level_setup import LevelSetup


def explain(setup: LevelSetup, closest: Array | None, evaluations: int) -> str:
    spent = f"in {evaluations:,} evaluations"
    if closest is None:
        return f"the search {setup.search.name!r} evaluated nothing"
    level, problems = setup.finish(closest, 0)
    broken = [problem.message for problem in problems if problem.code != "requirement"]
    misses = []
    for name, band in setup.brief.require.items():
        value = level.metrics.get(name)
        if value is not None and value not in band:
            misses.append(f"{name}{band} (closest: {show(value)})")
    remedies = [f"raise the budget above {setup.budget:,}", "try another generator or search"]
    if setup.search.complete:
        spent = f"in all {evaluations:,} genomes of {setup.generator.name}, so it is impossible"
    if setup.search.complete or evaluations < setup.budget:
        remedies = ["try another generator"]
    if any(setup.brief.size) and not setup.generator.chooses_size:
        remedies.insert(-1, "change the size")
    advice = f"{', '.join(remedies[:-1])}, or {remedies[-1]}" if remedies[1:] else remedies[0]
    if broken or not misses:
        causes = [*broken, *(problem.message for problem in problems), "the generator found a flaw"]
        cause = causes[0]
        also = f", and it missed {' and '.join(misses)}" if misses else ""
        return (
            f"no {setup.kind.name} passed verification {spent}; in the closest, {cause}{also}. "
            f"Loosen the recipe, {advice}"
        )
    together = (
        " along with the other requirements" if len(misses) < len(setup.brief.require) else ""
    )
    return (
        f"no {setup.kind.name} met {' and '.join(misses)}{together} {spent}. "
        f"Loosen {'them' if misses[1:] else 'it'}, {advice}"
    )
