"""Build the download for this system: a folder that needs no Python, and its ZIP file, in dist/.

pip install -e ".[bundle]" && python -m tools.release.bundle
"""

import os
import platform
import stat
import sys
import tempfile
import zipfile
from argparse import ArgumentParser
from pathlib import Path

import PyInstaller.__main__

from engine import __version__

HERE = Path(__file__).parent
FOLDER = "Hero Arcade"
MOST_MB = 62


def build(dist: Path) -> Path:
    with tempfile.TemporaryDirectory() as work:
        options = ["--distpath", dist, "--workpath", work, "--noconfirm", "--log-level", "WARN"]
        PyInstaller.__main__.run([str(word) for word in (HERE / "hero-arcade.spec", *options)])
    return dist / (f"{FOLDER}.app" if sys.platform == "darwin" else FOLDER)


def pack(folder: Path, archive: Path) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as packed:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():  # zipfile would store the library that it leads to once more
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                packed.writestr(link, os.fsencode(path.readlink()))
            elif path.is_file():
                packed.write(path, name)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=HERE.parents[2] / "dist", metavar="DIR")
    dist = parser.parse_args().dist
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    archive = dist / f"hero-arcade-{__version__}-{system}-{platform.machine().lower()}.zip"
    pack(build(dist), archive)
    megabytes = archive.stat().st_size / 1e6
    print(f"{archive}: {megabytes:.1f} MB")
    if megabytes >= MOST_MB:
        sys.exit(f"The download should stay under {MOST_MB} MB. Is something in it unused?")


if __name__ == "__main__":
    main()
