from tests.scenes.minesweeper.conftest import sweeper

__all__ = ["sweeper"]
