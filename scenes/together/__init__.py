"""Playing together: finding a room, its lobby, and its matches."""
