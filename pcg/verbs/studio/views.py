"""The studio's state as the JSON that the page draws."""

from __future__ import annotations

import math
from typing import Any

from ...core.judge import Report
from ...engine.interactive.breeder import BUDGET
from ...engine.interactive.plays import PLAY_METRICS
from .games import is_playable
from .jobs import Job
from .messages import MAX_BUDGET, MAX_SIDE
from .project import Project
from .store import Entry
from .studio import Studio


def project(project: Project) -> dict[str, Any]:
    return {
        "name": project.name,
        "kind": project.kind.name,
        "base": project.base,
        "picture": project.has_picture,
        "grid": project.is_grid,
        "formats": project.formats(),
        "agents": [agent.name for agent in project.registry.agents(project.kind)],
        "generators": [
            {"name": name, "pins": "sketch" in generator.Options.__struct_fields__}
            for name, generator in project.generators.items()
        ],
        "limits": {"side": MAX_SIDE, "budget": MAX_BUDGET, "quick": BUDGET},
        "play_metrics": PLAY_METRICS,
    }


def entry(entry: Entry) -> dict[str, Any]:
    shown = {key: value for key, value in vars(entry).items() if key not in ("play_count", "plays")}
    played = {"plays": entry.play_count, "play_metrics": entry.play_metrics}
    return shown | played | {"merit": entry.merit}


def generation(studio: Studio, id: int) -> dict[str, Any]:
    generation, edits = studio.store.generation(id), studio.store.edits(id)
    setup, entries = studio.project.setup(edits), studio.store.entries(id)
    require = {
        name: [end if math.isfinite(end) else None for end in (band.low, band.high)]
        for name, band in setup.brief.require.items()
    }
    return {
        "id": id,
        "parent": generation.parent,
        "evaluations": generation.evaluations,
        "grid": generation.grid,
        "levels": [entry(one) for one in entries],
        "playable": is_playable(studio.store.level(entries[0].id)),
        "edits": edits,
        "generator": setup.generator.name,
        "size": setup.brief.size if any(setup.brief.size) else None,
        "require": require,
        "headline": studio.project.headline(edits),
        "traits": studio.traits(id),
        "metrics": {name: metric.summary for name, metric in setup.metrics.items()},
    }


def taste(studio: Studio, generation: int) -> dict[str, Any]:
    preference = studio.preference(generation)
    return {
        "words": preference.describe(),
        "choices": preference.choices,
        "likings": [liking._asdict() for liking in preference.likings()],
        "forecasts": studio.store.can_forecast(),
    }


def verdict(report: Report) -> dict[str, Any]:
    return {"ok": report.ok, "problems": report.problems, "metrics": report.metrics}


def progress(job: Job) -> dict[str, Any]:
    return {"job": job.id, "evaluations": job.evaluations, "budget": job.budget}
