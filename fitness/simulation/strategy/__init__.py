"""Simulated matches on strategy maps."""
