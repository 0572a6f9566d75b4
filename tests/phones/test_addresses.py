import socket
from types import SimpleNamespace

import psutil

from digitpad.phones.codes import new_code, qr_rows, short_code, url_for
from digitpad.phones.networks import networks


def test_codes_differ_and_have_no_look_alikes():
    codes = {new_code() for _ in range(100)}
    assert len(codes) == 100
    assert {len(short_code(code)) for code in codes} == {6}
    assert set("".join(codes)).isdisjoint("0O1IL5S2Z8B6G")


def test_the_qr_code_is_square_and_has_its_margin():
    rows = qr_rows(url_for("127.0.0.1", 8028, new_code()))
    assert {len(row) for row in rows} == {len(rows)}
    assert not any(map(any, rows[:4]))
    assert rows[4][:12] == [False] * 4 + [True] * 7 + [False]


def test_the_likeliest_network_comes_first(monkeypatch):
    expected = {
        "Wi-Fi": "192.168.1.20",
        "eth0": "10.1.2.3",
        "eth1": "203.0.113.9",
        "vEthernet (WSL)": "172.20.0.1",
        "utun3": "100.64.0.2",
        "eth2": "169.254.3.4",
        "lo": "127.0.0.1",
    }
    listed = dict(reversed(expected.items())) | {"wlan1": "192.168.9.9"}
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET, address=address),
            SimpleNamespace(family=socket.AF_INET6, address="::1"),
        ]
        for name, address in listed.items()
    }
    states = {name: SimpleNamespace(isup=name in expected) for name in listed}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert [(name, address) for address, name in networks()] == list(expected.items())
