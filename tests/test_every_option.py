"""Every declared option and flag changes the result or is refused, and `check` holds levels to
those that show in them. The cases are in `support/option_cases.py`."""

import functools
import json
import re
import shutil
from concurrent.futures import Future
from unittest import mock

import click
import pytest
from click.testing import CliRunner

import pcg
from pcg.cli.main import pcg as commands
from pcg.core.registry import Registry
from pcg.kinds.dungeon.settings import Temperament, temperaments
from pcg.recipe.toml_text import inline
from pcg.verbs.check import Checker
from support import option_cases as cases
from support import outside

REGISTRY = Registry()


def built_in(plugins):
    return [plugin for plugin in dict.fromkeys(plugins) if plugin.__module__.startswith("pcg.")]


def declared(plugins):
    return [
        pytest.param(plugin, name, id=f"{plugin.name}-{name}")
        for plugin in built_in(plugins)
        for name in plugin.Options.__struct_encode_fields__
    ]


def case_of(table, name, *owners):
    for key in (*(f"{owner}:{name}" for owner in owners), name):
        if key in table:
            return table[key]
    pytest.fail(f"{name} of {owners[0]} has no case in support/option_cases.py")


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    cases.write_inputs(folder)
    generated(recipe_for("dungeon", options={"floor": 3})).save(folder / "dungeon.json")
    return folder


def recipe_for(generator, **keys):
    usual = {"generator": generator, "seed": 1, "objectives": {}}
    return usual | cases.KIND_RECIPES[generator.partition(".")[0]] | keys


def generated(recipe):
    return _generated(json.dumps(recipe))


@functools.cache
def _generated(text):
    return pcg.generate(json.loads(text))[0]


@pytest.mark.parametrize(("generator", "name"), declared(REGISTRY.generators()))
def test_a_generators_option_takes_effect_and_is_checked(generator, name, inputs, monkeypatch):
    monkeypatch.chdir(inputs)
    case = case_of(cases.GENERATORS, name, generator.name, generator.name.partition(".")[0])
    keys = case.keys | {"search": {"budget": 300}} if case.keys else {}
    without = recipe_for(generator.name, options=case.beside, **keys)
    recipe = without | {"options": case.beside | {name: case.value}}
    if case.refusal:
        with pytest.raises(pcg.InputError, match=case.refusal):
            generated(recipe)
        return
    level = generated(recipe)
    assert level != generated(without)

    checker = Checker(recipe)
    read_back = level.kind.from_json(level.kind.to_json(level))
    assert checker.check(read_back, thorough=False).problems == []
    unpinned = {key: value for key, value in case.beside.items() if key != "sketch"}
    report = checker.check(generated(without | {"options": unpinned}), thorough=False)
    named = f"options.{'sketch' if 'sketch' in case.beside else name} "
    assert bool(report.problems) == case.checked
    assert all(p.code == "option" and p.message.startswith(named) for p in report.problems)


def test_the_manual_says_which_options_are_checked():
    text = (outside.ROOT / "docs/recipes.md").read_text("utf-8")
    section = text.partition("## Options that are checked")[2].partition("\n## ")[0]
    rows = [row.split("|")[2] for row in section.splitlines() if row.startswith("| ")]
    checked = {key.rpartition(":")[2] for key, case in cases.GENERATORS.items() if case.checked}
    assert set(re.findall(r"`(\w+)`", "".join(rows))) == checked
    unchecked = {
        key for key, case in cases.GENERATORS.items() if not (case.checked or case.refusal)
    }
    assert unchecked <= set(re.findall(r"`(\w+)`", section.rpartition("|")[2]))


@pytest.mark.parametrize(("search", "name"), declared(REGISTRY.searches()))
def test_a_searchs_option_takes_effect(search, name):
    case = case_of(cases.SEARCHES, name, search.name)
    table = {"algorithm": search.name, "budget": 500} | case.beside
    goals = {"elongation": "max", "total_turning": "max"}
    recipe = recipe_for("track.polar", objectives=goals, require={"length": {"max": 1500}})
    changed = generated(recipe | {"search": table | {name: case.value}})
    assert changed != generated(recipe | {"search": table})


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(("format", "name"), declared(REGISTRY.formats()))
def test_a_formats_option_takes_effect(format, name, inputs, tmp_path, monkeypatch):
    monkeypatch.chdir(inputs)
    case = case_of(cases.FORMATS, name, format.name)
    kind = next(k for k in cases.KIND_RECIPES if REGISTRY.kind(k).is_among(format.writes))
    level = generated(recipe_for(kind, options={"hills": 10} if kind == "track" else {}))
    keys = {"terrain": {"require": {"slope": level.metrics.get("slope")}}}.get(kind, {})
    source = tmp_path / "level.json"
    level.save(source)
    data = json.loads(source.read_text())
    data["provenance"]["recipe"] |= keys
    source.write_text(json.dumps(data))

    def export(folder, options):
        flags = [f"--option={format.name}.{k}={inline(v)}" for k, v in options.items()]
        words = ["export", str(source), "--format", format.name, "-o", str(tmp_path / folder)]
        return CliRunner().invoke(commands, words + flags, catch_exceptions=False)

    without, changed = export("a", case.beside), export("b", case.beside | {name: case.value})
    assert changed.exit_code == 0, changed.output
    assert bool(without.exit_code) == bool(case.refusal) and case.refusal in without.stderr
    assert files_in(tmp_path / "a") != files_in(tmp_path / "b")


