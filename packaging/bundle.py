"""Build dist/digitpad, a folder that runs with no Python. Run it with the Python in .venv."""

import shutil
import subprocess
import sys
from pathlib import Path

from environment import CONSTRAINTS, ROOT

BUILD, BUNDLE = ROOT / "build", ROOT / "dist" / "digitpad"
ICON = ROOT / "resources" / "icons" / "digitpad.svg"
# What the libraries can use if it is there, and the tests' tools happen to bring.
UNUSED = ["tkinter", "sklearn", "pytest", "_pytest", "hypothesis", "mypy", "psutil"]


def _icon() -> Path:
    """As a PNG, from which PyInstaller makes each system's own form."""
    from PySide6.QtGui import QImage

    BUILD.mkdir(exist_ok=True)
    QImage(str(ICON)).save(str(BUILD / "digitpad.png"))
    return BUILD / "digitpad.png"


def build() -> Path:
    """Returns the program."""
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-qc", CONSTRAINTS, "pyinstaller"], check=True
    )
    options = [
        "--noconfirm",
        "--log-level=WARN",
        "--name=digitpad",
        f"--paths={ROOT}",
        f"--distpath={BUNDLE.parent}",
        f"--workpath={BUILD}",
        f"--specpath={BUILD}",
        f"--add-data={ROOT / 'resources'}:digitpad/resources",
        "--collect-submodules=digitpad",  # tabs, models and learners are imported by name
        *(f"--collect-data={name}" for name in ("ziamath", "ziafont", "latex2mathml")),
        "--hidden-import=ziamath.fonts",
        *(f"--exclude-module={name}" for name in UNUSED),
        *([] if sys.platform == "linux" else [f"--icon={_icon()}"]),
        *(["--hide-console=hide-early"] if sys.platform == "win32" else []),
    ]
    program = ROOT / "digitpad" / "__main__.py"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, program], check=True)
    extras = [ROOT / "LICENSE"]
    if sys.platform == "linux":
        extras += [
            ICON,
            *(ROOT / "packaging" / name for name in ("digitpad.desktop", "add-to-menu.sh")),
        ]
    for path in extras:
        shutil.copy(path, BUNDLE)
    return BUNDLE / "digitpad"


if __name__ == "__main__":
    print(build())
