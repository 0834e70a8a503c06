"""Metrics that are read off a maze."""
