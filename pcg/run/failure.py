"""Saying why a search found no level, and what to change."""

from __future__ import annotations

from ..arrays import Array
from ..recipe.goals import show
from .plan import Plan


def explain(plan: Plan, closest: Array | None, evaluations: int) -> str:
    spent = f"in {evaluations:,} evaluations"
    if closest is None:
        return f"the search {plan.search.name!r} evaluated nothing"
    level, problems = plan.finish(closest, 0)
    broken = [problem.message for problem in problems if problem.code != "requirement"]
    misses = []
    for name, band in plan.brief.require.items():
        value = level.metrics.get(name)
        if value is not None and value not in band:
            misses.append(f"{name}{band} (closest: {show(value)})")
    remedies = [f"raise the budget above {plan.budget:,}", "try another generator or search"]
    if plan.search.complete:
        spent = f"in all {evaluations:,} genomes of {plan.generator.name}, so it is impossible"
    if plan.search.complete or evaluations < plan.budget:
        remedies = ["try another generator"]
    if any(plan.brief.size):
        remedies.insert(-1, "change the size")
    advice = f"{', '.join(remedies[:-1])}, or {remedies[-1]}" if remedies[1:] else remedies[0]
    if broken or not misses:
        causes = [*broken, *(problem.message for problem in problems), "the generator found a flaw"]
        cause = causes[0]
        also = f", and it missed {' and '.join(misses)}" if misses else ""
        return (
            f"no {plan.kind.name} passed verification {spent}; in the closest, {cause}{also}. "
            f"Loosen the recipe, {advice}"
        )
    together = " along with the other requirements" if len(misses) < len(plan.brief.require) else ""
    return (
        f"no {plan.kind.name} met {' and '.join(misses)}{together} {spent}. "
        f"Loosen {'them' if misses[1:] else 'it'}, {advice}"
    )
