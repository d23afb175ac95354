"""The screens: the launcher, the play host, and one package for each game."""
