"""What the store's tests share."""

import assets
from engine.recording import decode, encode
from engine.run import Run
from games.catalog import GAMES


def told(store):
    """The kinds of notice that the player gets."""
    return [notice.kind for notice in store.notices]


def contents(folder):
    """Every file's bytes, apart from the locks."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: path.read_bytes() for path in paths}


def set_aside(folder):
    return sorted(path.read_bytes() for path in folder.glob("**/damaged/*"))


def edit_header(path, **changes):
    """Change a file as a program could, so that its checksum is right."""
    recording = decode(path.read_bytes())
    header = recording.header.model_copy(update=changes)
    path.write_bytes(encode(recording._replace(header=header)))


def endless_game():
    snake = GAMES["snake"]
    return Run(snake, snake.configure("peaceful", {}, assets), seed=1)
