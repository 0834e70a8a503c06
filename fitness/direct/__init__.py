"""Metrics that are read off a level without playing it."""
