"""A link to a server that can stall or be cut, as Wi-Fi does. It serves as an HTTP proxy too."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target = ("127.0.0.1", server.port)
        self.port = self.server_address[1]
        self.is_cut = False
        self.flowing = threading.Event()
        self.flowing.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    @contextmanager
    def stalled(self):
        """Requests still arrive, and their answers wait."""
        self.flowing.clear()
        try:
            yield
        finally:
            self.flowing.set()


class _Connection(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as site:
            other_end = {self.request: site, site: self.request}
            for end in other_end:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for end in select.select(list(other_end), [], [])[0]:
                    data = end.recv(65536)
                    if not data or self.server.is_cut:
                        return
                    if end is site:
                        self.server.flowing.wait()
                    other_end[end].sendall(data)
