# PyInstaller's description of the stand-alone program, which bundle.py runs.
import sys
from pathlib import Path

import bundle_contents as contents
import bundle_licences
from bundle import LICENCES, VERSION, icon
from environment import ROOT

analysis = Analysis(
    [ROOT / "digitpad" / "__main__.py"],
    pathex=[str(ROOT)],
    datas=contents.data_files(),
    hiddenimports=contents.modules_imported_by_name(),
    excludes=contents.unused_modules(),
)
modules = contents.pruned_modules(analysis.pure)
files = contents.without_x265(contents.pruned_files(analysis.binaries + analysis.datas))
entries = [*analysis.scripts, *modules, *files]
sources = [Path(source) for _, source, kind in entries if kind != "SYMLINK" and source != "-"]
LICENCES.write_text(bundle_licences.text_for(sources), "utf-8")

on_macos = sys.platform == "darwin"
program = EXE(
    PYZ(modules),
    analysis.scripts,
    exclude_binaries=True,
    name="digitpad",
    icon=None if sys.platform == "linux" else str(icon()),
    # The commands need a console on Windows. On macOS, it would keep the app out of the Dock.
    console=not on_macos,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
if on_macos:  # nothing can be added to an app once PyInstaller has signed it
    files.append((LICENCES.name, str(LICENCES), "DATA"))
folder = COLLECT(program, files, name="digitpad")
if on_macos:
    BUNDLE(
        folder,
        name="digitpad.app",
        icon=str(icon()),
        version=VERSION,
        info_plist={"LSApplicationCategoryType": "public.app-category.education"},
    )
