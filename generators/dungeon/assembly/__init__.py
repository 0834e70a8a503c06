"""Laying out a room graph: one room at a time, each against those that it is linked to."""
