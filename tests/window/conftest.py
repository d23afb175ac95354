import shutil

import pytest

from tests.support.desktop import Desktop, virtual_display


@pytest.fixture
def desktop(tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with virtual_display() as display:
        desktop = Desktop(display, tmp_path / "data")
        yield desktop
        if desktop.process and desktop.process.returncode is None:
            desktop.process.kill()
            desktop.process.communicate()
