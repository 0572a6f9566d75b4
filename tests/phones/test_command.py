import asyncio
import json
import signal
import socket
import subprocess
import sys

import pytest

from digitpad.__main__ import main
from digitpad.cli import classroom
from digitpad.phones.codes import qr_rows
from digitpad.phones.messages import Listening
from digitpad.phones.networks import ADVICE, Network
from tests.benchmarks.speed.phone_crowd import Crowd
from tests.helpers import read_set
from tests.phones.helpers import HOST, PATIENCE


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach the tests too")
def test_it_collects_from_a_crowd_until_ctrl_c(tmp_path):
    out = tmp_path / "room.jsonl"
    options = ["--out", str(out), "--host", HOST, "--classes", "cat, dog", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-m", "digitpad", "class", *options], **pipes
    ) as command:
        try:
            first = json.loads(command.stdout.readline())
            assert f"?code={first['code']}" in first["url"]
            result = asyncio.run(Crowd(first["url"], "collect").run(60, 0.3))
            lines = [json.loads(command.stdout.readline()) for _ in range(result["answered"])]
            command.send_signal(signal.SIGINT)
            rest, errors = command.communicate(timeout=PATIENCE)
        finally:
            command.kill()
    assert (command.returncode, rest) == (0, "")
    assert result["sent"] == len(lines) == len(read_set(out)) > 1
    assert errors == f"Added {len(lines)} drawings to {out}.\n"
    assert [line["index"] for line in lines] == list(range(len(lines)))
    assert {line["label"] for line in lines} == {"cat", "dog"}


def test_it_prints_a_usable_qr_code_and_then_advice(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(classroom, "SECONDS_BEFORE_ADVICE", -1)
    monkeypatch.setattr(classroom, "networks", lambda: [Network("192.168.1.20", "Wi-Fi")])
    monkeypatch.setattr(classroom, "_events", lambda *_: [Listening(8028), None, None])
    assert main(["class", "--out", str(tmp_path / "a.jsonl"), "--host", "0.0.0.0"]) == 0
    out, errors = capsys.readouterr()
    url = next(word for word in out.split() if "?code=" in word)
    assert url.startswith("http://192.168.1.20:8028/")
    rows = qr_rows(url)
    lines = out.splitlines()[: (len(rows) + 1) // 2]
    assert [[each in "▀█" for each in line] for line in lines] == rows[::2]
    assert [[each in "▄█" for each in line] for line in lines[:-1]] == rows[1::2]
    assert errors.count(ADVICE[0]) == 1


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--port TAKEN", "is in use"),
        ("--port 70000", "0 to 65535"),
        ("--host other.invalid", "not one of this computer's addresses"),
        ("--host 127.x", "not an IPv4 address"),
        ("--classes cat", "2 to 200"),
        ("--classes cat,cat", "Two classes"),
        ("--classes cat,,dog", "1 to 24 characters"),
        ("--out absent/room.jsonl", "cannot be written"),
        ("--out room.csv", "ends in .jsonl"),
    ],
)
def test_bad_input_gets_one_sentence(tmp_path, monkeypatch, capsys, options, cause):
    monkeypatch.chdir(tmp_path)
    with socket.create_server((HOST, 0)) as taken:
        options = options.replace("TAKEN", str(taken.getsockname()[1])).split()
        assert main(["class", "--json", "--out", "room.jsonl", "--host", HOST, *options]) == 2
    out, errors = capsys.readouterr()
    assert (out, errors.count("\n")) == ("", 1)
    assert cause in errors
    assert not list(tmp_path.glob("room.*"))
