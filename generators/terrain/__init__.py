"""Genotypes of terrains."""
