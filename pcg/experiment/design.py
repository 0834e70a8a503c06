"""An experiment as the user wrote it, and its arms, all validated before any run."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from ..errors import InputError, PcgError, located, unknown
from ..plugin.metric import Metric
from ..recipe.recipe import BatchKeys, Keys, Recipe, SearchKeys
from ..run.demands import variants
from ..run.fingerprint import digest, input_files
from ..run.plan import Plan
from ..run.planner import Planner
from ..validation import Table, about, convert, read_toml
from .keys import key_of

MAX_ARMS = 128
MAX_RUNS = 1_000_000
MAX_MEASURES = 32
RUN_COLUMNS = ("run", "seed", "status", "evaluations", "seconds")
SEVERAL_KEYS = "recipe"
"""The axis whose values are tables of any recipe keys."""

_SEEDS = 1_000_000_000
_MISTAKES_SHOWN = 5
_LONGEST_STEM = 80
_BATCH_ONLY = set(BatchKeys.__struct_fields__) - {"plugins"}
_EXAMPLES = {
    SEVERAL_KEYS: 'small = { generator = "maze", size = [21, 21] }',
    "search": 'brief = { algorithm = "ga", budget = 1000 }',
    "objectives": 'long = { path_length = "max" }',
    "options": "NAME = { OPTION = VALUE }",
}
"""For the axes whose values must be tables."""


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
    planner: Planner
    plan: Plan
    key: str
    """With a run's seed, it identifies that run's result."""

    def file(self, run: int) -> str:
        return f"{self.stem}-{run:03}.json"

    def seed(self, run: int) -> int:
        """Consecutive, from a start that is far from that of any other experiment seed."""
        return (int(digest(str(self.planner.seed).encode()), 16) + run) % _SEEDS


def measurable(planner: Planner, plan: Plan, names: list[str]) -> dict[str, Metric]:
    """The recipe's metrics, and installed ones and variants if it takes those to find `names`."""
    if plan.metrics.keys() >= set(names):
        return plan.metrics
    known = planner.registry.metrics(plan.kind, installed=True) | plan.metrics
    return known | variants(known, names)


