"""Finding plug-ins by name, importing as little as possible.

A plug-in is a `Metric`, or a subclass of `Kind`, `Generator`, `Search`, `Format` or `Agent` that
sets `name`, at the top level of a module. They are looked for among what the user passed, then in
this package, then in the `pcg.plugins` entry points. The package's own are in the module or folder
of their name or their kind's, so that adding one takes one new file.
"""

from __future__ import annotations

import functools
import importlib.util
import itertools
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any, TypeVar

from .agent import Agent
from .errors import InputError, PluginError, unknown
from .format import Format
from .generator import Generator
from .kind import Kind
from .metric import Metric
from .plugin import ANY_KIND, Plugin
from .search import Search

ENTRY_POINT_GROUP = "pcg.plugins"

P = TypeVar("P", bound=Plugin)

_found_by_all: dict[tuple[str, str], Any] = {}
"""What registries without plug-ins of their own have looked up."""
_package_of: dict[int, Any] = {}
"""The distribution that each installed plug-in came in, by the plug-in's `id`."""


class Registry:
    """The plug-ins that one recipe can see: the built-in and installed ones, and its own."""

    def __init__(self, plugins: Iterable[object] = ()) -> None:
        self._own = [plugin for source in plugins for plugin in _declared_by(source)]
        self._found = {} if self._own else _found_by_all
        self._used: set[int] = set()

    def packages(self) -> dict[str, str]:
        """The version of each installed package whose plug-ins this registry has given out."""
        packages = filter(None, (_package_of.get(id) for id in self._used))
        return {package.name: package.version for package in packages}

    def kind(self, name: str) -> Kind[Any]:
        return self._one("kind", name, self._kinds, name)()

    def kinds(self) -> list[Kind[Any]]:
        return [kind() for kind in _first_of_each_name(self._kinds(""))]

    def generator(self, name: str) -> type[Generator]:
        """The generator `kind.name`, or the best one of a bare kind."""
        kind_name, dot, short_name = name.partition(".")
        try:
            kind = self.kind(kind_name)
        except InputError:
            known = [k.name for k in self.kinds()] + [g.name for g in self.generators()]
            raise unknown("generator", name, known) from None
        if dot:
            return self._one("generator", name, self._generators(kind_name), short_name)
        if kind.default_generator:
            return self.generator(kind.default_generator)
        if generator := next(self._generators(name)(""), None):
            return generator
        raise InputError(f"the kind {name!r} has no generator", f"add one named {name}.something")

    def generators(self) -> list[type[Generator]]:
        found = (generator for k in self.kinds() for generator in self._generators(k.name)(""))
        return _first_of_each_name(found)

    def search(self, name: str) -> type[Search]:
        return self._one("search", name, self._searches, name.replace("-", "_"))

    def searches(self) -> list[type[Search]]:
        return _first_of_each_name(self._searches(""))

    def writer(self, name: str, kind: Kind[Any]) -> type[Format]:
        def writers(word: str) -> Iterator[type[Format]]:
            return (format for format in self.formats(word) if kind.is_among(format.writes))

        return self._one(f"{kind.name} format", name, writers, name)

    def formats(self, word: str = "") -> Iterator[type[Format]]:
        return self._classes(Format, _built_in("pcg.formats", word))

    def agent(self, name: str, kind: Kind[Any]) -> Agent:
        return self._one(f"{kind.name} agent", name, lambda _: self.agents(kind), name)()

    def agents(self, kind: Kind[Any]) -> list[type[Agent]]:
        agents = self._classes(Agent, _fitness_of(kind.name, *kind.families))
        return _first_of_each_name(agent for agent in agents if kind.is_among(agent.kinds))

    def metrics(self, kind: Kind[Any], *, installed: bool = False) -> dict[str, Metric]:
        """A kind's metrics. Installed ones are added on request, or where the kind is one too, so
        that installing a package does not change the level files of a recipe that never names it.
        """
        metrics = dict(_built_in_metrics(kind.name, *kind.families))
        plugins = list(self._own)
        if installed or type(kind) not in (*self._own, *_built_in("pcg.kinds", kind.name)):
            plugins += _installed()
        for metric in _metrics_among(plugins, kind):
            metrics.setdefault(metric.name, metric)
            self._used.add(id(metric))
        return metrics

    def hidden_metrics(self, kind: Kind[Any]) -> list[str]:
        """The names of the recipe's own metrics that another one has already."""
        own = _metrics_among(self._own, kind)
        return [metric.name for metric in own if self.metrics(kind)[metric.name] != metric]

    def _kinds(self, word: str) -> Iterator[type[Kind[Any]]]:
        return self._classes(Kind, _built_in("pcg.kinds", word))

    def _searches(self, word: str) -> Iterator[type[Search]]:
        return self._classes(Search, _built_in("pcg.search", word))

    def _generators(self, kind: str) -> Callable[[str], Iterator[type[Generator]]]:
        def generators(word: str) -> Iterator[type[Generator]]:
            has_folder = kind in _module_names("pcg.generators")
            built_in = _built_in(f"pcg.generators.{kind}", word) if has_folder else ()
            found = self._classes(Generator, built_in)
            return (generator for generator in found if generator.name.startswith(f"{kind}."))

        return generators

    def _classes(self, base: type[P], built_in: Iterable[object]) -> Iterator[type[P]]:
        def every() -> Iterator[object]:
            yield from self._own
            yield from built_in
            yield from _installed()

        return (p for p in every() if isinstance(p, type) and issubclass(p, base))

    def _one(
        self, what: str, name: str, among: Callable[[str], Iterable[type[P]]], word: str
    ) -> type[P]:
        found: type[P] | None = self._found.get((what, name))
        found = found or next((plugin for plugin in among(word) if plugin.name == name), None)
        if found is None:
            raise unknown(what, name, (plugin.name for plugin in among("")))
        self._found[what, name] = found
        self._used.add(id(found))
        return found


