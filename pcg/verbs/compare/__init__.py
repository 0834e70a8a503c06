"""Experiments: every combination of some axes, run on the same seeds, and a report on them."""

from .design import Design
from .running import Experiment

__all__ = ["Design", "Experiment"]
