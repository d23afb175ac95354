"""State to pixels: the ground, the balls and their effects."""
