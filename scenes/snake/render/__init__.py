"""State to pixels: the floor, the snakes, the food and the effects."""
