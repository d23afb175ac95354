"""Minesweeper's screens."""
