"""Which rooms a dungeon has, where they lie, and the corridors between them."""
