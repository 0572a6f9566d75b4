"""This computer's addresses, found by listing its interfaces. Nothing is contacted."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

ADVICE = [
    "The phones may be on another Wi-Fi, or on mobile data. They must join the same network as "
    "this computer.",
    "Many campus and guest networks keep their devices from reaching one another. Turn on a "
    "hotspot on this computer or on a phone, have everyone join it, and invite the class on "
    "that network.",
    "This computer's firewall may be blocking the phones. Allow incoming connections for "
    "digitpad (or Python) in the firewall's settings.",
    "A VPN on this computer or on a phone can hide the local network. Turn it off for the class.",
]

_WIRELESS = re.compile(r"wl|wi-?fi|wireless|ap\d|en0$|bridge1\d\d$|local area connection\*", re.I)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vnic|lx[cd]|cni|podman|u?tun|tap|wg|ppp|ipsec|zt|cscotun|gpd)"
    r"|vpn|vbox|virtual|vmware|hyper-v|wsl|tailscale|zerotier|wireguard|bluetooth",
    re.I,
)
_PRIVATE = [IPv4Network(each) for each in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


class Network(NamedTuple):
    address: str
    name: str  # of the interface


def networks() -> list[Network]:
    """The likeliest for a classroom is first, and loopback is last."""
    states = psutil.net_if_stats()
    found = [
        Network(each.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        if name not in states or states[name].isup  # an alias such as eth0:1 has no state
        for each in addresses
        if each.family == socket.AF_INET
    ]
    return sorted(found, key=_rank) or [Network("127.0.0.1", "loopback")]


def _rank(network: Network) -> tuple[bool, ...]:
    address = IPv4Address(network.address)
    return (
        address.is_loopback,
        address.is_link_local,
        bool(_VIRTUAL.search(network.name)),
        not _WIRELESS.match(network.name),
        not any(address in each for each in _PRIVATE),
    )
