"""An agent: something that plays a level."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .base import Plugin


@dataclass(frozen=True)
class Playthrough:
    outcome: str
    """"won", or why not."""
    moves: str
    figures: Mapping[str, float] = field(default_factory=dict)


class Agent(Plugin):
    """Subclass it with a `name`, the `kinds` that it plays, and `play`."""

    kinds: ClassVar[tuple[str, ...]]

    def play(self, level: Any, seed: int = 0) -> Playthrough:
        raise NotImplementedError
