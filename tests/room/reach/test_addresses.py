"""Which of a machine's addresses goes into the link, on interfaces as the three systems list them."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from modernart_widget.room.server.addresses import lan_addresses

CARD = "3c:22:fb:10:20:30"

LINUX = [
    ("lo", "127.0.0.1", "00:00:00:00:00:00"),
    ("docker0", "172.17.0.1", "02:42:ac:11:00:01"),
    ("br-0123456789ab", "172.18.0.1", "02:42:ac:12:00:01"),
    ("virbr0", "192.168.122.1", "52:54:00:00:00:01"),
    ("tun0", "10.8.0.6", None),
    ("office", "10.9.0.2", None),
    ("br0", "192.168.2.5", CARD),
    ("enp3s0", "10.20.0.7", CARD),
    ("wlp2s0", "192.168.178.23", CARD),
]
MACOS = [
    ("lo0", "127.0.0.1", None),
    ("utun4", "100.101.102.103", None),
    ("bridge100", "192.168.64.1", "3e:22:fb:00:00:64"),
    ("en5", "169.254.12.9", CARD),
    ("vmnet8", "172.16.4.1", "00:50:56:c0:00:08"),
    ("en0", "192.168.178.23", CARD),
]
WINDOWS = [
    ("Loopback Pseudo-Interface 1", "127.0.0.1", None),
    ("vEthernet (WSL (Hyper-V firewall))", "172.20.0.1", "00-15-5D-00-00-01"),
    ("VMware Network Adapter VMnet8", "192.168.80.1", "00-50-56-C0-00-08"),
    ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0B"),
    ("Ethernet 3", "10.1.0.9", "00-05-9A-3C-7A-00"),
    ("Bluetooth-Netzwerkverbindung", "169.254.3.4", "3C-22-FB-10-20-31"),
    ("vEthernet (External)", "10.20.0.7", "3C-22-FB-10-20-32"),
    ("WLAN", "192.168.178.23", "3C-22-FB-10-20-30"),
]


def found(monkeypatch, interfaces, down=()):
    def entries(address, hardware):
        given = {socket.AF_INET: address, socket.AF_INET6: "fe80::1", psutil.AF_LINK: hardware}
        return [SimpleNamespace(family=family, address=text) for family, text in given.items() if text]

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entries(*rest) for name, *rest in interfaces})
    states = {name: SimpleNamespace(isup=name not in down) for name, *_ in interfaces}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    return lan_addresses()


@pytest.mark.parametrize(
    ("interfaces", "others"),
    [
        (LINUX, ["10.20.0.7", "192.168.2.5", "10.8.0.6", "10.9.0.2"]),
        (MACOS, ["192.168.64.1", "100.101.102.103"]),
        (WINDOWS, ["10.20.0.7", "10.1.0.9"]),
    ],
    ids=["Linux", "macOS", "Windows"],
)
def test_wifi_comes_first_a_vpn_last_and_containers_never(monkeypatch, interfaces, others):
    assert found(monkeypatch, interfaces) == ["192.168.178.23", *others]


def test_an_interface_that_is_down_does_not_count(monkeypatch):
    assert found(monkeypatch, LINUX, down=["wlp2s0"])[0] == "10.20.0.7"
