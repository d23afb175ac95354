"""People's own bots, and tournaments between them."""
