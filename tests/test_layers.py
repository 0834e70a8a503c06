"""Who may import whom, as docs/architecture.md has it. Lazy and type-only imports count."""

import ast
import importlib
import re

import pytest

import pcg
from support.outside import ROOT

LAYERS = [
    {"core", "rng"},
    {"grid"},
    {"kinds", "art", "search"},
    {"formats"},
    {"recipe"},
    {"engine", "jobs"},
    {"output"},
    {"verbs"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}
PACKAGES = {
    "pcg": "pcg",
    "generators": "pcg.generators",
    "fitness": "pcg.fitness",
    "cli": "pcg.cli",
}
IN_THE_MANUAL = (
    "pcg.fitness.interactive",
    "pcg.grid",
    "pcg.kinds.grid.level",
    "pcg.kinds.dungeon.game",
)


def imports_in(folder):
    """(file, module, name) of each import from this toolkit."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT)
        package = [*PACKAGES[folder].split("."), *file.parts[1:-1]]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found = [(alias.name, "") for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) - node.level + 1] if node.level else []
                module = ".".join([*base, *filter(None, [node.module])])
                found = [(module, alias.name) for alias in node.names]
            else:
                continue
            yield from ((file, *entry) for entry in found if entry[0].split(".")[0] == "pcg")


def part_of(module, name):
    """The folder or module directly under `pcg`, or else the name that `pcg` itself gives."""
    return f"{module}.{name}".split(".")[1]


def test_every_part_of_the_package_is_in_a_layer():
    parts = {path.stem for path in (ROOT / "pcg").glob("[a-z]*") if path.name != "py.typed"}
    assert parts == set(RANK)


def test_a_layer_imports_only_from_itself_and_from_those_before_it():
    upwards = [
        (str(file), module, name)
        for file, module, name in imports_in("pcg")
        if file.parts[1] not in ("__init__.py", "__main__.py")
        and name != "__version__"
        and RANK.get(part_of(module, name), len(LAYERS)) > RANK[file.parts[1].removesuffix(".py")]
    ]
    assert upwards == []


@pytest.mark.parametrize(("folder", "last"), [("generators", "formats"), ("fitness", "engine")])
def test_built_in_plug_ins_import_only_their_own_folder_and_the_early_layers(folder, last):
    allowed = {folder, *(name for name, rank in RANK.items() if rank <= RANK[last])}
    assert [entry for entry in imports_in(folder) if part_of(*entry[1:]) not in allowed] == []


def test_the_cli_uses_only_public_names():
    def is_public(module, name):
        if module == "pcg":
            return name in ("", "__version__", *pcg.__all__)
        if re.fullmatch(r"pcg\.verbs\.\w+", module):
            return name in getattr(importlib.import_module(module), "__all__", ())
        return module in IN_THE_MANUAL and not name.startswith("_")

    outside = [entry for entry in imports_in("cli") if part_of(*entry[1:]) != "cli"]
    assert outside
    assert [entry for entry in outside if not is_public(*entry[1:])] == []
