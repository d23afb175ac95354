"""What can be proved about a position, and what is best where nothing can."""
