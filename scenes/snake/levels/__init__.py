"""A player's own levels."""
