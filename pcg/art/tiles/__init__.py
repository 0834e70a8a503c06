"""The built-in tileset: its pixels, and which of its tiles a level shows where."""
