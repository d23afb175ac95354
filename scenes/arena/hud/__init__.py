"""The figures that are shown over the game."""
