"""What is shown beside the board and over it: figures, buttons and banners."""
