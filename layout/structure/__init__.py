"""The rows, columns, grids and overlays that a design is made of."""
