"""Dungeon genotypes, and the rooms, corridors, locks and contents that they share."""
