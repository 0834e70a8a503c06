"""What the formats of map editors share: Tiled, LDtk and spreadsheets."""