AGENT_OPTIONS = [
    *((agent, name) for agent in temperaments({}) for name in Temperament.__struct_fields__),
    *((agent, "like") for agent in temperaments({})),
    *(
        (agent.name, name)
        for kind in REGISTRY.kinds()
        for agent in built_in(REGISTRY.agents(kind))
        for name in agent.Options.__struct_encode_fields__
    ),
]


@pytest.mark.parametrize(("agent", "name"), AGENT_OPTIONS)
def test_an_agents_option_takes_effect_or_is_refused(agent, name):
    case = case_of(cases.AGENTS, name, agent)

    def moves(level, table):
        recipe = {"generator": "dungeon", "agents": {agent: table}} | case.keys
        return pcg.play(level, agent, recipe=recipe).moves

    levels = (generated(recipe_for("dungeon", seed=n, options={"floor": 3})) for n in range(12))
    if case.refusal:
        with pytest.raises(pcg.InputError, match=f"agents.{agent}.*{name}.*{case.refusal}"):
            moves(next(levels), {name: case.value})
    else:
        assert any(moves(level, {name: case.value}) != moves(level, {}) for level in levels)


def test_an_agent_without_options_refuses_them():
    for agent in {a.name for a in REGISTRY.agents(REGISTRY.kind("dungeon"))} - {*temperaments({})}:
        with pytest.raises(pcg.InputError, match=f"agents.{agent}"):
            pcg.generate("dungeon", agents={agent: {"sight": 2}})


class PoolInThisProcess:
    """Stands in for worker processes or a cluster, and prints what it was asked to be."""

    size, died = 1, ()

    def __init__(self, what, *_):
        click.echo(f"a pool of {what}")

    def submit(self, function, *args):
        future = Future()
        future.set_result(function(*args))
        return future

    def first_done(self, futures):
        return futures[0]

    def close(self):
        pass


def listen(port):
    click.echo(f"port {port}")
    return mock.MagicMock()


def serve(store, _, *, browse):
    click.echo(f"{store.path}, browse {browse}")
    store.close()


@pytest.fixture(scope="module")
def outcome(inputs, tmp_path_factory):
    """A command line's exit status, and all that it prints and writes, in a fresh folder."""

    def run(line):
        folder = shutil.copytree(inputs, tmp_path_factory.mktemp("run") / "here")
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            patch.setattr("pcg.jobs.runner.LocalPool", PoolInThisProcess)
            patch.setattr("pcg.jobs.runner.WORTH_A_POOL_SECONDS", float("inf"))
            patch.setattr("pcg.jobs.cluster.Cluster", PoolInThisProcess)
            if line.startswith("studio"):
                outside.module("uvicorn")
                patch.setattr("pcg.cli.studio.server.listen", listen)
                patch.setattr("pcg.cli.studio.server.serve", serve)
            result = CliRunner().invoke(commands, line.split(), catch_exceptions=False)
        files = files_in(folder)
        # These hold times, which differ from run to run.
        if line.startswith(("compare", "studio")):
            files = dict.fromkeys(files)
        files = {name: data for name, data in files.items() if "__pycache__" not in name}
        return result.exit_code, re.sub(r"[\d.,]+ ?m?s\b", "", result.stdout), files, result.stderr

    return functools.cache(run)


FLAGS = [
    (name, max(parameter.opts, key=len))
    for name in commands.list_commands(None)
    for parameter in commands.get_command(None, name).params
    if isinstance(parameter, click.Option)
]


@pytest.mark.parametrize(("command", "name"), FLAGS)
def test_a_flag_takes_effect(command, name, outcome):
    flag = case_of(cases.FLAGS, name, command)
    line = flag.command or cases.COMMANDS[command]
    assert flag.given.startswith(name) and line.startswith(command)
    without, changed = outcome(line), outcome(f"{line} {flag.given}")
    assert (without[0], changed[0]) == flag.statuses, (without[3], changed[3])
    assert without[:3] != changed[:3]
    assert without[:3] == outcome(f"{line} ")[:3], "the command differs from run to run anyway"
