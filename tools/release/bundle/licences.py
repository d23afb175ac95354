"""The licences of everything in the download, from its packages or from `libraries/`."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path

from tools.release.bundle.contents import ROOT

_A_LICENCE = re.compile(r"(.*_)?(LICEN[CS]E|COPYING|NOTICE|LGPL)(?!.*\.(py|pyc|gz|zst)$)", re.I)
_LIBRARIES = Path(__file__).with_name("libraries")
"""The wheels come without their C libraries' licences, so these are copies of their makers' own."""
_A_LIBRARY = re.compile(r"(lib.*\.so(\.[\d.]+)?|.*\.dll|.*\.dylib)$", re.I)
_OTHER_NAMES = {
    "asound|fluidsynth|sndfile": "LGPL-2.1",
    "ogg|vorbis": "Ogg-Vorbis",
    "sharpyuv": "libwebp",
    "ssl|crypto": "OpenSSL",
    r"z\b": "zlib",
    "bz2": "bzip2",
    "lzma": "xz",
    "mpdec": "mpdecimal",
    "vcruntime|msvcp": "Visual-C++",
    "ucrtbase|api-ms-win": "Windows-SDK",
}
"""How a library's file begins, after any `lib`, where that is not as its text's does."""
_NEED_NO_COPY = "python|scipy_openblas|gfortran|quadmath|gcc_s|miniupnpc|sqlite"
"""The licence files of Python and its packages cover these, and SQLite is in the public domain."""
_CRATES = """===== Rust crates =====

The terms of MIT are in Hero Arcade.txt, those of Apache and BSD in cryptography's file, those of
Unicode in Babel's, and those of Zlib in Libraries."""


def without_text(files: Iterable[str]) -> list[str]:
    """The C libraries among these files whose licence the download would lack."""
    texts = [file.stem for file in _LIBRARIES.iterdir()]
    starts = [re.escape(text.removeprefix("lib")) for text in texts]
    starts += [start for start, text in _OTHER_NAMES.items() if text in texts]
    covered = re.compile(f"(lib)?({'|'.join([*starts, _NEED_NO_COPY])})", re.I)
    names = {Path(file).name for file in files}
    return sorted(name for name in names if _A_LIBRARY.match(name) and not covered.match(name))


def gather(folder: Path, files: Sequence[str]) -> None:
    """For these files of the download. Fails if a package or a library has no licence."""
    if lacking := without_text(files):
        raise SystemExit(f"{_LIBRARIES} lacks the licences of {', '.join(lacking)}")
    shutil.copytree(_LIBRARIES, folder / "Libraries")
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
        if crates := "\n".join(rust_crates(package)):
            texts.append(f"{_CRATES}\n\n{crates}\n".encode())
        (folder / f"{package.name} {package.version}.txt").write_bytes(b"\n\n".join(texts))


def rust_crates(package: metadata.Distribution) -> Iterator[str]:
    """A line for each crate that is compiled into a package, from its bill of materials."""
    for bill in (file for file in package.files or () if file.parent.name == "sboms"):
        for part in json.loads(bill.read_binary()).get("components", ()):
            if part.get("purl", "").startswith("pkg:cargo/"):
                terms = " ".join(each["expression"] for each in part["licenses"])
                by = f", by {part['author']}" if "author" in part else ""
                yield f"{part['name']} {part['version']}{by}: {terms}"


def _texts(package: metadata.Distribution) -> Iterator[bytes]:
    if package.name == "ms_toollib":  # whose wheel only links to its licence
        link = "https://github.com/eee555/ms_toollib/blob/main/LICENSE"
        yield f"By {package.metadata['Author']}, under the MIT licence: {link}".encode()
        yield b"".join((ROOT / "LICENSE").read_bytes().partition(b"Permission is")[1:])
    for file in package.files or ():
        if _A_LICENCE.match(file.name):
            yield f"===== {file} =====\n\n".encode() + file.read_binary()
