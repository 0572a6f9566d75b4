import socket
import subprocess
import sys
import time

import psutil
import pytest

from digitpad.phones.messages import Arrived
from tests.phones.helpers import HOST, PATIENCE, free_port, wait_until

WINDOW = """
import sys, time
from pathlib import Path
from digitpad.phones import codes, journal, messages, networks, process

invitation = messages.Invitation("127.0.0.1", int(sys.argv[2]), codes.new_code(), Path(sys.argv[1]))
server = process.ServerProcess(invitation, messages.Instructions())
while not server.take_events():
    time.sleep(0.01)
print(server.pid, "aiohttp" in sys.modules, flush=True)
time.sleep(60)
"""


def test_stopping_tells_the_phones_and_ends_the_process(invite, phones):
    teacher = invite(in_a_process=True, port=free_port())
    phone = phones.join(teacher)
    phone.draw()
    assert not teacher.server.has_ended
    began = time.monotonic()
    teacher.server.stop()
    assert time.monotonic() - began < 1.5
    assert teacher.server.has_ended
    assert not psutil.pid_exists(teacher.server.pid)
    assert len(teacher.events(Arrived)) == 1
    assert phone.receive()["reason"] == "ended"


def test_a_port_in_use_is_reported_and_no_file_is_made(invite):
    with socket.create_server((HOST, 0)) as taken:
        teacher = invite(in_a_process=True, port=taken.getsockname()[1])
    assert teacher.first.has_ended
    assert "is in use" in teacher.first.message
    wait_until(lambda: teacher.server.has_ended)
    assert not teacher.invitation.journal.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="a virtual environment's launcher is between")
def test_the_server_ends_when_the_window_is_killed(tmp_path):
    command = [sys.executable, "-c", WINDOW, str(tmp_path / "room.jsonl"), str(free_port())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as window:
        try:
            pid, has_aiohttp = window.stdout.readline().split()
            assert psutil.pid_exists(int(pid))
        finally:
            window.kill()
        window.communicate(timeout=PATIENCE)  # the server shares this pipe, so it has ended too
    assert has_aiohttp == "False"
