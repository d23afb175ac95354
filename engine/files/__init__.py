"""Files that a player brings: telling what they are, and importing them."""
