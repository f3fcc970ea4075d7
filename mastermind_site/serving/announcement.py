"""What `serve` prints once it is ready: where the site is, in words and as a QR code."""

import segno
from django.conf import settings

from mastermind_site.serving import last_address, machine, network

# The first 16 colours follow the terminal's theme. These two never change.
BLACK, WHITE = 16, 231


def text(address: str, port: int, encoding: str | None) -> str:
    lines = _hosted(address, port) if settings.HOSTED else _at_home(address, port, encoding)
    return "\n".join(lines)


def _at_home(address: str, port: int, encoding: str | None) -> list[str]:
    here = "localhost" if network.is_every_interface(address) else address
    lines = ["", "Mastermind is ready.", "", f"  On this computer:  {network.url(here, port)}"]
    if url := _address_for_others(address, port):
        lines += [f"  On your network:   {url}", "", _qr_code(url, encoding)]
    elif network.is_loopback(address):
        lines += ["  Other devices cannot reach it: see --host.", ""]
    elif network.is_in_a_container():
        lines += [
            "  It runs in a container or under WSL, and cannot see this computer's address.",
            "  For a QR code, open /join/ at that address on your network, in place of localhost.",
            "",
        ]
    else:
        lines += ["  Other devices cannot reach it: no home network was found.", ""]
    lines += _note_the_address(address, port, here)
    return [*lines, f"The data folder is {settings.DATA_DIR}", "Press Ctrl+C to stop."]


def _note_the_address(address: str, port: int, here: str) -> list[str]:
    """It names the command and prints no link, because children read this screen."""
    before, host = last_address.read().host, network.reachable_host(address)
    last_address.write(last_address.LastAddress(host or before, network.url(host or here, port)))
    if settings.SITE_URL or not (before and host) or host == before:
        return []
    return [
        f"The address has changed: last time it was {before}. Phones will look new to the site.",
        "No game is lost. To give everyone their player back, run this in another window:",
        f"  {machine.command('player_link')}",
        "",
    ]


def _address_for_others(address: str, port: int) -> str:
    if settings.SITE_URL:
        return f"{settings.SITE_URL}/"
    reachable = network.reachable_host(address)
    return network.url(reachable, port) if reachable else ""


def _hosted(address: str, port: int) -> list[str]:
    lines = [f"Mastermind is ready on {network.url(address, port)} for {settings.SITE_URL}"]
    if not settings.PROXY_COUNT:
        lines.append("MASTERMIND_PROXY_COUNT is 0, so all visitors share the proxy's rate limits.")
    return lines


def _qr_code(url: str, encoding: str | None) -> str:
    """In colours of its own: in the terminal's, it would be inverted on a light background."""
    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    if (encoding or "").lower().startswith("utf"):
        colours = f"\x1b[38;5;{WHITE};48;5;{BLACK}m"
        pairs = zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=True)
        lines = [
            colours + "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
            for pair in pairs
        ]
    else:
        lines = [
            "".join(f"\x1b[48;5;{BLACK if dark else WHITE}m  " for dark in row) for row in rows
        ]
    return "".join(f"{line}\x1b[0m\n" for line in lines)
