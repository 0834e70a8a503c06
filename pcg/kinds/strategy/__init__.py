"""Strategy maps: bases, two resources and rock."""

from .kind import Strategy as Strategy
