"""Agents, and metrics that come from playing a level."""
