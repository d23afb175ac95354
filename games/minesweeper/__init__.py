"""Minesweeper: the rules, the generator, the coach and the bot."""
