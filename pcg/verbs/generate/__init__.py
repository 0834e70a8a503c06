"""`pcg generate`: a recipe goes in, and verified levels come out, as objects or as files."""

from .levels import LevelStream, describe_failures, generate, stream
from .to_folder import FolderRun, WrittenLevel

__all__ = ["FolderRun", "LevelStream", "WrittenLevel", "describe_failures", "generate", "stream"]
