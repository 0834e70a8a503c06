"""The recipes of a build, and the quick test of whether one has anything to do."""

from __future__ import annotations

import collections
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ... import __version__
from ...core.errors import InputError, located
from ...core.files import digest
from ...output.fingerprint import files_under, fingerprint
from ...output.manifest import FolderView, LevelRecord
from ...recipe.recipe import Keys, Recipe
from .report import RecipeReport

_SIGNS_OF_A_RECIPE = ("generator", "require", "objectives", "count")
"""A folder of recipes may hold other TOML too: cars, experiments, a pyproject.toml."""


class Target:
    """A recipe file, with its input files as they were when the build began."""

    def __init__(self, path: Path, recipe: Recipe, output: Path) -> None:
        self.recipe, self.name = recipe, path.stem
        self.source = _way_to(path, output)
        self._folder = output
        self._seen: dict[str, list[str]] = {}
        if "seed" not in recipe.data:
            raise InputError(
                "a build must be repeatable", "add a line such as seed = 1", place=path
            )
        self._inputs = self.fingerprint(recipe.data)
        self.output = self.fingerprint({"output": recipe.data.get("output", {})})

    def fingerprint(self, data: Keys) -> str:
        with located(self.recipe.source):
            return fingerprint(data, self.recipe.folder, self._seen)

    def state(self, deviations: Mapping[str, str | None]) -> str:
        """Equal for two builds if the recipe, its inputs, the toolkit and all hand edits are.

        An edit includes the files that it links to, such as a tileset outside the folder.
        """
        linked = fingerprint({"files": sorted(deviations)}, self._folder)
        parts = self._inputs, __version__, sorted(deviations.items()), linked
        return digest(repr(parts).encode())

    def report_if_done(self, folder: FolderView, own: list[LevelRecord]) -> RecipeReport | None:
        """None unless everything is as the last complete and valid build left it."""
        last = folder.manifest.recipes.get(self.name)
        if folder.force or last is None or not all(map(_is_installed, last.packages.items())):
            return None
        report = RecipeReport(self.name, kept=last.kept)
        deviations = companions_in(folder, own)
        for record in own:
            deviations |= folder.deviations(record)
            report.levels += bool(record.identity)
        return report if last.state == self.state(deviations) else None


def _is_installed(package: tuple[str, str]) -> bool:
    from importlib import metadata

    name, version = package
    return any(found.version == version for found in list(metadata.distributions(name=name))[:1])


def reports_if_done(targets: list[Target], folder: FolderView) -> dict[Target, RecipeReport | None]:
    by_recipe = collections.defaultdict(list)
    for record in folder.manifest.levels.values():
        by_recipe[record.recipe].append(record)
    return {target: target.report_if_done(folder, by_recipe[target.name]) for target in targets}


def companions_in(folder: FolderView, entries: list[LevelRecord]) -> dict[str, str | None]:
    """The digest of each file that these levels share, as it is now."""
    return {name: folder.digest_of(name) for name in {n for m in entries for n in m.companions}}


def find_targets(sources: Iterable[Path], output: Path) -> list[Target]:
    targets: dict[str, Target] = {}
    for source in sources:
        for path, recipe in _recipes_in(source):
            target = Target(path, recipe, output)
            # Windows and macOS take names that differ only in case for the same file.
            first = targets.setdefault(target.name.casefold(), target)
            if first.source != target.source:
                raise InputError(
                    f"{first.recipe.source} and {path} would write the same files", "rename one"
                )
    return list(targets.values())


def deleted_recipes(sources: Iterable[Path], targets: list[Target], folder: FolderView) -> set[str]:
    """Those that were once built from one of these folders, and whose files are gone."""
    folders = [source.resolve() for source in sources if source.is_dir()]
    output, present = folder.path.resolve(), {target.name for target in targets}
    deleted = set()
    for name, record in folder.manifest.recipes.items():
        path = Path(os.path.normpath(output / record.source))
        if name not in present and any(map(path.is_relative_to, folders)) and not path.exists():
            deleted.add(name)
    return deleted


def _recipes_in(source: Path) -> Iterator[tuple[Path, Recipe]]:
    if not source.is_dir():
        yield source, Recipe.load(source)
        return
    for path in files_under(source):
        if path.suffix.lower() == ".toml":
            recipe = Recipe.load(path)
            if any(key in recipe.data for key in _SIGNS_OF_A_RECIPE):
                yield path, recipe


def _way_to(path: Path, output: Path) -> str:
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, output.resolve())).as_posix()
    except ValueError:  # They are on different Windows drives.
        return path.name
