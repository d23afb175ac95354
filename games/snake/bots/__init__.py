"""The autopilot, and the rivals of versus."""
