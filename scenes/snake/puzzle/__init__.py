"""Playing a puzzle: its stage and its panel."""
