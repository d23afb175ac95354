"""The players: their badges, choosing among them, and adding, changing and removing them."""
