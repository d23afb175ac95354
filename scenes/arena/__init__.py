"""The ball arena's screens."""
