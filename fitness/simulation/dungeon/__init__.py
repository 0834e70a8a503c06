"""Agents that play dungeons, and metrics of how they fare."""
