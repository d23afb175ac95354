"""Rules and bots. Nothing here knows a window, a file or a clock."""
