"""The hero board: who holds what, each board, and the trophies."""
