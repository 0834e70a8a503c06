"""What a build did, or with `check`, what it found."""

from __future__ import annotations

from typing import Any

import msgspec

UNVERIFIED = ", and unverified: none of its files holds the whole level"


class RecipeReport(msgspec.Struct):
    """Levels are named by the stem of their files."""

    name: str
    levels: int = 0
    written: list[str] = []
    kept: dict[str, str] = {}
    """Why a level stays although a fresh one could differ."""
    outdated: dict[str, str] = {}
    """With `check`: why a build would write it."""
    invalid: dict[str, list[Any]] = {}
    """The `Problem`s of kept files, by name."""
    failures: dict[int, str] = {}

    @property
    def unverified(self) -> list[str]:
        """The kept levels with a file that nothing vouches for."""
        return [stem for stem, why in self.kept.items() if UNVERIFIED in why]

    @property
    def ok(self) -> bool:
        return not (self.outdated or self.invalid or self.failures)


class BuildReport(msgspec.Struct):
    recipes: list[RecipeReport] = []
    removed: list[str] = []
    stale: list[str] = []
    """With `check`: the files that a build would remove."""
    left: list[str] = []
    """Files that no recipe makes any more, but that a person has edited."""

    @property
    def ok(self) -> bool:
        return not self.stale and all(recipe.ok for recipe in self.recipes)
