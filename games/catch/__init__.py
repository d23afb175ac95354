"""Catch, the example in docs/adding-a-game.md. It is in no catalog, but the tests play it."""
