"""Plug-ins' own declarations as plain data, for `pcg list`, `pcg init` and the reference."""

from __future__ import annotations

import typing
from pathlib import Path
from typing import Any

import msgspec

from ..core.plugin import Plugin, first_paragraph
from ..core.registry import Registry
from ..core.validation import Table
from ..recipe.toml_text import inline
from .check import Checker

__all__ = ["entries_of", "option_text"]

Entry = dict[str, Any]


def options_of(table: type[Table]) -> list[Entry]:
    """Each field's name, default and description."""
    entries = []
    for field in msgspec.structs.fields(table):
        default = field.default
        if default is msgspec.NODEFAULT:
            factory = field.default_factory
            default = None if factory is msgspec.NODEFAULT else factory()
        notes = [meta for meta in typing.get_args(field.type) if isinstance(meta, msgspec.Meta)]
        summary = next((note.description for note in notes if note.description), "")
        plain = msgspec.json.decode(msgspec.json.encode(default))
        entries.append({"name": field.encode_name, "default": plain, "summary": summary})
    return entries


def _described(plugin: type[Plugin], **more: Any) -> Entry:
    entry = {"name": plugin.name, "summary": first_paragraph(plugin)}
    return entry | more | {"options": options_of(plugin.Options)}


def generators(registry: Registry) -> list[Entry]:
    defaults = {kind.default_generator for kind in registry.kinds()}
    return [
        _described(plugin, kind=plugin.name.partition(".")[0], default=plugin.name in defaults)
        for plugin in sorted(registry.generators(), key=lambda plugin: plugin.name)
    ]


def metrics(registry: Registry) -> list[Entry]:
    return [
        {"name": name, "summary": m.summary, "kind": kind.name, "unit": m.unit, "costly": m.costly}
        for kind in registry.kinds()
        for name, m in sorted(registry.metrics(kind, installed=True).items())
    ]


def searches(registry: Registry) -> list[Entry]:
    return [_described(plugin) for plugin in registry.searches()]


def formats(registry: Registry) -> list[Entry]:
    kinds = registry.kinds()
    return [
        _described(
            plugin,
            suffix=plugin.suffix,
            reads=[kind.name for kind in kinds if kind.is_among(plugin.reads)],
            writes=[kind.name for kind in kinds if kind.is_among(plugin.writes)],
        )
        for plugin in dict.fromkeys(registry.formats())
    ]


def agents(registry: Registry) -> list[Entry]:
    return [
        _described(plugin, kind=kind.name)
        for kind in registry.kinds()
        for plugin in registry.agents(kind)
    ]


SECTIONS = {f.__name__: f for f in (generators, metrics, searches, formats, agents)}


def entries_of(section: str, kind: str | None, recipe: Path | None) -> list[Entry]:
    """One of the `SECTIONS`, for one kind if it is given, and with a recipe's plug-ins."""
    registry = Checker(recipe).registry
    entries = SECTIONS[section](registry)
    if not kind:
        return entries
    registry.kind(kind)
    if section == "formats":
        return [entry for entry in entries if kind in entry["reads"] + entry["writes"]]
    return [entry for entry in entries if entry.get("kind", kind) == kind]


def option_text(option: Entry) -> str:
    name, default = option["name"], option["default"]
    return str(name) if default is None else f"{name}={inline(default)}"
