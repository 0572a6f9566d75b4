"""However an export ends, it leaves nothing behind, and touches nothing of another's."""

import time

import psutil
import pytest

from digitpad.data import mnist
from digitpad.state.workspace import Workspace


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        ("drawings", "close"),
        ("pictures", "death"),
        ("pictures", "cancel"),
        ("idx", "cancel, close"),
    ],
)
def test_an_unfinished_export_leaves_nothing(forking, tmp_path, form, ending):
    (folder := tmp_path / "out").mkdir()
    (others := folder / ".digitpad-0123456789ab.tmp").touch()
    workspace = Workspace()

    def wait_for(count):
        deadline = time.monotonic() + 60
        while len([*folder.iterdir()]) != count:
            assert time.monotonic() < deadline
            workspace.worker.poll()
            time.sleep(0.01)

    try:
        workspace.transfer.begin_export(mnist.collection(), form, folder / "set")
        wait_for(2)
        if "cancel" in ending:
            workspace.transfer.cancel()
        if ending == "death":
            psutil.Process(workspace.worker.pid).kill()
        if "close" in ending:
            workspace.close()
        else:
            wait_for(1)
        assert [*folder.iterdir()] == [others]
    finally:
        workspace.close()
