"""Levels as the bytes of an LDtk project: a new one, or the one that they were read from."""

from __future__ import annotations

from collections.abc import Mapping

from ...core.document import Document
from ...core.errors import InputError
from ...kinds.grid.level import GridLevel
from ..editor.drawing import some_of
from ..editor.write_back import explaining, require_same, write_back
from .editor import LdtkEditor
from .project import Project
from .reader import name_of, reader_of
from .writer import add_levels, salt_of


def document_of(level: GridLevel) -> Document | None:
    return level.document if level.document and level.document.family == "ldtk" else None


def saved(levels: Mapping[str, GridLevel], *, batch: bool) -> bytes:
    """Levels that came from a project go back into it, and the others are added to it."""
    documents = {name: own for name, level in levels.items() if (own := document_of(level))}
    new = {name: level for name, level in levels.items() if name not in documents}
    if not documents:
        project = Project.new(b"".join(salt_of(level, name) for name, level in levels.items()))
        if new:
            add_levels(project, new, named=batch)
        project.complete()
        return project.encoded()
    document = _shared(documents)
    with explaining(document):
        project = Project.of(document)
        changed = bool(new) or project.was_split
        for name, own in documents.items():
            changed |= write_back(levels[name], LdtkEditor(own, project))
        tables = {name: project.levels[own.part] for name, own in documents.items()}
        if new:
            _add_to(project, new, list(tables.values()))
        if changed:
            project.complete()
            for name, table in tables.items():
                back = reader_of(project.table, table, documents[name]).drawing
                require_same(levels[name], back, document)
        relinked, _ = project.relink(document)
        return project.encoded() if changed or relinked else document.text.encode()


def _shared(documents: Mapping[str, Document]) -> Document:
    first, *others = documents.values()
    parts = {own.part for own in documents.values()}
    if len(parts) < len(documents) or any(own.text != first.text for own in others):
        raise InputError(
            f"{some_of(list(documents))} come from different LDtk projects, which cannot be merged",
            "leave out project = true, or export the levels as json and then those as a project",
        )
    return first


def _add_to(
    project: Project, levels: Mapping[str, GridLevel], kept: list[dict[str, object]]
) -> None:
    """A level takes the place of one that has its name."""
    if project.built_in_tileset is None or project.table.get("worlds"):
        raise InputError("new levels need the built-in tileset, and a project of one world")
    project.table["levels"] = [
        own for own in project.levels if name_of(own) not in levels or any(own is k for k in kept)
    ]
    add_levels(project, levels, named=True)
