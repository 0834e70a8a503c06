"""Tiled's maps and tilesets, which the formats `tmx` and `tmj` share."""
