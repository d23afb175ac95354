"""Snake: its rules, modes and bots."""
