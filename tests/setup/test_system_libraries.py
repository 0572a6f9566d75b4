import importlib
import os
import shutil
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs them")
@pytest.mark.parametrize(
    "manager, expected",
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install -y --no-install-recommends deb\n"),
        ("dnf", "sudo dnf install -y rpm\n"),
        ("unknown", "please install them: libabsent.so.1"),
    ],
)
def test_a_user_who_is_not_root_is_given_the_command(monkeypatch, manager, expected):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    libraries = importlib.import_module("system_libraries")
    monkeypatch.setitem(libraries.PACKAGES, "libabsent.so.1", ("deb", "rpm", "arch"))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name == manager)
    with pytest.raises(SystemExit, match=expected):
        libraries.ensure()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs them")
def test_only_the_tests_need_chromium(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    libraries = importlib.import_module("system_libraries")
    monkeypatch.setattr(libraries, "PACKAGES", {})
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    libraries.ensure()
    with pytest.raises(SystemExit, match="--no-install-recommends chromium\n"):
        libraries.ensure(for_tests=True)
