"""Search-based procedural content generation: say what you want, get levels that provably meet it.

>>> import pcg
>>> [maze] = pcg.generate("maze", size=(21, 21), seed=7, require={"path_length": 80})
>>> len(maze.solution), pcg.check(maze).ok
(80, True)
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

__version__ = "0.2.0"

# Names are imported on first use, so that `pcg --help` pays for none of them.
_EXPORTS = {
    "verbs.check": ("check", "load"),
    "core.judge": ("Report",),
    "core.kernel": ("kernel",),
    "core.errors": (
        "GenerationError",
        "ImpossibleError",
        "InputError",
        "PcgError",
        "PluginError",
        "located",
        "unknown",
    ),
    "core.wording": ("counted", "short_number"),
    "recipe.user_code": ("plugin_error",),
    "verbs.compare.running": ("ExperimentError", "compare"),
    "verbs.generate.levels": ("LevelStream", "generate", "stream"),
    "verbs.play": ("play",),
    "core.agent": ("Agent", "Playthrough"),
    "core.cppn": ("Cppn",),
    "core.format": ("Format",),
    "core.generator": ("Generator",),
    "core.genome": ("Bits", "Genome", "Integers", "Joined", "Reals", "Seed"),
    "core.kind": ("Kind",),
    "core.level": ("Batch", "Level", "Problem"),
    "core.option_problem": ("OptionProblem", "Remedy"),
    "core.metric": ("batch_metric", "metric"),
    "core.search": ("Search",),
    "core.brief": ("Brief", "Limit"),
    "recipe.recipe": ("Recipe",),
    "verbs.repair.repair": ("Repair", "repair"),
    "engine.watching": ("CancelledError", "Progress"),
    "core.validation": ("Table", "about"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from .core.agent import Agent as Agent
    from .core.agent import Playthrough as Playthrough
    from .core.brief import Brief as Brief
    from .core.brief import Limit as Limit
    from .core.cppn import Cppn as Cppn
    from .core.errors import GenerationError as GenerationError
    from .core.errors import ImpossibleError as ImpossibleError
    from .core.errors import InputError as InputError
    from .core.errors import PcgError as PcgError
    from .core.errors import PluginError as PluginError
    from .core.errors import located as located
    from .core.errors import unknown as unknown
    from .core.format import Format as Format
    from .core.generator import Generator as Generator
    from .core.genome import Bits as Bits
    from .core.genome import Genome as Genome
    from .core.genome import Integers as Integers
    from .core.genome import Joined as Joined
    from .core.genome import Reals as Reals
    from .core.genome import Seed as Seed
    from .core.judge import Report as Report
    from .core.kernel import kernel as kernel
    from .core.kind import Kind as Kind
    from .core.level import Batch as Batch
    from .core.level import Level as Level
    from .core.level import Problem as Problem
    from .core.metric import batch_metric as batch_metric
    from .core.metric import metric as metric
    from .core.option_problem import OptionProblem as OptionProblem
    from .core.option_problem import Remedy as Remedy
    from .core.search import Search as Search
    from .core.validation import Table as Table
    from .core.validation import about as about
    from .core.wording import counted as counted
    from .core.wording import short_number as short_number
    from .engine.watching import CancelledError as CancelledError
    from .engine.watching import Progress as Progress
    from .recipe.recipe import Recipe as Recipe
    from .recipe.user_code import plugin_error as plugin_error
    from .verbs.check import check as check
    from .verbs.check import load as load
    from .verbs.compare.running import ExperimentError as ExperimentError
    from .verbs.compare.running import compare as compare
    from .verbs.generate import LevelStream as LevelStream
    from .verbs.generate import generate as generate
    from .verbs.generate import stream as stream
    from .verbs.play import play as play
    from .verbs.repair.repair import Repair as Repair
    from .verbs.repair.repair import repair as repair
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'pcg' has no attribute {name!r}")
        value = getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return __all__
