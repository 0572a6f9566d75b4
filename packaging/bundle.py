"""Build the stand-alone program and its archive in dist/. Run it with the Python in .venv."""

import platform
import re
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from environment import CONSTRAINTS, ROOT

BUILD, DIST = ROOT / "build", ROOT / "dist"
PROGRAM = DIST / ("digitpad.app" if sys.platform == "darwin" else "digitpad")
LICENCES = BUILD / "LICENCES.txt"
ICON = ROOT / "resources" / "icons" / "digitpad.svg"
VERSION: str = runpy.run_path(str(ROOT / "digitpad" / "__init__.py"))["__version__"]


def icon() -> Path:
    """As a PNG, from which PyInstaller makes each system's own form."""
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader, path = QImageReader(str(ICON)), BUILD / "digitpad.png"
    reader.setScaledSize(QSize(1024, 1024))
    if not reader.read().save(str(path)):
        sys.exit(f"The icon could not be drawn: {reader.errorString()}")
    return path


def compiler() -> str:
    """On macOS, gcc is another name for Apple's compiler."""
    return shutil.which("gcc") or sys.exit("Building needs gcc; see docs/stand-alone.md.")


def megabytes(path: Path) -> float:
    """Of a file, or of all that a folder holds."""
    return sum(each.lstat().st_size for each in [path, *path.rglob("*")]) / 1e6


def archive_path() -> Path:
    system = platform.system().lower().replace("darwin", "macos")
    suffix = "tar.xz" if system == "linux" else "zip"
    return DIST / f"digitpad-{VERSION}-{system}-{platform.machine().lower()}.{suffix}"


def _strip() -> None:
    """Only Linux's libraries hold their symbols for debugging."""
    for library in PROGRAM.rglob("*.so*"):
        if library.is_symlink() or "PySide6" in library.parts or "libgomp" in library.name:
            continue
        # Stripping can damage a library that was patched to find others in a wheel's .libs folder.
        if not (library.parent.suffix == ".libs" or re.search(rb"\.libs\0", library.read_bytes())):
            subprocess.run(["strip", "--strip-unneeded", library], check=True)


def build() -> None:
    compiler()  # to fail now, not after minutes
    if not find_spec("PyInstaller"):
        install = ["-m", "pip", "install", "-qc", str(CONSTRAINTS), "pyinstaller"]
        subprocess.run([sys.executable, *install], check=True)
    BUILD.mkdir(exist_ok=True)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}", f"--workpath={BUILD}"]
    # Without the columns that tracebacks underline, compiled modules are a quarter smaller.
    pyinstaller = [sys.executable, "-X", "no_debug_ranges", "-m", "PyInstaller"]
    subprocess.run([*pyinstaller, *options, "digitpad.spec"], cwd=ROOT / "packaging", check=True)
    if sys.platform != "darwin":
        shutil.copy(LICENCES, PROGRAM)
    if sys.platform == "linux":
        _strip()
        shutil.copy(ICON, PROGRAM)
        for name in ("digitpad.desktop", "add-to-menu.sh"):
            shutil.copy(ROOT / "packaging" / name, PROGRAM)


def pack() -> Path:
    if sys.platform == "darwin":  # Python's zip files do not keep an app's links
        packed = str(BUILD / "archive.zip")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", PROGRAM, packed], check=True)
    else:
        form = "xztar" if sys.platform == "linux" else "zip"
        packed = shutil.make_archive(str(BUILD / "archive"), form, DIST, PROGRAM.name)
    return Path(packed).replace(archive_path())


if __name__ == "__main__":
    build()
    for path in (PROGRAM, pack()):
        print(f"{path}: {megabytes(path):.0f} MB")
