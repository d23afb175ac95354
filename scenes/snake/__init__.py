"""Snake's screens: keys to commands, and state to pixels."""
