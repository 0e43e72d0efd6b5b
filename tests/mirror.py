"""A model hub and a SOCKS proxy on this machine. The hub can stall, drop a connection or be too busy."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

from explorer.topics.next_word.download import REVISION


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


class Mirror(ThreadingHTTPServer):
    """Serves the files of a folder as a hub would. Its faults affect only the weights."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder = folder
        self.commit = REVISION
        self.resumes = True
        # While the gate is shut, the weights stop half way.
        self.gate = threading.Event()
        self.gate.set()
        # For each of the next requests: its Retry-After in a 429, or else how much it sends before it drops.
        self.refusals = []
        self.drops = []
        # Every request, and the byte from which each request for the weights began.
        self.asked = []
        self.starts = []
        # The address and port from which each request came.
        self.clients = set()


class _Files(BaseHTTPRequestHandler):
    def content(self):
        self.server.asked.append(f"{self.command} {self.path} {self.headers}")
        self.server.clients.add(self.client_address)
        return (self.server.folder / self.path.rpartition("/")[2]).read_bytes()

    def answer(self, status, length, **headers):
        self.send_response(status)
        self.send_header("Content-Length", length)
        self.send_header("X-Repo-Commit", self.server.commit)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()

    def do_HEAD(self):
        self.answer(200, len(self.content()))

    def do_GET(self):
        content = self.content()
        if self.path.endswith("safetensors"):
            with suppress(ConnectionError):
                self.send_weights(content)
        else:
            self.answer(200, len(content))
            self.wfile.write(content)

    def send_weights(self, content):
        server = self.server
        size = len(content)
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").removesuffix("-"))
        server.starts.append(start)
        if server.refusals:
            self.answer(429, 0, Retry_After=server.refusals.pop(0))
            return
        if start and server.resumes:
            self.answer(206, size - start, Content_Range=f"bytes {start}-{size - 1}/{size}")
        else:
            start = 0
            self.answer(200, size)
        if server.drops:
            self.wfile.write(content[start : start + server.drops.pop(0)])
            return
        half = max(size // 2, start)
        self.wfile.write(content[start:half])
        server.gate.wait(60)
        self.wfile.write(content[half:])

    def log_message(self, *_):
        pass


class SocksProxy(ThreadingTCPServer):
    """A SOCKS 5 proxy that leads only to one mirror, whatever it is asked for."""

    daemon_threads = True

    def __init__(self, mirror):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.mirror = mirror
        # The address and port of each connection that it has made to the mirror.
        self.addresses = set()


class _Relay(StreamRequestHandler):
    def handle(self):
        _, method_count = self.rfile.read(2)
        self.rfile.read(method_count)
        self.wfile.write(b"\x05\x00")
        # The request has four bytes of header, an IPv4 address and a port.
        self.rfile.read(10)
        with socket.create_connection(self.server.mirror.server_address) as mirror:
            self.server.addresses.add(mirror.getsockname())
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            other_end = {self.connection: mirror, mirror: self.connection}
            with suppress(ConnectionError):
                while True:
                    sender = select.select(list(other_end), [], [])[0][0]
                    data = sender.recv(65_536)
                    if not data:
                        return
                    other_end[sender].sendall(data)
