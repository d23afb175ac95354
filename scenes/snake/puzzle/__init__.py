"""Playing a puzzle: its keys and hints, its panel and its results."""
