"""Levels as the bytes of an LDtk project: a new one, or the one that they were read from."""

from __future__ import annotations

from collections.abc import Mapping

from ...core.document import Document
from ...kinds.grid.level import GridLevel
from ..editor.write_back import explaining, require_same, write_back
from .editor import LdtkEditor
from .project import Project
from .reader import reader_of
from .writer import add_levels, salt_of


def document_of(level: GridLevel) -> Document | None:
    return level.document if level.document and level.document.family == "ldtk" else None


def saved(levels: Mapping[str, GridLevel], *, batch: bool) -> bytes:
    """Levels that are all different parts of one project go back into it."""
    documents = {name: own for name, level in levels.items() if (own := document_of(level))}
    parts, texts = (
        {own.part for own in documents.values()},
        {own.text for own in documents.values()},
    )
    if len(parts) == len(levels) and len(texts) == 1:
        return _saved_into(documents, levels)
    if any(level.art for level in levels.values()):
        from ..rooms.ldtk_batch import saved_together

        return saved_together(levels)
    project = Project.new(b"".join(salt_of(level, name) for name, level in levels.items()))
    add_levels(project, levels, named=batch)
    project.complete()
    return project.encoded()


def _saved_into(documents: Mapping[str, Document], levels: Mapping[str, GridLevel]) -> bytes:
    document = next(iter(documents.values()))
    with explaining(document):
        project = Project.of(document)
        editors = {name: LdtkEditor(own, project) for name, own in documents.items()}
        edited = [name for name, editor in editors.items() if write_back(levels[name], editor)]
        if edited:
            project.complete()
        for name in edited:
            own = documents[name]
            back = reader_of(project.table, project.levels[own.part], own).drawing
            require_same(levels[name], back, document)
        relinked, _ = project.relink(document)
        changed = edited or relinked or project.was_split
        return project.encoded() if changed else document.text.encode()
