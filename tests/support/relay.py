"""A link to a server that can be cut, as when the Wi-Fi drops. It serves as an HTTP proxy too."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target = ("127.0.0.1", server.port)
        self.port = self.server_address[1]
        self.is_cut = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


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
                    other_end[end].sendall(data)
