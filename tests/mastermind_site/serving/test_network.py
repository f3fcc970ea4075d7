import platform
import socket

import ifaddr
import pytest

from mastermind_site.serving import announcement, network
from mastermind_site.serving.network import is_in_a_container

pytestmark = pytest.mark.django_db


@pytest.fixture
def adapters(monkeypatch):
    def have(default_route="", **addresses):
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(network, "default_route_address", lambda: default_route)

    return have


@pytest.mark.parametrize(
    "host",
    [
        "localhost:8000",
        "127.0.0.1",
        "[::1]:8000",
        "192.168.1.23:8000",
        "10.1.2.3",
        "172.31.0.9",
        "[fd12::1]",
        socket.gethostname(),
        socket.gethostname().partition(".")[0].upper() + ".local",
    ],
)
def test_this_machines_names_and_private_addresses_are_answered(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["example.com", "203.0.113.7", "172.32.0.1", "192.168.1.1.example.com", "a b", ""]
)
def test_any_other_host_gets_a_400_that_names_the_setting(client, host):
    response = client.get("/", headers={"Host": host})
    assert (response.status_code, "MASTERMIND_ALLOWED_HOSTS" in response.text) == (400, True)


def test_the_setting_adds_hosts(client, settings):
    settings.EXTRA_HOSTS = [".example.com"]
    assert client.get("/", headers={"Host": "games.example.com"}).status_code == 200


def test_the_home_network_is_preferred_to_containers_and_tunnels(adapters):
    adapters(lo="127.0.0.1", docker0="192.168.9.1", eth1="172.20.0.2", wlan0="10.0.0.7")
    assert network.reachable_host("0.0.0.0") == "10.0.0.7"


@pytest.mark.parametrize("other", ["bridge100", "VirtualBox Host-Only", "Ethernet 2"])
def test_the_address_is_that_of_the_default_route(adapters, other):
    adapters(default_route="10.0.0.7", **{other: "192.168.56.1"}, en0="10.0.0.7")
    assert network.reachable_host("0.0.0.0") == "10.0.0.7"


@pytest.mark.parametrize("route", ["", "192.168.8.2", "203.0.113.7"], ids=["none", "VPN", "public"])
def test_a_default_route_that_is_not_at_home_is_passed_over(adapters, route):
    others = {"bridge100": "192.168.64.1", "utun3": "192.168.8.2", "eth0": "203.0.113.7"}
    adapters(default_route=route, **others, en0="10.0.0.7")
    assert network.reachable_host("0.0.0.0") == "10.0.0.7"


def test_finding_a_route_sends_nothing(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        monkeypatch.setattr(network, "_FAR_AWAY", listener.getsockname())
        assert network.default_route_address() == "127.0.0.1"
        listener.sendto(b"the first to arrive", listener.getsockname())
        assert listener.recv(100) == b"the first to arrive"


def test_the_qr_page_gives_the_network_address_in_place_of_localhost(client, adapters):
    adapters(wlan0="192.168.1.23")
    page = client.get("/join/", HTTP_HOST="localhost:81", SERVER_NAME="0.0.0.0", SERVER_PORT="81")
    assert 'href="http://192.168.1.23:81/"' in page.text
    assert 'class="segno"' in page.text


def test_the_qr_page_says_when_no_other_device_can_connect(client, adapters):
    adapters(wlan0="192.168.1.23")
    page = client.get("/join/", HTTP_HOST="localhost", SERVER_NAME="127.0.0.1")
    assert "Other devices cannot reach this site" in page.text


@pytest.fixture
def own_computer(monkeypatch, tmp_path, adapters):
    adapters(default_route="172.17.0.2", eth0="172.17.0.2")
    monkeypatch.setattr(network, "is_in_a_container", is_in_a_container)
    monkeypatch.setattr(network, "_CONTAINER_FILES", [tmp_path / ".dockerenv"])
    monkeypatch.setattr(platform, "release", lambda: "6.1.0-18-amd64")
    for name in ("container", "KUBERNETES_SERVICE_HOST"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("inside", ["Docker", "Podman", "WSL"])
def test_a_container_gives_no_address_of_its_own_and_says_how_to_get_the_right_one(
    own_computer, client, monkeypatch, tmp_path, inside
):
    def page(host):
        return client.get("/join/", HTTP_HOST=host, SERVER_NAME="0.0.0.0").text

    assert "172.17.0.2" in page("localhost")
    if inside == "Docker":
        (tmp_path / ".dockerenv").touch()
    elif inside == "Podman":
        monkeypatch.setenv("container", "podman")
    else:
        monkeypatch.setattr(platform, "release", lambda: "5.15.153.1-microsoft-standard-WSL2")

    for said in (page("localhost"), announcement.text("0.0.0.0", 8000, "utf-8")):
        assert ("172.17.0.2" in said, "in place of localhost" in said) == (False, True)
    assert 'href="http://192.168.1.20:9000/"' in page("192.168.1.20:9000")
    on_loopback = client.get("/join/", HTTP_HOST="localhost", SERVER_NAME="127.0.0.1")
    assert "without --host" in on_loopback.text


def test_the_terminal_gives_the_sites_own_address_if_it_has_one(adapters, settings):
    adapters(wlan0="192.168.1.23")
    settings.SITE_URL = "http://games.school.example"
    assert "network:   http://games.school.example/" in announcement.text("0.0.0.0", 80, "utf-8")


def test_a_new_address_is_announced_once_with_the_command_and_no_link(adapters, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def start(**found):
        adapters(**found)
        return announcement.text("0.0.0.0", 8000, "utf-8")

    said = [start(wlan0="10.0.0.7"), start(), start(wlan0="10.0.0.9"), start(wlan0="10.0.0.9")]
    assert ["player_link" in text for text in said] == [False, False, True, False]
    assert ("last time it was 10.0.0.7" in said[2], "/link/" in said[2]) == (True, False)
