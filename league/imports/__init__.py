"""Results files: bytes become a grid of cells, then rows, then games, to score or to load."""
