"""The home network: which names mean this machine, and at which address phones can reach it."""

import os
import platform
import socket
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

import ifaddr

# In the order in which an address is likely to be the one on the home Wi-Fi.
_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Not `is_private`, which also takes in reserved and documentation ranges.
_PRIVATE_NETWORKS = [
    *_HOME_NETWORKS,
    *map(ip_network, ("127.0.0.0/8", "169.254.0.0/16", "100.64.0.0/10")),
    *map(ip_network, ("::1/128", "fc00::/7", "fe80::/10")),
]
# Suffixes that home routers add to a machine's name and that nobody can register.
_LOCAL_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain")
# How the names of adapters begin. A VPN may hold the default route, but no phone is on it.
_TUNNELS = ("tun", "utun", "tap", "ppp", "wg", "wireguard", "wintun", "tailscale", "zt")
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr"),
    *("vmnet", "vmware", "vbox", "virtualbox", "hyper-v"),
)
_CONTAINER_FILES = ("/.dockerenv", "/run/.containerenv")
_CONTAINER_VARIABLES = ("container", "KUBERNETES_SERVICE_HOST")
# Set aside for documentation, so only the default route leads there.
_FAR_AWAY = ("198.51.100.1", 9)


@cache
def own_names() -> list[str]:
    """This machine's names, as patterns of the kind that `ALLOWED_HOSTS` takes."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [".localhost", name, short, *(f"{short}.{domain}" for domain in _LOCAL_DOMAINS)]


def is_private(host: str) -> bool:
    address = _address(host)
    return address is not None and any(address in network for network in _PRIVATE_NETWORKS)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else f".{host}".endswith(".localhost")


def is_every_interface(host: str) -> bool:
    address = _address(host)
    return address is not None and address.is_unspecified


def reachable_host(listening_on: str) -> str | None:
    """The address that other devices should use for a server on `listening_on`, if any."""
    if is_loopback(listening_on):
        return None
    if not is_every_interface(listening_on):
        return listening_on
    if is_in_a_container():
        return None
    adapters = {
        ip.ip: adapter.nice_name.lower()
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_TUNNELS)
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    routed = default_route_address()
    if routed in adapters and is_private(routed) and not is_loopback(routed):
        return routed
    real = [ip for ip, name in adapters.items() if not name.startswith(_VIRTUAL_ADAPTERS)]
    at_home = (ip for network in _HOME_NETWORKS for ip in real if ip_address(ip) in network)
    return next(at_home, None)


def is_in_a_container() -> bool:
    """Or under WSL. Its addresses are then its own, and it cannot see those of the computer."""
    is_marked = any(Path(mark).exists() for mark in _CONTAINER_FILES)
    is_named = any(name in os.environ for name in _CONTAINER_VARIABLES)
    return is_marked or is_named or "microsoft-standard" in platform.release()


def default_route_address() -> str:
    """This machine's address on its default route, or "" if it has none."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_FAR_AWAY)  # For UDP this only chooses a route, and sends nothing.
        except OSError:
            return ""
        return str(probe.getsockname()[0])


def url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None
