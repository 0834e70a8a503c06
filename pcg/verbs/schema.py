"""JSON Schemas of recipes and level files, made from the types that validate them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ..core.goals import Number, ObjectiveTable, RequirementTable
from ..core.kind import Kind
from ..core.registry import Registry
from ..formats.json import Envelope
from ..recipe.ramps import Draw, Ramp
from ..recipe.recipe import LevelKeys, SearchKeys, SequenceKeys
from ..recipe.user_metrics import MetricTable

__all__ = ["level_schema", "recipe_schema"]

Schema = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def level_schema(registry: Registry) -> Schema:
    by_kind = [
        _when("kind", [kind.name], {"allOf": [_of(type) for type in kind.file_types()]})
        for kind in registry.kinds()
    ]
    return {"$schema": _DIALECT, **_of(Envelope), "title": "pcg level", "allOf": by_kind}


def recipe_schema(registry: Registry) -> Schema:
    """A recipe that has `plugins` may name generators, searches and formats that this does not."""
    keys = _of(LevelKeys)["properties"]
    keys["size"] = _or_ramp(keys["size"])
    keys["require"] = _each(_ref("requirement"))
    keys["objectives"] = _each(_ref("objective"))
    keys["metrics"] = _each(_of(MetricTable))
    keys["search"] = _of(SearchKeys) | {"additionalProperties": True}
    batch = _of(SequenceKeys)["properties"]
    batch["level"] = _each(_ref("level")) | {"propertyNames": {"pattern": "^[0-9]{1,9}$"}}
    requirement = _of(RequirementTable)
    requirement["properties"] = _ramped(requirement["properties"])
    definitions = {
        "ramp": {"anyOf": [_of(Ramp), _of(Draw)]},
        "requirement": {"anyOf": [_of(Number), requirement, _ref("ramp")]},
        "objective": {"anyOf": [{"enum": ["max", "min"]}, _of(ObjectiveTable)]},
        "level": {
            "type": "object",
            "properties": keys,
            "propertyNames": {"not": {"enum": list(batch)}},
        },
    }
    rules = [
        rule for kind in registry.kinds() for rule in _rules_of(kind, registry, [*keys, *batch])
    ]
    for search in registry.searches():
        options = _of(search.Options)
        options["properties"] |= dict.fromkeys(SearchKeys.__struct_fields__, True)
        rules.append({"properties": {"search": _when("algorithm", [search.name], options)}})
    return {
        "$schema": _DIALECT,
        "title": "pcg recipe",
        "type": "object",
        "required": ["generator"],
        "properties": keys | batch,
        "allOf": [*rules, {"if": {"required": ["plugins"]}, "else": _known_names(registry)}],
        "$defs": definitions,
    }


def _rules_of(kind: Kind[Any], registry: Registry, common: list[str]) -> Iterator[Schema]:
    """What depends on the generator: its options, and its kind's settings, metrics and formats."""
    names = [kind.name]
    for generator in registry.generators():
        if generator.name.startswith(f"{kind.name}."):
            names.append(generator.name)
            options = _of(generator.Options)
            options["properties"] = _ramped(options["properties"])
            aliases = [generator.name]
            if generator.name == kind.default_generator:
                aliases.append(kind.name)
            yield _when("generator", aliases, {"properties": {"options": options}})
    settings = _of(kind.Settings)["properties"]
    # Metrics are only described: a recipe can define more.
    metrics = {name: {"description": m.summary} for name, m in registry.metrics(kind).items()}
    formats = {f.name: _of(f.Options) for f in registry.formats() if kind.is_among(f.writes)}
    tables = {"require": metrics, "objectives": metrics, "output": formats}
    properties = settings | {key: {"properties": table} for key, table in tables.items()}
    own = {"properties": properties, "propertyNames": {"enum": [*common, *settings]}}
    yield _when("generator", names, own)


def _known_names(registry: Registry) -> Schema:
    switches = {key: {"type": "boolean"} for key in ("route", "index")}
    formats = _names(format for format in registry.formats() if format.writes)
    return {
        "properties": {
            "generator": _names([*registry.kinds(), *registry.generators()]),
            "search": {"properties": {"algorithm": _names(registry.searches())}},
            "output": {
                "properties": {"formats": {"type": "array", "items": formats}, **switches},
                "propertyNames": {"enum": ["formats", *switches, *formats["enum"]]},
            },
        }
    }


def _of(declared: Any) -> Schema:
    """msgspec's schema for a type, with what it refers to written in place."""
    [schema], parts = msgspec.json.schema_components([declared], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            # A class's name and docstring are for those who read the source.
            part = {
                k: v for k, v in parts[node["$ref"]].items() if k not in ("title", "description")
            }
            node = part | {k: v for k, v in node.items() if k != "$ref"}
        return {key: inlined(value) for key, value in node.items()}

    result: Schema = inlined(msgspec.json.decode(msgspec.json.encode(schema)))
    return result


def _when(key: str, values: list[str], then: Schema) -> Schema:
    return {"if": {"properties": {key: {"enum": values}}, "required": [key]}, "then": then}


def _each(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _names(plugins: Iterable[Any]) -> Schema:
    return {"enum": sorted({plugin.name for plugin in plugins})}


def _or_ramp(schema: Schema) -> Schema:
    notes = {key: schema[key] for key in ("description", "default") if key in schema}
    return notes | {"anyOf": [{k: v for k, v in schema.items() if k not in notes}, _ref("ramp")]}


def _ramped(properties: dict[str, Schema]) -> dict[str, Schema]:
    def has_numbers(schema: Schema) -> bool:
        return any(f'"type": "{type}"' in json.dumps(schema) for type in ("integer", "number"))

    return {key: _or_ramp(s) if has_numbers(s) else s for key, s in properties.items()}
