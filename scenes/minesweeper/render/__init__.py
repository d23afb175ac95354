"""From the state to pixels."""
