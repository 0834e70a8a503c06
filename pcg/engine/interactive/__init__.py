"""Searches that people steer. The studio and `pcg.fitness.interactive` are built on them."""
