"""`pcg.play`: having an agent play a level."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.agent import Agent, Playthrough
from ..core.errors import InputError, located, unknown
from ..core.files import explained, write_atomically
from ..core.level import Level
from ..core.registry import Registry
from ..kinds.grid.level import GridLevel
from ..output.signature import is_signed, signed
from .check import Checker

__all__ = ["Playtest", "play"]

MAX_RUNS = 100_000


def play(
    level: Level | str | PathLike[str],
    agent: str | None = None,
    *,
    seed: int = 0,
    recipe: Any = None,
) -> Playthrough:
    """One playthrough of a level, or of the level in a file. `recipe` adds agents and settings."""
    return Playtest(level, agent, recipe).play(seed, 1)[0]


class Playtest:
    """A level under a recipe's settings, and the agent that plays it."""

    def __init__(
        self,
        level: Level | str | PathLike[str],
        agent: str | None = None,
        recipe: Any = None,
        legend: Mapping[str, str] | None = None,
    ) -> None:
        checker = Checker(recipe)
        self._file = None if isinstance(level, Level) else level
        self.level, _ = checker.settled(checker.load(level, legend))
        self.name, self.agent = _agent(agent, self.level, checker.registry)

    def play(self, seed: int, runs: int) -> list[Playthrough]:
        if not 1 <= runs <= MAX_RUNS:
            raise InputError(f"give from 1 to {MAX_RUNS:,}; got {runs}", place="runs")
        with located(self._file):
            return list(self.agent.play_many(self.level, range(seed, seed + runs)))

    def check_pictures(self, pictures: Mapping[str, Path], *, force: bool = False) -> None:
        """Refuse, before any play, a "heatmap", "danger" or "gif" that could not be drawn."""
        for what, path in pictures.items():
            suffix = ".gif" if what == "gif" else ".png"
            if path.suffix.lower() != suffix:
                raise InputError(f"this picture's name must end in {suffix}", place=path)
            with located(path), explained("read it"):
                if not force and path.is_file() and not is_signed(path.read_bytes()):
                    raise InputError(
                        "it is not a picture that pcg play drew, or it has been edited",
                        "choose another name, or replace it with --force",
                    )
        if len(set(pictures.values())) < len(pictures):
            raise InputError(
                "give the heat map and the danger a file each", place=pictures["danger"]
            )
        if pictures and not isinstance(self.level, GridLevel):
            cause = f"only play on a grid can be drawn; it is a {self.level.kind.name}"
            raise InputError(cause, place=self._file)

    def draw(self, pictures: Mapping[str, Path], plays: list[Playthrough], title: str) -> None:
        if not pictures:
            return
        from ..art.playthrough import animation, danger_picture, heat_map

        level: Any = self.level
        painters: dict[str, Callable[[], bytes]] = {
            "heatmap": lambda: heat_map(level, plays, title),
            "danger": lambda: danger_picture(level),
            "gif": lambda: animation(level, plays[0], self.name),
        }
        drawn = {path: signed(painters[what]()) for what, path in pictures.items()}
        for path, data in drawn.items():
            with located(path), explained("write it"):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data)


def _agent(name: str | None, level: Level, registry: Registry) -> tuple[str, Agent]:
    """By default, "astar" where the kind has it, and otherwise its first."""
    classes = registry.agents(level.kind)
    names = [agent.name for agent in classes]
    name = name or ("astar" if "astar" in names or not names else names[0])
    for spelling in (name, name.lower()):
        for agent in classes:
            if found := agent.called(spelling, level):
                return spelling, found
    raise unknown(f"{level.kind.name} agent", name, names)
