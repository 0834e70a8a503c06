"""The search for one level, and for a sequence of different levels."""
