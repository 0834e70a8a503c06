"""The files that leave the studio. They are sent to the browser: none is written by the server."""

from __future__ import annotations

import dataclasses
import io
import zipfile
from collections.abc import Mapping, Sequence

from pcg.core.errors import InputError
from pcg.core.level_files import files_of, writers
from pcg.fitness.interactive import forecast, play_metrics, traits
from pcg.recipe.toml_text import document

from .messages import MAX_EXPORT_BYTES, Edits
from .workshop import Workshop

Files = Mapping[str, bytes]


def levels(workshop: Workshop, ids: Sequence[int], formats: list[str]) -> Files:
    """Levels that were played carry their play metrics among the others."""
    project = workshop.project
    resolver = project.resolver(Edits())
    output = resolver.keys.output | {"formats": formats}
    chosen = writers(output, project.kind, project.registry, resolver.recipe.folder)
    files: dict[str, bytes] = {}
    for id in dict.fromkeys(ids):
        level = workshop.level(id)
        metrics = {**level.metrics, **play_metrics(workshop.store.entry(id).plays)}
        files |= files_of(
            dataclasses.replace(level, metrics=metrics), f"{project.name}-{id:03}", chosen
        )
        if sum(map(len, files.values())) > MAX_EXPORT_BYTES:
            raise InputError(
                f"an export is at most {MAX_EXPORT_BYTES >> 20} MiB",
                "choose fewer levels or formats",
            )
    return files


def recipe(workshop: Workshop, generation: int, with_taste: bool) -> Files:
    """With the taste, the recipe maximises it, beside its own objectives or its style."""
    name = workshop.project.name
    data = workshop.project.recipe(workshop.edits(generation)).data
    files: Files = {}
    if with_taste:
        files, setup = model(workshop, generation, "taste"), workshop.setup(generation)
        style = {k: v for k, v in setup.generator.style().items() if k in setup.objectives}
        data["metrics"] = data.get("metrics", {}) | {"taste": {"model": next(iter(files))}}
        data["objectives"] = data.get("objectives", style) | {"taste": "max"}
    return {f"{name}.toml": document(data).encode(), **files}


def model(workshop: Workshop, generation: int, name: str) -> Files:
    """The taste, or the forecast of a play metric."""
    if name == "taste":
        learned = workshop.preference(generation).model()
    else:
        played = [(entry.metrics, entry.plays) for entry in workshop.store.played()]
        learned = forecast(name, played, traits(workshop.setup(generation)))
    return {f"{workshop.project.name}-{name}.json": learned.text().encode()}


def bundle(files: Files, stem: str) -> tuple[str, bytes]:
    """One file as it is, and several as a zip archive."""
    if len(files) == 1:
        return next(iter(files.items()))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return f"{stem}.zip", buffer.getvalue()
