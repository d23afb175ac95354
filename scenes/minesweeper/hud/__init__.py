"""The bar above the board and the strip below it."""
