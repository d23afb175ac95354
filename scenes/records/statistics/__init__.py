"""The statistics: progress at one level, all the levels side by side, and the history."""
