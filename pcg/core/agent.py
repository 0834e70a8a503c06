"""An agent: something that plays a level."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .plugin import Plugin


@dataclass(frozen=True)
class Playthrough:
    outcome: str
    """"won", or why not: "died", "gave_up" (out of moves) or "stuck" (nowhere to go)."""
    moves: str
    figures: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    """What the agent has to say for itself, such as its plan, or why it has none."""


class Agent(Plugin):
    """Subclass it with a `name`, the `kinds` that it plays, and `play`."""

    kinds: ClassVar[tuple[str, ...]]

    @classmethod
    def called(cls, name: str, level: Any) -> Agent | None:
        """The agent that answers to `name` on this level, if it is one of this class."""
        return cls() if name == cls.name else None

    def play(self, level: Any, seed: int = 0) -> Playthrough:
        raise NotImplementedError

    def play_many(self, level: Any, seeds: range) -> Iterator[Playthrough]:
        """Override it where playthroughs of one level can share their preparation."""
        return (self.play(level, seed) for seed in seeds)
