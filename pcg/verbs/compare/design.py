"""An experiment as the user wrote it, and its arms, all validated before any run."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from ...core.errors import InputError, PcgError, located, unknown
from ...core.files import digest
from ...core.metric import Metric
from ...core.validation import Table, about, convert, read_toml
from ...output.fingerprint import input_files
from ...recipe.criteria import variants
from ...recipe.level_setup import LevelSetup
from ...recipe.recipe import Keys, LevelKeys, Recipe, SearchKeys, split
from ...recipe.resolver import Resolver
from .axes import SEQUENCE_KEYS, Setting, axes_of
from .keys import key_of

MAX_ARMS = 128
MAX_RUNS = 1_000_000
MAX_MEASURES = 32
RUN_COLUMNS = ("run", "seed", "status", "evaluations", "seconds")

_SEEDS = 1_000_000_000
_MISTAKES_SHOWN = 5
_LONGEST_STEM = 80


class ExperimentKeys(Table):
    recipe: Any
    question: Annotated[str, about("The report's title", max_length=500)] = ""
    runs: Annotated[int, about("Of each arm", ge=1, le=MAX_RUNS)] = 30
    seed: Annotated[int, about("What the runs' seeds are drawn from", ge=0)] | None = None
    measure: Annotated[list[str], about("Metrics", max_length=MAX_MEASURES)] = []
    files: Annotated[list[str], about("Files and folders that plug-ins read by themselves")] = []
    vary: dict[str, Keys | list[Any]] = {}


@dataclass(frozen=True)
class Arm:
    """One combination of the axes' values."""

    labels: tuple[str, ...]
    name: str
    stem: str
    """What its level files' names begin with."""
    recipe: Recipe
    resolver: Resolver
    setup: LevelSetup
    key: str
    """With a run's seed, it identifies that run's result."""

    def file(self, run: int) -> str:
        return f"{self.stem}-{run:03}.json"

    def seed(self, run: int) -> int:
        """Runs have consecutive seeds. The first is a hash, so that experiments share none."""
        return (int(digest(str(self.resolver.seed).encode()), 16) + run) % _SEEDS


def measurable(resolver: Resolver, setup: LevelSetup, names: list[str]) -> dict[str, Metric]:
    """The recipe's metrics, and installed ones and variants if it takes those to find `names`."""
    if setup.metrics.keys() >= set(names):
        return setup.metrics
    known = resolver.registry.metrics(setup.kind, installed=True) | setup.metrics
    return known | variants(known, names)


