"""The `[metrics]` table: formulas, Python functions, external commands and saved models."""

from __future__ import annotations

import dataclasses
import graphlib
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..core.errors import InputError, PluginError, located, unknown
from ..core.level import Level
from ..core.metric import Metric, metric
from ..core.validation import Table, convert
from .formula import Formula
from .learned import Model
from .user_code import load_file

COMMAND_TIMEOUT = 60.0
MAX_METRICS = 100
_OUTPUT_TAIL_BYTES = 4096


class MetricTable(Table):
    formula: str | None = None
    python: Any = None
    command: Annotated[list[str], msgspec.Meta(min_length=1)] | None = None
    model: str | None = None
    timeout: Annotated[float, msgspec.Meta(gt=0, le=86_400)] | None = None
    scale: Annotated[float, msgspec.Meta(ge=1e-12, le=1e15)] | None = None
    costly: bool | None = None


def with_user_metrics(
    known: Mapping[str, Metric], written: Mapping[str, Any], folder: Path
) -> dict[str, Metric]:
    """The `known` metrics, and those of a recipe's `[metrics]` table."""
    if len(written) > MAX_METRICS:
        raise InputError(f"a recipe defines at most {MAX_METRICS}", place="metrics")
    metrics = dict(known)
    for name, entry in written.items():
        with located(f"metrics.{name}"):
            if name in known:
                raise InputError("there is a metric of this name already", "choose another")
            if not name.isidentifier():
                raise InputError("a metric's name is made of letters, digits and underscores")
            table = convert({"python": entry} if callable(entry) else entry, MetricTable)
            declared = {"scale": table.scale, "costly": table.costly}
            changes: dict[str, Any] = {k: v for k, v in declared.items() if v is not None}
            metrics[name] = dataclasses.replace(_define(table, folder), name=name, **changes)
    _link_formulas(metrics)
    return metrics


def names_in_formulas(written: Mapping[str, Any]) -> list[str]:
    formulas = (entry.get("formula") for entry in written.values() if isinstance(entry, dict))
    return [name for text in formulas for name in re.findall(r"\w+", str(text or ""))]


def inputs_of(metric: Metric) -> list[str]:
    return metric.function.inputs if isinstance(metric.function, Formula | Model) else []


def _define(table: MetricTable, folder: Path) -> Metric:
    if [table.formula, table.python, table.command, table.model].count(None) != 3:
        raise InputError("give exactly one of `formula`, `python`, `command` and `model`")
    if table.formula is not None:
        return Metric(name="", function=Formula(table.formula), takes="metrics")
    if table.model is not None:
        model = Model.load(folder / table.model)
        return Metric(name="", function=model, takes="metrics", summary=model.summary, whole=False)
    if table.command is not None:
        return metric()(_Command(table.command, table.timeout or COMMAND_TIMEOUT, folder))
    function = table.python if callable(table.python) else _function_in(str(table.python), folder)
    defined = function if isinstance(function, Metric) else metric()(function)
    if table.timeout:
        return dataclasses.replace(defined, function=_impatient(defined.function, table.timeout))
    return defined


def _link_formulas(metrics: dict[str, Metric]) -> None:
    """Check each formula's inputs. A formula is costly if one of them is."""
    inputs = {name: inputs_of(metric) for name, metric in metrics.items() if inputs_of(metric)}
    for name, needed in inputs.items():
        if missing := [input for input in needed if input not in metrics]:
            with located(f"metrics.{name}"):
                raise unknown("metric", missing[0], metrics)
    try:
        order = list(graphlib.TopologicalSorter(inputs).static_order())
    except graphlib.CycleError as error:
        cycle = " -> ".join(error.args[1])
        raise InputError(f"formulas go round in a circle: {cycle}", place="metrics") from None
    for name in order:
        if any(metrics[input].costly for input in inputs.get(name, ())):
            metrics[name] = dataclasses.replace(metrics[name], costly=True)


def _function_in(reference: str, folder: Path) -> Any:
    file, _, name = reference.rpartition(":")
    if not file:
        raise InputError(f'expected "FILE.py:FUNCTION", got {reference!r}')
    functions = {k: v for k, v in vars(load_file(folder / file)).items() if callable(v)}
    if name not in functions:
        with located(file):
            raise unknown("function", name, functions)
    return functions[name]


def _impatient(function: Callable[[Any], Any], timeout: float) -> Callable[[Any], Any]:
    """Python cannot stop a function, so one that overruns is left behind on a daemon thread."""

    def call(measured: Any) -> Any:
        result: Future[Any] = Future()

        def work() -> None:
            try:
                result.set_result(function(measured))
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        if not wait([result], timeout).done:
            raise _timed_out(timeout)
        return result.result()

    return call


def _timed_out(timeout: float) -> PluginError:
    return PluginError(f"timed out after {timeout:g} s", "raise its `timeout`")


class _Command:
    """Runs a program, without a shell, in the recipe's folder. Its last line is the number."""

    def __init__(self, words: list[str], timeout: float, folder: Path) -> None:
        has_folder = Path(words[0]).name != words[0]
        program = shutil.which(str(folder / words[0]) if has_folder else words[0])
        if program is None:
            raise InputError(f"cannot find the program {words[0]!r}, or it is not executable")
        self.words = [program, *words[1:]]
        self.timeout = timeout
        self.folder = folder

    def __call__(self, level: Level) -> float:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            file, out, err = (Path(scratch, name) for name in ("level.json", "out", "err"))
            dataclasses.replace(level, metrics={}).save(file)
            words = [word.replace("{level}", str(file)) for word in self.words]
            # Files, not pipes: a grandchild that holds a pipe open would outlast the timeout.
            with file.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
                streams: dict[str, Any] = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
                try:
                    done = subprocess.run(words, cwd=self.folder, timeout=self.timeout, **streams)
                except subprocess.TimeoutExpired:
                    raise _timed_out(self.timeout) from None
            if done.returncode:
                raise PluginError(f"its command exited with {done.returncode}: {_last_line(err)}")
            printed = _last_line(out)
        try:
            return float(printed)
        except ValueError:
            raise PluginError(f"its command printed {printed[:80]!r}, not a number") from None


def _last_line(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _OUTPUT_TAIL_BYTES))
        return file.read().decode(errors="replace").strip().rpartition("\n")[2]
