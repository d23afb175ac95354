"""What every game shares: timing, recording, storage, the window and its widgets."""

__version__ = "1.2.0"
