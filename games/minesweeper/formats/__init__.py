"""The files and notations in which boards, positions and replays are exchanged."""
