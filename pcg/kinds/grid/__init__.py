"""What every tile-grid kind shares: the level type, its batch and its picture."""
