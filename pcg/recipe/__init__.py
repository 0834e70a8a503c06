"""Recipes: reading, validating and resolving what a designer asks for."""
