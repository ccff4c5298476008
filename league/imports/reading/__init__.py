"""Inside the reader: bytes become grids of cells, then tables, then rows, then games."""
