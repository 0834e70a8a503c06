"""Search-based procedural content generation: say what you want, get levels that provably meet it.

>>> import pcg
>>> [maze] = pcg.generate("maze", size=(21, 21), seed=7, require={"path_length": 80})
>>> len(maze.solution), pcg.check(maze).ok
(80, True)
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Names are imported on first use, so that `pcg --help` pays for none of them.
_EXPORTS = {
    "checking": ("Report", "check"),
    "compiled": ("kernel",),
    "errors": ("GenerationError", "ImpossibleError", "InputError", "PcgError", "PluginError"),
    "experiment.running": ("ExperimentError", "compare"),
    "generation": ("LevelStream", "generate", "stream"),
    "playing": ("play",),
    "plugin.agent": ("Agent", "Playthrough"),
    "plugin.cppn": ("Cppn",),
    "plugin.format": ("Format",),
    "plugin.generator": ("Generator",),
    "plugin.genome": ("Bits", "Genome", "Integers", "Joined", "Reals", "Seed"),
    "plugin.kind": ("Kind",),
    "plugin.level": ("Batch", "Level", "Problem"),
    "plugin.metric": ("batch_metric", "metric"),
    "plugin.search": ("Search",),
    "recipe.brief": ("Brief", "Limit"),
    "recipe.recipe": ("Recipe",),
    "repairing.repair": ("Repair", "repair"),
    "run.watching": ("CancelledError", "Progress"),
    "storage": ("load",),
    "validation": ("Table", "about"),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from .checking import Report as Report
    from .checking import check as check
    from .compiled import kernel as kernel
    from .errors import GenerationError as GenerationError
    from .errors import ImpossibleError as ImpossibleError
    from .errors import InputError as InputError
    from .errors import PcgError as PcgError
    from .errors import PluginError as PluginError
    from .experiment.running import ExperimentError as ExperimentError
    from .experiment.running import compare as compare
    from .generation import LevelStream as LevelStream
    from .generation import generate as generate
    from .generation import stream as stream
    from .playing import play as play
    from .plugin.agent import Agent as Agent
    from .plugin.agent import Playthrough as Playthrough
    from .plugin.cppn import Cppn as Cppn
    from .plugin.format import Format as Format
    from .plugin.generator import Generator as Generator
    from .plugin.genome import Bits as Bits
    from .plugin.genome import Genome as Genome
    from .plugin.genome import Integers as Integers
    from .plugin.genome import Joined as Joined
    from .plugin.genome import Reals as Reals
    from .plugin.genome import Seed as Seed
    from .plugin.kind import Kind as Kind
    from .plugin.level import Batch as Batch
    from .plugin.level import Level as Level
    from .plugin.level import Problem as Problem
    from .plugin.metric import batch_metric as batch_metric
    from .plugin.metric import metric as metric
    from .plugin.search import Search as Search
    from .recipe.brief import Brief as Brief
    from .recipe.brief import Limit as Limit
    from .recipe.recipe import Recipe as Recipe
    from .repairing.repair import Repair as Repair
    from .repairing.repair import repair as repair
    from .run.watching import CancelledError as CancelledError
    from .run.watching import Progress as Progress
    from .storage import load as load
    from .validation import Table as Table
    from .validation import about as about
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
