"""The licences of everything in the download, as its packages supply them."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from tools.release.bundle.contents import ROOT

_A_LICENCE = re.compile(r"(.*_)?(LICEN[CS]E|COPYING|NOTICE|LGPL)(?!.*\.(py|pyc|gz|zst)$)", re.I)


def gather(folder: Path, files: Iterable[str]) -> None:
    """For these files of the download. Fails if one comes from a package without a licence."""
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "Hero Arcade.txt")
    shutil.copy(ROOT / "docs" / "players" / "credits.md", folder / "Credits.txt")
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)  # the second on Windows
    python = [file for home in homes for file in Path(home).glob("LICENSE*.txt")]
    shutil.copy(python[0], folder / "Python.txt")

    providers = metadata.packages_distributions()
    tops = {Path(file).parts[0].partition(".")[0] for file in files}
    packages = {name for top in tops for name in providers.get(top, ())} - {"hero-arcade"}
    for package in map(metadata.distribution, {*packages, "pyinstaller"}):
        if not (texts := list(_texts(package))):
            raise SystemExit(f"{package.name} comes without a licence")
        (folder / f"{package.name} {package.version}.txt").write_bytes(b"\n\n".join(texts))


def _texts(package: metadata.Distribution) -> Iterator[bytes]:
    if package.name == "ms_toollib":  # whose wheel only links to its licence
        link = "https://github.com/eee555/ms_toollib/blob/main/LICENSE"
        yield f"By {package.metadata['Author']}, under the MIT licence: {link}".encode()
        yield b"".join((ROOT / "LICENSE").read_bytes().partition(b"Permission is")[1:])
    for file in package.files or ():
        if _A_LICENCE.match(file.name):
            yield f"===== {file} =====\n\n".encode() + file.read_binary()
