"""A race or co-op: several seats, one no-guess board, and time counted in ticks."""
