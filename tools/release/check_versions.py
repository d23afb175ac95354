"""Runs the fixture test under other interpreters, and on the oldest NumPy that is allowed.

    python -m tools.release.check_versions FOLDER python3.11 python3.12 python3.13

The environments stay in FOLDER and are used again. The first interpreter also gets the oldest
NumPy, so name the oldest first.
"""

import argparse
import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_VERSION = "import platform; print(platform.python_version())"
_NUMPY = "import numpy; print(numpy.__version__)"


def ask(python: str | Path, script: str) -> str:
    return subprocess.check_output([python, "-c", script], text=True).strip()


def check(folder: Path, interpreter: str, packages: list[str], suffix: str = "") -> bool:
    version = ask(interpreter, _VERSION)
    home = folder.absolute() / f"{version}{suffix}"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        subprocess.run([interpreter, "-m", "venv", home], check=True)
    install = ["install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([python, "-m", "pip", *install, *packages], check=True)
    print(f"Python {version}, NumPy {ask(python, _NUMPY)}", flush=True)
    test = [python, "-m", "pytest", "-q", "tests/test_fixtures.py"]
    return subprocess.run(test, cwd=ROOT).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where the environments are kept")
    parser.add_argument("interpreters", nargs="+", metavar="PYTHON")
    arguments = parser.parse_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packages = [*project["dependencies"], "pytest", "hypothesis"]
    numpy = next(package for package in packages if package.startswith("numpy>="))
    oldest = numpy.partition(",")[0].replace(">=", "==")
    folder, interpreters = arguments.folder, arguments.interpreters
    passed = [check(folder, interpreter, packages) for interpreter in interpreters]
    passed.append(check(folder, interpreters[0], [*packages, oldest], "-oldest-numpy"))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
