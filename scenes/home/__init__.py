"""A game's home screen: its ways to be played, in one layout for every game."""
