"""The course, the drills and the player's own mistakes, without their screens."""