class Design:
    """`source` is the path of an experiment file, or its keys. The keywords override them."""

    def __init__(self, source: Any = None, **overrides: Any) -> None:
        path = Path(source) if isinstance(source, str | PathLike) else None
        self.name = path.stem if path else "experiment"
        self.folder = path.absolute().parent if path else Path.cwd()
        with located(path):
            written = read_toml(path) if path else dict(convert(source or {}, dict[str, Any]))
            written |= {key: value for key, value in overrides.items() if value is not None}
            _refuse_recipe_keys(written)
            keys = convert(Recipe(**written).data, ExperimentKeys)
            self.question, self.runs = keys.question, keys.runs
            axes = axes_of(keys.vary)
            self.axes = [f"vary.{axis}" if axis in RUN_COLUMNS else axis for axis in axes]
            self._extra = {"files": keys.files}
            self.arms = self._arms(self._base(keys), axes)
            self.measure = self._measure(keys.measure)

    def files(self) -> set[Path]:
        """Every file that the runs read."""
        of_arms = (input_files(arm.recipe.data, arm.recipe.folder) for arm in self.arms)
        return set(input_files(self._extra, self.folder)).union(*of_arms)

    def reread_files(self) -> set[Path]:
        """The files that each run loads again. A metric's command may write to its own files."""
        recipes = [arm.recipe for arm in self.arms]
        own = (input_files(recipe.data | {"metrics": {}}, recipe.folder) for recipe in recipes)
        return {file for file in self.files() if file.suffix == ".py"}.union(*own)

    def _base(self, keys: ExperimentKeys) -> Recipe:
        for name in keys.files:
            if not input_files({"files": name}, self.folder):
                raise InputError(f"there is no file at {name!r}", place="files")
        with located("recipe"):
            if isinstance(keys.recipe, str) and keys.recipe.lower().endswith(".toml"):
                recipe = Recipe.load(self.folder / keys.recipe)
            elif isinstance(keys.recipe, Recipe):
                recipe = keys.recipe
            else:
                recipe = Recipe.of(convert(keys.recipe, Keys | str))  # type: ignore[arg-type]
                recipe.folder = self.folder
        # A run is one level, so the keys of a sequence of levels are left out.
        base = recipe.override(seed=recipe.data.get("seed", 0) if keys.seed is None else keys.seed)
        base.data = {key: value for key, value in base.data.items() if key not in SEQUENCE_KEYS}
        base.source = None
        return base

    def _arms(self, base: Recipe, axes: Mapping[str, list[Setting]]) -> list[Arm]:
        count = math.prod(map(len, axes.values()))
        if count > MAX_ARMS or count * self.runs > MAX_RUNS:
            raise InputError(
                f"{count:,} arms of {self.runs:,} runs are over the limit of {MAX_ARMS} arms and "
                f"{MAX_RUNS:,} runs in all",
                "split the experiment",
            )
        recipes = {}
        for settings in itertools.product(*axes.values()):
            recipes[settings] = base
            # Changing the algorithm drops the search's options, so that change is made first.
            for setting in sorted(settings, key=lambda s: "search.algorithm" not in s.replaces()):
                with located(f"arm {setting.name!r}"):
                    recipes[settings] = recipes[settings].override(**setting.changes)
        # Generators bring budgets of their own, which would make the comparison unfair.
        written = [budget for budget in map(_budget_of, recipes.values()) if budget]
        common = max(written, default=SearchKeys().budget)
        arms: list[Arm] = []
        mistakes: dict[str, PcgError] = {}
        for settings, recipe in recipes.items():
            if isinstance(search := recipe.data.get("search", {}), dict) and "budget" not in search:
                recipe = recipe.override(search={"budget": common})
            try:
                arms.append(self._arm(settings, recipe, arms))
            except PcgError as error:
                mistakes.setdefault(str(error), error)
                if settings:
                    error.places.insert(0, f"arm {_name_of(settings)}")
        if errors := list(mistakes.values()):
            worst = max(errors, key=lambda error: error.exit_status)
            if len(errors) == 1:
                raise worst
            raise type(worst)("\n".join(map(str, errors[:_MISTAKES_SHOWN])))
        return arms

    def _arm(self, settings: tuple[Setting, ...], recipe: Recipe, earlier: list[Arm]) -> Arm:
        resolver = Resolver(recipe)
        setup = resolver.setup(0)
        labels = tuple(setting.label for setting in settings)
        name = _name_of(settings) or setup.generator.name
        stem = "-".join(re.sub(r"[^\w.+-]+", "_", label) for label in labels or [setup.kind.name])
        stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(".-") or "arm"
        while any(arm.stem.casefold() == stem.casefold() for arm in earlier):
            stem += f"_{len(earlier)}"
        key = key_of(recipe, setup, self._extra, self.folder)
        return Arm(labels, name, stem, recipe, resolver, setup, key)

    def _measure(self, written: list[str]) -> list[str]:
        """By default: what any arm asks for, and then the kind's headline."""
        setups = [arm.setup for arm in self.arms]
        asked = [name for s in setups for name in (*s.brief.objectives, *s.brief.require)]
        usual = [*asked, *setups[0].kind.headline]
        shared = [name for name in usual if all(name in setup.metrics for setup in setups)]
        names = list(dict.fromkeys(written or shared))[:MAX_MEASURES]
        for arm in self.arms:
            metrics = measurable(arm.resolver, arm.setup, names)
            for name in names:
                with located("measure"), located(arm is not self.arms[0] and f"arm {arm.name}"):
                    if name not in metrics:
                        raise unknown(f"{arm.setup.kind.name} metric", name, metrics)
                    if name in (*RUN_COLUMNS, *self.axes):
                        raise InputError(
                            f"runs.csv has a column {name!r} already", "rename the metric"
                        )
        return names


def _refuse_recipe_keys(written: Keys) -> None:
    if "recipe" not in written:
        raise InputError("it has no recipe", 'add recipe = "FILE.toml", or a [recipe] table')
    _, others = split(written, ExperimentKeys)
    if key := next(iter(split(others, LevelKeys)[0]), None):
        raise InputError(f"{key!r} belongs in the recipe", f"move it there, as recipe.{key}")


def _name_of(settings: tuple[Setting, ...]) -> str:
    return ", ".join(setting.name for setting in settings)


def _budget_of(recipe: Recipe) -> int | None:
    search = recipe.data.get("search")
    budget = search.get("budget") if isinstance(search, dict) else None
    return budget if isinstance(budget, int) else None
