"""Writes reference.md from the plug-ins' own declarations."""

from pathlib import Path

from pcg.core.registry import Registry
from pcg.recipe.toml_text import inline
from pcg.verbs import list as catalogue


def table(headers, rows):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(headers), "|---" * len(headers) + "|", *map(line, rows)])


def options(entries):
    """One table for all of the entries, in which an option that several share stands once."""
    owners = {}
    for entry in entries:
        for option in entry["options"]:
            default = "" if option["default"] is None else f"`{inline(option['default'])}`"
            row = f"`{option['name']}`", default, option["summary"]
            owners.setdefault(row, []).append(f"`{entry['name']}`")
    rows = [
        (name, "all" if len(names) == len(entries) else ", ".join(names), default, summary)
        for (name, default, summary), names in owners.items()
    ]
    return [table(("option", "of", "default", "meaning"), rows)] if rows else []


def named(entries, *columns):
    def cell(value):
        return ", ".join(value) if isinstance(value, list) else value

    rows = []
    for entry in entries:
        flags = "".join(f" ({flag})" for flag in ("default", "costly") if entry.get(flag))
        cells = (cell(entry[column]) for column in (*columns, "summary"))
        rows.append((f"`{entry['name']}`{flags}", *cells))
    return [table(("name", *columns, "meaning"), rows)] if rows else []


def reference():
    registry = Registry()
    listed = {name: section(registry) for name, section in catalogue.SECTIONS.items()}
    parts = ["# Reference", "Everything that a recipe can name. `pcg list` prints the same."]
    for kind in registry.kinds():
        generators, metrics, agents = (
            [entry for entry in listed[name] if entry["kind"] == kind.name]
            for name in ("generators", "metrics", "agents")
        )
        parts += [f"## {kind.name.capitalize()}", "### Generators", *named(generators)]
        parts += [*options(generators), "### Metrics", *named(metrics, "unit")]
        parts += ["### Agents", *named(agents)] if agents else []
    parts += ["## Searches", "Options go in `[search]`.", *named(listed["searches"])]
    parts += [*options(listed["searches"]), "## Formats", "Options go in `[output.NAME]`."]
    parts += [*named(listed["formats"], "suffix", "reads", "writes"), *options(listed["formats"])]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("reference.md").write_text(reference(), "utf-8")
