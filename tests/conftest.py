import gc
import multiprocessing
import os
import socket
import sys
from types import SimpleNamespace

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import psutil
import pytest
from hypothesis import settings

from digitpad.data import mnist
from digitpad.data.examples import Dataset

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Imports make many objects and no garbage, so the collector is told to pass over them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """These come first, so that one process runs both, and the claims use the lectures' results."""
    first = ("test_whole_lectures.py", "test_claims.py")
    items.sort(key=lambda item: item.path.name not in first)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DIGITPAD_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """So that no test which invites the class listens on a real network."""
    loopback = [SimpleNamespace(family=socket.AF_INET, address="127.0.0.1")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"lo": loopback})


@pytest.fixture
def forking(monkeypatch):
    """This saves two seconds a process. Tests of the processes themselves spawn them, as usual."""
    if sys.platform == "linux":
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.preloaded"])
        monkeypatch.setattr(multiprocessing, "get_context", lambda _=None: context)


@pytest.fixture(scope="session")
def small():
    return Dataset("small", mnist.train_part()[:1000], mnist.test_part()[:300])
