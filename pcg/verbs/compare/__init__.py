"""Experiments: every combination of some axes, run on the same seeds, and a report on them."""
