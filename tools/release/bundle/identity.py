"""How the program shows in a file manager: its icon, its name and its version."""

import re
from pathlib import Path

import pygame
from packaging.version import Version

from engine import __version__
from tools.release.bundle.contents import ROOT

MAC_INFO = {
    "CFBundleIdentifier": "hero-arcade",
    "NSLocalNetworkUsageDescription": "Hero Arcade finds and hosts games on your network.",
}


def icon(work: Path) -> Path:
    """PyInstaller converts it to each system's format, with Pillow."""
    logo = pygame.image.load_sized_svg(ROOT / "assets" / "icons" / "logo.svg", (1024, 1024))
    pygame.image.save(logo, path := work / "icon.png")
    return path


def windows_version() -> object:
    from PyInstaller.utils.win32 import versioninfo as info  # which imports on Windows only

    numbers = (*Version(__version__).release, 0)
    copyright_ = re.findall("Copyright .*", (ROOT / "LICENSE").read_text("utf-8"))[0]
    fields = {
        "ProductName": "Hero Arcade",
        "FileDescription": "Hero Arcade",  # the name in the task manager and the firewall
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "LegalCopyright": copyright_,
    }
    english, unicode = 0x0409, 0x04B0
    strings = [info.StringStruct(*field) for field in fields.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([info.StringTable(f"{english:04X}{unicode:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )
