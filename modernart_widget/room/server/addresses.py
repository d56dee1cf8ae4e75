"""This machine's addresses on a network, read from its interfaces. No packet is sent."""

import re
import socket
from ipaddress import IPv4Address

import psutil

# Names on Linux, macOS and Windows. Windows translates its own, but these stems are in most languages.
WIRELESS = re.compile(r"wl|wi-?fi|wireless", re.IGNORECASE)
WIRED = re.compile(r"en|eth", re.IGNORECASE)
TUNNEL = re.compile(r"u?tun|tap|ppp|ipsec|wg|zt|.*(vpn|tailscale|wireguard|zerotier|nordlynx)", re.IGNORECASE)
INSIDE = re.compile(
    r"docker|br-[0-9a-f]{12}|podman|cni|flannel|lx[cd]br|incusbr|virbr|vmnet|vboxnet|vnic|veth(?!ernet)"
    r"|vEthernet \((WSL|Default Switch|Docker|nat\))|VMware|VirtualBox",
    re.IGNORECASE,
)
# Windows calls many a virtual adapter "Ethernet 2". Its hardware address gives it away.
INSIDE_MAKERS = ("0a:00:27", "00:50:56:c0")  # VirtualBox, VMware
TUNNEL_MAKERS = ("00:05:9a", "00:09:0f", "00:ff:", "02:50:41")  # Cisco, Fortinet, OpenVPN, Palo Alto


def lan_addresses() -> list[str]:
    """Those that another device may be able to reach, the likeliest first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        hardware = hardware.lower().replace("-", ":")
        if name not in running or INSIDE.match(name) or hardware.startswith(INSIDE_MAKERS):
            continue
        for address in (IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((_rank(name, hardware), address))
    return [str(address) for _, address in sorted(ranked)]


def _rank(name: str, hardware: str) -> int:
    if not hardware or TUNNEL.match(name) or hardware.startswith(TUNNEL_MAKERS):
        return 3
    return 0 if WIRELESS.match(name) else 1 if WIRED.match(name) else 2
