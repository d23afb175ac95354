"""The ball arena's rules and bots. Start reading at `rules.step`."""
