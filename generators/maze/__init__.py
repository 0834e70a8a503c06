"""Maze genotypes, after Ashlock, Lee and McGuinness."""
