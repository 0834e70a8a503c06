"""A file format: the kinds that it reads and writes, and how."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from .level import Level
from .plugin import Plugin

if TYPE_CHECKING:
    from .kind import Kind
    from .registry import Registry


@dataclass(frozen=True)
class Reading:
    """What a reader may need beside the file."""

    registry: Registry
    legend: Mapping[str, str] = field(default_factory=dict)
    """The user's meanings for glyphs."""
    kind: Kind[Any] | None = None
    """The recipe's kind, for formats that do not name one."""
    settings: Any = None
    """That kind's `Settings`, from the recipe."""


class Format(Plugin):
    """Subclass it with a `name`. Formats for different kinds may share one.

    Its options come from the recipe's `[output.NAME]` table. Import heavy libraries inside the
    methods: every format's module is loaded to find the reader of a file.
    """

    suffix: ClassVar[str]
    writes: ClassVar[tuple[str, ...]] = ()
    """The kinds, or families of kinds, that it writes. "*" is every kind."""
    reads: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str] = ""
    """The `Document`s that it writes a level back into, with all else that they hold."""
    batch_limit: ClassVar[int] = 100

    def __init__(self, options: Any, folder: Path) -> None:
        self.options = options
        self.folder = folder

    def write(self, level: Any, stem: str) -> bytes:
        """The contents of the file `stem + suffix`."""
        raise NotImplementedError

    def parts(self, level: Any) -> Mapping[str, bytes]:
        """Further files of this one level, by the suffix that follows its stem."""
        return {}

    def companions(self, level: Any) -> Mapping[str, bytes]:
        """Other files that must lie beside it, such as a tileset, by name."""
        return {}

    @classmethod
    def recognises(cls, path: Path) -> bool:
        """Whether a file with this suffix is in this format, where formats share a suffix."""
        return True

    def read(self, path: Path, reading: Reading) -> Level:
        """Raises `InputError` with the place and the fix. The caller adds the file's name."""
        raise NotImplementedError

    def holds(self, level: Any) -> bool:
        """Whether `read` gives the whole of this level back. If not, its JSON is written too."""
        return True

    def batch_suffix(self, count: int) -> str:
        """If so many levels also get one file together, what follows the recipe's name in its."""
        return ""

    def write_batch(self, levels: Mapping[str, Any], headline: Sequence[str]) -> bytes:
        """That file, from the first `batch_limit` levels by stem, and the metrics that matter."""
        raise NotImplementedError

    def read_batch(self, path: Path, reading: Reading) -> Mapping[str, Level]:
        """All the levels in a file, by stem."""
        return {path.name[: -len(self.suffix)]: self.read(path, reading)}
