"""The window, the loop, the scene stack, input, sound, text and colour."""
