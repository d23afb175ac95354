"""The arena's home screen."""
