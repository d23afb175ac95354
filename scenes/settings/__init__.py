"""The settings, keys included."""
