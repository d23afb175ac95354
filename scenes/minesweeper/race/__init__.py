"""The screens of a race and of co-op."""
