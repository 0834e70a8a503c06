"""Genotypes of strategy maps."""
