from textwrap import dedent

import pytest


@pytest.fixture
def bot(tmp_path):
    def write(source, name="mine.py", encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(source).lstrip("\n"), encoding)
        return path

    return write