def _first_of_each_name(plugins: Iterable[type[P]]) -> list[type[P]]:
    by_name: dict[str, type[P]] = {}
    for plugin in plugins:
        by_name.setdefault(plugin.name, plugin)
    return list(by_name.values())


def _is_plugin(value: object) -> bool:
    if isinstance(value, type):
        return issubclass(value, Plugin) and "name" in vars(value)
    return isinstance(value, Metric)


def _declared_by(source: object) -> list[object]:
    if isinstance(source, ModuleType):
        return [value for value in vars(source).values() if _is_plugin(value)]
    if not _is_plugin(source):
        raise InputError(
            f"{source!r} is not a plug-in: give a file, a module, a metric, or a subclass of "
            "Kind, Generator, Search, Format or Agent that sets `name`"
        )
    return [source]


@functools.cache
def _module_names(package: str) -> list[str]:
    """A plain module has none."""
    spec = importlib.util.find_spec(package)  # Listing a package must not import it.
    folders = (spec and spec.submodule_search_locations) or []
    return [module.name for module in pkgutil.iter_modules(folders)]


@functools.lru_cache(maxsize=512)
def _built_in(package: str, word: str) -> list[object]:
    """The plug-ins in a package's module `word`, or in all of its modules if that is empty."""
    names = [name for name in _module_names(package) if word in ("", name)]
    modules = [importlib.import_module(f"{package}.{name}") for name in names]
    return list(dict.fromkeys(plugin for module in modules for plugin in _declared_by(module)))


def _metrics_among(plugins: Iterable[object], kind: Kind[Any]) -> list[Metric]:
    return [p for p in plugins if isinstance(p, Metric) and kind.is_among(p.kinds)]


@functools.lru_cache(maxsize=64)
def _built_in_metrics(*words: str) -> dict[str, Metric]:
    metrics: dict[str, Metric] = {}
    for plugin in _fitness_of(*words):
        if isinstance(plugin, Metric) and {ANY_KIND, *words}.intersection(plugin.kinds):
            metrics.setdefault(plugin.name, plugin)
    return metrics


def _fitness_of(*words: str) -> list[object]:
    """Give a kind's name before its families', so that its own take the place of theirs."""
    plugins = []
    for word, folder in itertools.product(words, _module_names("pcg.fitness")):
        package = f"pcg.fitness.{folder}"
        if word in _module_names(package):
            plugins += _built_in(package, word) + _built_in(f"{package}.{word}", "")
    return plugins


@functools.cache
def _installed() -> list[object]:
    from importlib.metadata import entry_points

    plugins = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            declared = _declared_by(entry.load())
        except Exception as error:
            message = f"the installed plug-in {entry.name!r} ({entry.value}) failed to load"
            raise PluginError(f"{message}: {error!r}", "mend or uninstall it") from error
        _package_of.update(dict.fromkeys(map(id, declared), entry.dist))
        plugins += declared
    return plugins
