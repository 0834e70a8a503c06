"""Pictures: the built-in tiles, contact sheets, playthroughs and plots."""
