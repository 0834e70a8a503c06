"""What a dungeon holds: its start and exit, locks and keys, enemies and items."""
