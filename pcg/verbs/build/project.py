"""A whole build. One with nothing to do imports no NumPy, takes no lock and writes nothing."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...output.manifest import FolderView, RecipeRecord, files_with
from .report import BuildReport
from .targets import Target, deleted_recipes, find_targets, reports_if_done

if TYPE_CHECKING:
    from ...output.folder import OutputFolder
    from ...output.writer import ProgressBar
    from .status import RecipeStatus
    from .update import Update


def build(
    sources: Sequence[Path],
    output: Path,
    *,
    check: bool = False,
    force: bool = False,
    workers: int | None = None,
    progress: ProgressBar | None = None,
) -> BuildReport:
    """Bring `output` up to date with recipe files and folders of them; or only `check` it."""
    targets = find_targets(sources, output)
    view = FolderView(output, force=force)
    view.load()
    deleted = deleted_recipes(sources, targets, view)
    if not (targets or deleted):
        start = f"pcg init maze > {sources[0] / 'maze.toml'}"
        raise InputError(f"there is no recipe in {sources[0]}", f"start one with: {start}")
    done = reports_if_done(targets, view)
    status = functools.cache(_status)
    # Every recipe with work to do is validated before anything is written.
    pending = [status(target) for target in targets if done[target] is None]
    if check:
        recipes = [done[target] or status(target).check(view) for target in targets]
        names, _ = _leftovers(view, _stale_stems(view, pending, deleted))
        stale = [name for name in names if view.digest_of(name) and not view.is_foreign(name)]
        return BuildReport(recipes, stale=stale)
    moved = any(_has_moved(target, view) for target in targets)
    discarded = not all(map(view.is_foreign, view.manifest.left))
    if pending or deleted or moved or discarded or view.is_in_use():
        from ...output.folder import OutputFolder
        from .update import Update

        del view  # It can be large, and another build may be changing it.
        with OutputFolder(output, force=force) as folder:
            done = reports_if_done(targets, folder)
            done |= {target: None for target in targets if _has_moved(target, folder)}
            updates = [Update(status(t), folder) for t in targets if done[t] is None]
            for update in updates:
                done[update.target] = update.run(workers, progress)
            report = BuildReport(list(filter(None, done.values())))
            _sweep(folder, updates, deleted_recipes(sources, targets, folder), report)
        return report
    return BuildReport(list(filter(None, done.values())))


def _status(target: Target) -> RecipeStatus:
    from .status import RecipeStatus

    return RecipeStatus(target)


def _has_moved(target: Target, view: FolderView) -> bool:
    return view.manifest.recipes.get(target.name, RecipeRecord("")).source != target.source


def _stale_stems(view: FolderView, statuses: list[RecipeStatus], deleted: set[str]) -> set[str]:
    wanted = {status.target.name: status.stems() for status in statuses}
    wanted |= {name: set() for name in deleted}
    record = view.manifest.levels.items()
    return {stem for stem, m in record if m.recipe in wanted and stem not in wanted[m.recipe]}


def _leftovers(
    folder: FolderView, stems: set[str], companions: Sequence[str] = ()
) -> tuple[list[str], dict[str, tuple[str, ...]]]:
    """What becomes of the files of these stems, and of `companions`, once no level needs them.

    Returns those to remove, and the edited ones that are left, with the files that each needs.
    """
    left = {name: needs for name, needs in folder.manifest.left.items() if folder.is_foreign(name)}
    own, shared, needed = {*itertools.chain(*folder.manifest.left.values())}, {*companions}, set()
    for stem, record in folder.manifest.levels.items():
        if stem not in stems:
            needed |= {*record.files, *record.companions}
            continue
        own.update(record.files)
        shared.update(record.companions)
        for name in folder.edits(record):
            left[name] = (*files_with(name, record.files), *record.companions)
    unused = tuple(sorted(shared - needed))
    left = dict.fromkeys(filter(folder.is_foreign, unused), unused) | left
    needed.update(*left.values())
    return sorted((own | shared) - needed), left


def _sweep(
    folder: OutputFolder, updates: list[Update], deleted: set[str], report: BuildReport
) -> None:
    """Remove what no recipe makes any more. Only then is a recipe noted as complete."""
    stems = _stale_stems(folder, [update.status for update in updates], deleted)
    former = [name for update in updates for name in update.former_companions]
    stale, left = _leftovers(folder, stems, former)
    report.left += (name for name in sorted(left) if name not in folder.manifest.left)
    for name in stale:
        if folder.file(name).exists():
            (report.left if folder.is_foreign(name) else report.removed).append(name)
        folder.remove(name)
    folder.manifest.left = left
    for stem in stems:
        del folder.manifest.levels[stem]
    for name in deleted:
        del folder.manifest.recipes[name]
    for update in updates:
        report.removed += update.removed
        report.left += update.left
        update.conclude()
