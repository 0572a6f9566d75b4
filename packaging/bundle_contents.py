"""What goes into the stand-alone program, and what is left out."""

import re
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

from bundle import BUILD, compiler
from environment import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

# PyInstaller's record of a file: its name in the program, where it comes from, and its kind.
Entry = tuple[str, str, str]

# A student's file may import any part of these and of the standard library, and train with torch.
FOR_STUDENTS = ["numpy", "scipy", "sklearn"]
# These serve torch's compiler, clusters and tests. Its optimisers import a part of them.
PARTLY_USED = ["torch._inductor", "torch.distributed", "torch.testing._internal", "torch.onnx"]
PARTLY_USED += ["torch._export", "torch.ao", "fsspec", "networkx", "sympy"]
TRAINING_WITH_TORCH = """
import sys, torch
weight = torch.ones(1, requires_grad=True)
weight.sum().backward()
torch.optim.Adam([weight]).step()
print(*sys.modules)
"""
UNUSED_STANDARD = {"antigravity", "ensurepip", "idlelib", "lib2to3", "this", "venv"}
UNUSED_STANDARD |= {"curses", "_curses", "tkinter", "_tkinter", "turtle", "turtledemo"}
UNUSED_STANDARD |= {"readline", "_dbm", "_gdbm", "nis"}  # the first three link to copyleft code
UNUSED_PARTS = [
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "PySide6.QtNetwork",
    "PySide6.QtUiTools",
]
UNUSED_FILES = [
    *(f"*.{suffix}" for suffix in ("c", "cpp", "h", "lib", "pxd", "pxi", "pyx", "tp")),
    "hypothesis-*",
    "torch/test/*",
    "torch/bin/*",
    "*libtorchbind_test*",
    "*libjitbackend_test*",
    "torch/*.py",  # the program holds them compiled
    "PySide6/*translations/*",
    "PySide6/*plugins/egldeviceintegrations/*",
    "PySide6/*plugins/generic/*",
    *(f"PySide6/*plugins/*{name}*" for name in ("eglfs", "gtk3", "linuxfb", "vkkhr", "vnc")),
    "*Qt6EglF[sS]*",
    "*Qt6Network*",
    "*opengl32sw.dll",
    "ucrtbase.dll",  # a part of Windows
    "libmvec.so*",  # a part of glibc, which must match the system's other parts
]
# torch looks for this program, and reads the source of these modules, as it is imported.
USED_AFTER_ALL = ["torch/bin/torch_shm_manager", "torch/*config.py", "torch/*functional.py"]
USED_AFTER_ALL += ["torch/nn/*.py"]


def data_files() -> list[tuple[str, str]]:
    """Each source, with the folder that it goes to."""
    collect = import_module("PyInstaller.utils.hooks").collect_data_files
    own = {
        "resources": "digitpad/resources",
        "digitpad/algorithms/*.py": "digitpad/algorithms",  # lessons show this code
        "README.md": "digitpad",  # with docs/, the manual that Help opens
        "docs": "digitpad/docs",
    }
    for_maths = [file for name in ("ziamath", "ziafont", "latex2mathml") for file in collect(name)]
    return [(str(ROOT / source), folder) for source, folder in own.items()] + for_maths


def modules_imported_by_name() -> list[str]:
    """Those that PyInstaller cannot find by following import statements."""
    collect = import_module("PyInstaller.utils.hooks").collect_submodules

    def is_wanted(name: str) -> bool:
        unwanted = {"tests", "conftest", "distutils", "f2py", "_pyinstaller"}
        return unwanted.isdisjoint(name.split("."))

    own = [
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for path in ROOT.glob("digitpad/**/*.py")
    ]
    public = [name for name in sys.stdlib_module_names - UNUSED_STANDARD if name[0] != "_"]
    standard = [name for name in public if find_spec(name)]
    for_students = [name for each in FOR_STUDENTS for name in collect(each, is_wanted)]
    return sorted({*own, *standard, *for_students, "ziamath.fonts"})


def required_packages() -> set[str]:
    """What installing digitpad with no extras brings."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    waiting, found = list(project["dependencies"]), {"digitpad"}
    while waiting:
        requirement = Requirement(waiting.pop())
        name = canonicalize_name(requirement.name)
        if name not in found and (not requirement.marker or requirement.marker.evaluate()):
            found.add(name)
            waiting += metadata.requires(name) or []
    return found


def unused_modules() -> list[str]:
    """Libraries import many packages if they are there, such as the tools of the tests."""
    required = required_packages()
    others = {
        module
        for module, packages in metadata.packages_distributions().items()
        if module.isidentifier() and required.isdisjoint(map(canonicalize_name, packages))
    }
    others -= {*sys.stdlib_module_names, "PyInstaller"}  # which adds some code of its own
    # Importing setuptools puts its private copies on the path, and PyInstaller must see those.
    files = metadata.files("setuptools") or []
    others -= {Path(file.parts[2]).stem for file in files if file.parts[1:2] == ("_vendor",)}
    return sorted({*others, *UNUSED_STANDARD, *UNUSED_PARTS})


def pruned_modules(modules: list[Entry]) -> list[Entry]:
    imported = subprocess.check_output([sys.executable, "-c", TRAINING_WITH_TORCH], text=True)
    used, prefixes = set(imported.split()), tuple(f"{name}." for name in PARTLY_USED)
    return [
        (name, source, kind)
        for name, source, kind in modules
        if name in used or not f"{name}.".startswith(prefixes)
    ]


def pruned_files(files: list[Entry]) -> list[Entry]:
    def matches(name: str, patterns: list[str]) -> bool:
        return any(fnmatch(Path(name).as_posix(), pattern) for pattern in patterns)

    kept = [
        (name, source, kind)
        for name, source, kind in files
        if matches(name, USED_AFTER_ALL) or not matches(name, UNUSED_FILES)
    ]
    return _without_unused_system_libraries(kept) if sys.platform == "linux" else kept


def _without_unused_system_libraries(files: list[Entry]) -> list[Entry]:
    """Such as GTK, which only a plugin that was left out links to."""
    linked_to = import_module("PyInstaller.depend.bindepend").get_imports
    of_the_system = {
        name
        for name, _, kind in files
        if kind == "BINARY" and re.fullmatch(r"lib(?!python)[^/]+", name)
    }
    used = {
        library
        for name, source, kind in files
        if kind in ("BINARY", "EXTENSION") and name not in of_the_system
        for library, _ in linked_to(source)
    }
    return [file for file in files if file[0] not in of_the_system - used]


def without_x265(files: list[Entry]) -> list[Entry]:
    """libheif links to this encoder, which digitpad never calls.

    It is under the GPL, whose terms a download with torch's closed MKL could not meet. libheif
    does not load without the file, so it gets one that reports that there is no encoder.
    """
    return [
        (name, _empty_x265(Path(source)), kind)
        if kind == "BINARY" and Path(name).name.startswith("libx265")
        else (name, source, kind)
        for name, source, kind in files
    ]


def _empty_x265(original: Path) -> str:
    get_api = re.findall(rb"x265_api_get_\d+", original.read_bytes())[0].decode()
    code, library = BUILD / "x265.c", BUILD / original.name
    code.write_text(f"void *{get_api}(int depth) {{ return 0; }}\nvoid x265_cleanup(void) {{}}\n")
    # On macOS, PyInstaller needs room in the library to rewrite its name.
    options = ["-headerpad_max_install_names"] if sys.platform == "darwin" else []
    subprocess.run([compiler(), "-shared", "-fPIC", *options, code, "-o", library], check=True)
    return str(library)
