"""The files that leave the studio, by name. They go to the browser: the server writes none."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.errors import InputError
from ...core.level import Level
from ...core.level_files import files_of, writers
from ...recipe.learned import Model
from ...recipe.toml_text import document
from .messages import Edits
from .project import Project
from .store import Store

MAX_EXPORT_BYTES = 2**28


def export_levels(store: Store, ids: Sequence[int], formats: list[str]) -> dict[str, bytes]:
    """Levels that were played carry their play metrics among the others."""
    project = store.project
    output = project.resolver(Edits()).keys.output | {"formats": formats, "route": False}
    chosen = writers(output, project.kind, project.registry, project.folder)
    files: dict[str, bytes] = {}
    for id in dict.fromkeys(ids):
        level = _judged(store, id)
        own, companions = files_of(level, f"{project.name}-{id:03}", chosen)
        files |= companions | own
        if sum(map(len, files.values())) > MAX_EXPORT_BYTES:
            limit = f"an export is at most {MAX_EXPORT_BYTES >> 20} MiB"
            raise InputError(limit, "choose fewer levels or formats")
    return files


def _judged(store: Store, id: int) -> Level:
    """A stored level as the recipe of today writes it. One that the recipe fails is refused."""
    project, stored, entry = store.project, store.level(id), store.entry(id)
    edits = store.edits(entry.generation) if entry.generation else project.edits_behind(stored)
    level, report = project.as_written(stored, edits)
    if not report.ok:
        raise InputError(
            f"level {id} does not meet the recipe: {report.problems[0].message}",
            "leave it out, or start the studio with the recipe that it was made under",
        )
    level.metrics = {**level.metrics, **entry.play_metrics}
    return level


def export_recipe(project: Project, edits: Edits, taste: Model | None) -> dict[str, bytes]:
    """With a taste, the recipe maximises it, beside its own objectives or its style."""
    data, files = project.recipe(edits).data, {}
    if taste is not None:
        setup, file = project.setup(edits), f"{project.name}-taste.json"
        files[file] = taste.text().encode()
        style = {k: v for k, v in setup.generator.style().items() if k in setup.objectives}
        data["metrics"] = data.get("metrics", {}) | {"taste": {"model": file}}
        data["objectives"] = data.get("objectives", style) | {"taste": "max"}
    return {f"{project.name}.toml": document(data).encode(), **files}
