"""What a running game asks for: a level, a check, and a note of how a play went."""

from __future__ import annotations

import json
import secrets
from typing import Any

import msgspec

from pcg.core.errors import GenerationError, InputError
from pcg.core.level import Level
from pcg.engine.attempt import Attempt
from pcg.fitness.interactive import WIN_RATE, Candidate, Dial, Play, Skill, play_metrics

from . import views
from .jobs import Job
from .messages import Check, Edits, Generate, Report
from .workshop import Workshop

_SPANS_KEPT = 32


class Service:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop, self._project, self._store = workshop, workshop.project, workshop.store
        self._spans: dict[bytes, tuple[float, float]] = {}

    def generate(self, request: Generate, job: Job) -> dict[str, Any]:
        given = {key: getattr(request, key) for key in Edits.__struct_fields__}
        edits = self._workshop.edits(request.generation)
        given["require"] = edits.require | request.require
        edits = msgspec.structs.replace(edits, **{k: v for k, v in given.items() if v is not None})
        keys: dict[str, Any] = {"search": {"budget": request.budget}} if request.budget else {}
        keys["seed"] = secrets.randbelow(10**9) if request.seed is None else request.seed
        level, steering = self._search(request, edits, keys, job)
        stored = self._project.stored(Candidate(level, None, "asked for"))
        id = self._store.add_level(None, stored)
        return {"id": id, "level": json.loads(stored.file)} | steering

    def _search(
        self, request: Generate, edits: Edits, keys: dict[str, Any], job: Job
    ) -> tuple[Level, dict[str, Any]]:
        resolver = self._project.resolver(edits, **keys)
        if request.player is None:
            if request.win_rate or request.metric:
                raise InputError("win_rate and metric steer by a player's plays", "name the player")
            outcome = Attempt(resolver.setup(0), 0, watch=job.watch).run()
            if outcome.level is None:
                raise GenerationError(outcome.failure)
            return outcome.level, {}
        dial = Dial(resolver, request.metric)
        count, results = self._store.results(request.player)
        history = [
            (metrics[dial.metric], won) for metrics, won in results if dial.metric in metrics
        ]
        skill = Skill(*self._span(edits, dial.metric, job), history)
        level = dial.level(skill.value_for(request.win_rate or WIN_RATE), count, job.watch)
        value = level.metrics[dial.metric]
        steering = {"metric": dial.metric, "value": value, "range": (skill.low, skill.high)}
        steering |= {"win_chance": round(skill.chance(value), 3), "history": history}
        return level, {"player": steering}

    def _span(self, edits: Edits, metric: str, job: Job) -> tuple[float, float]:
        """Found once, under the studio's own seed, so that skill keeps its scale between levels."""
        key = msgspec.json.encode([edits, metric])
        span = self._spans.get(key) or Dial(self._project.resolver(edits), metric).span(job.watch)
        self._spans = dict([*self._spans.items(), (key, span)][-_SPANS_KEPT:])
        return span

    def check(self, request: Check) -> dict[str, Any]:
        setup = self._project.setup(Edits(require=request.require))
        return views.verdict(self._project.check(request.level, setup)[1])

    def report(self, request: Report) -> dict[str, Any]:
        play = Play(request.outcome, request.seconds, request.moves)
        self._store.add_play(request.level, request.player, play)
        entry = self._store.entry(request.level)
        return {"plays": entry.play_count, "metrics": play_metrics(entry.plays)}
