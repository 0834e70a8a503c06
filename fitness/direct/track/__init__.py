"""Metrics that are read off a track."""
