"""The studio's state as the JSON that the page draws."""

from __future__ import annotations

import math
from typing import Any

import msgspec

from pcg import Report
from pcg.core.kind import Kind
from pcg.fitness.interactive import BUDGET, LEAST_LEVELS, PLAY_METRICS, play_metrics, traits
from pcg.kinds.grid.kind import GridKind
from pcg.output.writer import headline_of

from .arcade import is_playable
from .jobs import Job
from .messages import MAX_BUDGET, MAX_SIDE
from .store import Entry
from .workshop import Workshop


def project(workshop: Workshop) -> dict[str, Any]:
    project, kind = workshop.project, workshop.project.kind
    formats = [f.name for f in project.registry.formats() if kind.is_among(f.writes)]
    has_picture = type(kind).picture is not Kind.picture
    return {
        "name": project.name,
        "kind": kind.name,
        "base": project.base,
        "picture": has_picture,
        "grid": isinstance(kind, GridKind),
        "formats": [name for name in dict.fromkeys(formats) if has_picture or name != "png"],
        "agents": [agent.name for agent in project.registry.agents(kind)],
        "generators": [
            {"name": name, "pins": "sketch" in generator.Options.__struct_fields__}
            for name, generator in project.generators.items()
        ],
        "limits": {"side": MAX_SIDE, "budget": MAX_BUDGET, "quick": BUDGET},
        "play_metrics": PLAY_METRICS,
    }


def entry(entry: Entry) -> dict[str, Any]:
    shown = {key: value for key, value in vars(entry).items() if "play" not in key}
    played = {"plays": entry.play_count, "play_metrics": play_metrics(entry.plays)}
    return shown | played | {"merit": entry.merit}


def generation(workshop: Workshop, id: int) -> dict[str, Any]:
    generation, edits = workshop.store.generation(id), workshop.edits(id)
    resolver = workshop.project.resolver(edits)
    setup, entries = resolver.setup(0), workshop.store.entries(id)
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
        "playable": is_playable(workshop.level(entries[0].id)),
        "edits": msgspec.to_builtins(edits),
        "generator": setup.generator.name,
        "size": setup.brief.size if any(setup.brief.size) else None,
        "require": require,
        "headline": headline_of(resolver),
        "traits": traits(setup),
        "metrics": {name: metric.summary for name, metric in setup.metrics.items()},
    }


def taste(workshop: Workshop, generation: int) -> dict[str, Any]:
    preference = workshop.preference(generation)
    return {
        "words": preference.describe(),
        "choices": preference.choices,
        "likings": [liking._asdict() for liking in preference.likings()],
        "forecasts": workshop.store.has_played(LEAST_LEVELS),
    }


def verdict(report: Report) -> dict[str, Any]:
    return {"ok": report.ok, "problems": report.problems, "metrics": report.metrics}


def progress(job: Job) -> dict[str, Any]:
    return {"job": job.id, "evaluations": job.evaluations, "budget": job.budget}