class Design:
    """`source` is the path of an experiment file, or its keys. The keywords override them."""

    def __init__(self, source: Any = None, **overrides: Any) -> None:
        path = Path(source) if isinstance(source, str | PathLike) else None
        self.name = path.stem if path else "experiment"
        self.folder = path.absolute().parent if path else Path.cwd()
        with located(path):
            written = read_toml(path) if path else convert(source or {}, dict[str, Any])
            written = written | {
                key: value for key, value in overrides.items() if value is not None
            }
            if "recipe" not in written:
                raise InputError('it has no recipe; add recipe = "FILE.toml", or a [recipe] table')
            keys = convert(Recipe(**written).data, ExperimentKeys)
            self.question, self.runs = keys.question, keys.runs
            axes = {axis: _values_of(axis, values) for axis, values in keys.vary.items()}
            _refuse_overlap(axes)
            self.axes = [f"vary.{axis}" if axis in RUN_COLUMNS else axis for axis in axes]
            self._extra = {"files": keys.files}
            self.arms = self._arms(self._base(keys), axes)
            self.measure = self._measure(keys.measure)

    def files(self) -> set[Path]:
        """All that the runs read."""
        recipes = [(arm.recipe.data, arm.recipe.folder) for arm in self.arms]
        return {
            file for each in [*recipes, (self._extra, self.folder)] for file in input_files(*each)
        }

    def reread_files(self) -> set[Path]:
        """Those that each run loads afresh. A command's are left out: one may be its log."""
        recipes = [arm.recipe for arm in self.arms]
        own = (input_files(recipe.data | {"metrics": {}}, recipe.folder) for recipe in recipes)
        return {file for file in self.files() if file.suffix == ".py"}.union(*own)

    def _base(self, keys: ExperimentKeys) -> Recipe:
        for name in keys.files:
            if not input_files({"files": name}, self.folder):
                raise InputError(f"files: there is no file at {name!r}")
        with located("recipe"):
            if isinstance(keys.recipe, str) and keys.recipe.lower().endswith(".toml"):
                recipe = Recipe.load(self.folder / keys.recipe)
            elif isinstance(keys.recipe, Recipe):
                recipe = keys.recipe
            else:
                recipe = Recipe.of(convert(keys.recipe, Keys | str))  # type: ignore[arg-type]
                recipe.folder = self.folder
        # A run is one level, so what concerns a batch is left out.
        base = recipe.override(seed=recipe.data.get("seed", 0) if keys.seed is None else keys.seed)
        base.data = {key: value for key, value in base.data.items() if key not in _BATCH_ONLY}
        base.source = None
        return base

    def _arms(self, base: Recipe, axes: Mapping[str, Mapping[str, Keys]]) -> list[Arm]:
        count = math.prod(map(len, axes.values()))
        if count > MAX_ARMS or count * self.runs > MAX_RUNS:
            raise InputError(
                f"{count:,} arms of {self.runs:,} runs are over the limit of {MAX_ARMS} arms and "
                f"{MAX_RUNS:,} runs in all; split the experiment"
            )
        recipes = {}
        for labels in itertools.product(*axes.values()):
            recipes[labels] = base
            for values, label in zip(axes.values(), labels, strict=True):
                with located(f"arm {label!r}"):
                    recipes[labels] = recipes[labels].override(**values[label])
        # Generators bring budgets of their own, which would make the comparison unfair.
        written = [budget for budget in map(_budget_of, recipes.values()) if budget]
        common = max(written, default=SearchKeys().budget)
        arms: list[Arm] = []
        mistakes: dict[str, PcgError] = {}
        for labels, recipe in recipes.items():
            if isinstance(search := recipe.data.get("search", {}), dict) and "budget" not in search:
                recipe = recipe.override(search={"budget": common})
            try:
                arms.append(self._arm(labels, recipe, arms))
            except PcgError as error:
                cause = str(error)
                error.args = (f"arm {', '.join(labels)}: {cause}" if labels else cause,)
                mistakes.setdefault(cause, error)
        if mistakes:
            worst = max(mistakes.values(), key=lambda error: error.exit_status)
            worst.args = ("\n".join(map(str, list(mistakes.values())[:_MISTAKES_SHOWN])),)
            raise worst
        return arms

    def _arm(self, labels: tuple[str, ...], recipe: Recipe, earlier: list[Arm]) -> Arm:
        planner = Planner(recipe)
        plan = planner.plan(0)
        name = ", ".join(labels) or plan.generator.name
        stem = "-".join(re.sub(r"[^\w.+-]+", "_", label) for label in labels or [plan.kind.name])
        stem = stem.encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(".-") or "arm"
        while any(arm.stem.casefold() == stem.casefold() for arm in earlier):
            stem += f"_{len(earlier)}"
        key = key_of(recipe, plan, self._extra, self.folder)
        return Arm(labels, name, stem, recipe, planner, plan, key)

    def _measure(self, written: list[str]) -> list[str]:
        """By default: what any arm asks for, and then the kind's headline."""
        plans = [arm.plan for arm in self.arms]
        asked = [name for plan in plans for name in (*plan.brief.objectives, *plan.brief.require)]
        usual = [*asked, *plans[0].kind.headline]
        shared = [name for name in usual if all(name in plan.metrics for plan in plans)]
        names = list(dict.fromkeys(written or shared))[:MAX_MEASURES]
        for arm in self.arms:
            metrics = measurable(arm.planner, arm.plan, names)
            for name in names:
                with located("measure"), located(arm is not self.arms[0] and f"arm {arm.name}"):
                    if name not in metrics:
                        raise unknown(f"{arm.plan.kind.name} metric", name, metrics)
                    if name in (*RUN_COLUMNS, *self.axes):
                        raise InputError(
                            f"runs.csv has a column {name!r} already; rename the metric"
                        )
        return names


def _values_of(axis: str, values: Keys | list[Any]) -> dict[str, Keys]:
    """For each of an axis's labels, the recipe keys that it changes."""
    with located(f"vary.{axis}"):
        if not values:
            raise InputError("give it at least one value")
        if isinstance(values, list):
            named = {_label(value): value for value in values}
            if len(named) < len(values):
                raise InputError("a value is listed twice; leave one out")
            values = named
        changes = {}
        for label, value in values.items():
            if axis in _EXAMPLES and not isinstance(value, dict):
                raise InputError(f"{label}: each value is a named table, as in: {_EXAMPLES[axis]}")
            changes[label] = value if axis == SEVERAL_KEYS else {axis: value}
            for key in _BATCH_ONLY & changes[label].keys():
                raise InputError(f"{key!r} concerns a batch, and each run is one level; remove it")
        return changes


def _refuse_overlap(axes: Mapping[str, Mapping[str, Keys]]) -> None:
    """The later axis would win, and arms would be named after settings that they do not have."""
    owners: dict[str, str] = {}
    for axis, values in axes.items():
        for setting in itertools.chain.from_iterable(map(_settings, values.values())):
            if owners.setdefault(setting, axis) != axis:
                raise InputError(
                    f"vary.{owners[setting]} and vary.{axis} both set {setting}; "
                    "leave it to one of them"
                )


def _settings(changes: Keys) -> Iterator[str]:
    """What they replace. Tables change key by key, but for the objectives."""
    for key, value in changes.items():
        if isinstance(value, dict) and key != "objectives":
            yield from (f"{key}.{inner}" for inner in value)
        elif key != "plugins":
            yield key


def _label(value: Any) -> str:
    if isinstance(value, dict):
        raise InputError("give each table a name, as in: short = { budget = 1000 }")
    return "x".join(map(_label, value)) if isinstance(value, list) else str(value)


def _budget_of(recipe: Recipe) -> int | None:
    search = recipe.data.get("search")
    budget = search.get("budget") if isinstance(search, dict) else None
    return budget if isinstance(budget, int) else None
