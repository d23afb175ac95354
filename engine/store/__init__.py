"""What a player keeps: results, saves, replays and settings."""
