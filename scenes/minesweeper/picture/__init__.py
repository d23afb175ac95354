"""Games that are watched: the demo on the launcher, and a replay."""
