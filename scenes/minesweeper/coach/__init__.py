"""Hints, odds and the review of a game. The stage knows only `coach.Coach`."""
