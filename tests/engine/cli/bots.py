"""Set-ups and a bot for the tests of bot files."""

SMALL = "snake --set width=6 --set height=6 --set start_length=3"
VERSUS = "snake --preset versus --set size=small"
STRAIGHT_ON = "def decide(view, seat):\n    return [(2, view.snakes[seat].facing)]\n"
