"""Metrics that are read off a dungeon."""
