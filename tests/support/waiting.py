"""Requests that wait for news at a real server."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from games.news import WAIT_HEADER
from tests.support.room_pages import LivePage, fill_room
from tests.support.server import wait_until
from tests.support.wire import Wire

# Under half the longest wait, so an answer within it was not brought by the ticket's running out.
SOON_SECONDS = 10


class NewsWire(Wire):
    """The connection on which a device asks for news. Another thread can hang it up."""

    def __init__(self, device):
        super().__init__(device.site, tls=device.tls)
        self.headers, self.cookies, self.latest = device.headers, device.cookies, None

    def hang_up(self):
        if open_socket := self.latest and self.latest.sock:
            with suppress(OSError):
                open_socket.shutdown(socket.SHUT_RDWR)

    def _connection(self):
        self.latest = super()._connection()
        return self.latest


class WaitingPage:
    """The page that `path` leads to, which has had all the news so far."""

    def __init__(self, device, path):
        while (answer := device.get(path)).status == 302:
            path = answer.headers["Location"]
        self.wire, self.page = NewsWire(device), LivePage(path, answer.text)
        self.ticket = None
        self.ask()

    def ask(self):
        ticket = {WAIT_HEADER: self.ticket} if self.ticket else {}
        self.ticket = None
        answer = self.wire.get(self.page.news_address, self.page.headers | ticket)
        self.page.seen = answer.headers.get("Mastermind-Seen", self.page.seen)
        self.ticket = answer.headers[WAIT_HEADER]
        return answer

    def start_waiting(self):
        """Returns the future answer, once it is clear that it has not come at once."""
        thread = ThreadPoolExecutor(1)
        answer = thread.submit(self.ask)
        thread.shutdown(wait=False)
        assert not wait([answer], timeout=0.4).done, answer.result()
        return answer


def join(device, address, name):
    device.get(address)
    assert device.post(address, htmx=False, name=name).status == 302


def expect_news_through_a_restart(new_device, servers):
    """For a site behind a proxy. Two pages, since nginx takes its servers in turn."""
    host = new_device()
    address = fill_room(host)
    pages = [WaitingPage(new_device(), f"{address}screen/") for _page in range(2)]

    def expect_to_hear_of(name):
        answers = [page.start_waiting() for page in pages]
        join(new_device(), address, name)
        assert all(name in answer.result(SOON_SECONDS).text for answer in answers)

    expect_to_hear_of("Zoë")
    answers = [page.start_waiting() for page in pages]
    for server in servers:
        server.stop()
    assert [answer.result(SOON_SECONDS).status for answer in answers] == [503, 503]
    for server in servers:
        server.start()
    for page in pages:
        wait_until(lambda page=page: page.ask().status == 204)
    expect_to_hear_of("Åse")
