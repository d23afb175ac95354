"""Catch, the example in docs/developers/adding-a-game.md. Only the tests play it."""
