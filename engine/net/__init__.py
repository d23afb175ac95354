"""Playing together. The host orders the commands, and every machine runs the same rules."""
