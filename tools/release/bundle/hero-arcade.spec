# PyInstaller's recipe. Run it with `python -m tools.release.bundle`.
import shutil
import sys
from pathlib import Path

from engine import __version__
from tools.release.bundle import contents, identity, licences

HERE, WORK = Path(SPECPATH), Path(workpath)
NAME = "Hero Arcade"

found = Analysis(
    [HERE / "start.py"],
    pathex=[contents.ROOT],
    hiddenimports=[*contents.own_modules(), *contents.FOR_BOTS],
    datas=contents.data_files(WORK),
    excludes=contents.UNUSED,
    noarchive=True,  # or each program would hold a copy of all the code
)
found.datas = [entry for entry in found.datas if contents.is_used(entry[0])]
if sys.platform == "linux":
    found.binaries = list(contents.for_linux(found.binaries, WORK))
elif sys.platform == "win32":
    found.binaries = contents.for_windows(found.binaries)
code = PYZ(found.pure)

look = {}
if sys.platform != "linux":  # where a program's file has no icon
    look["icon"] = str(identity.icon(WORK))
if sys.platform == "win32":
    look["version"] = identity.windows_version()


def program(name, console):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, **look)


# On Windows a program either has a console or cannot print, so there are two.
programs = [program("hero-arcade", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(NAME, console=False))

notices = WORK / "Licences"
licences.gather(notices, [*contents.ZIPPED, *(entry[0] for entry in found.datas + found.binaries)])
if sys.platform == "darwin":  # what is added to an application afterwards breaks its signature
    folder = COLLECT(*programs, found.binaries, found.datas, Tree(notices, "Licences"), name=NAME)
    BUNDLE(folder, name=f"{NAME}.app", version=__version__, info_plist=identity.MAC_INFO, **look)
else:
    folder = Path(COLLECT(*programs, found.binaries, found.datas, name=NAME).name)
    shutil.copytree(notices, folder / notices.name)
    shutil.copy(HERE / "README.txt", folder)
