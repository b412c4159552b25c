"""An HTTPS server on this machine that stands in for the download addresses, in the tests and the smoke test."""

import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import trustme

AUTHORITY = trustme.CA(key_type=trustme.KeyType.RSA)  # Wine 8 rejects one in 128 ECDSA signatures.
Answer = Callable[[BaseHTTPRequestHandler], object]


def sending(body: bytes, status: int = 200, **headers: object) -> Answer:
    """Like the real servers, it announces no length unless told to. Write a header's dashes as underscores."""

    def answer(request: BaseHTTPRequestHandler) -> None:
        request.send_response(status)
        for name, value in headers.items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(body)

    return answer


class Server(ThreadingHTTPServer):
    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._context, self._chain = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), folder / "chain.pem"
        self.certify(AUTHORITY)
        AUTHORITY.cert_pem.write_to_path(folder / "authority.pem")
        self.socket = self._context.wrap_socket(self.socket, server_side=True)
        self.address = f"https://127.0.0.1:{self.server_port}"
        # These lead the app here, and make it trust the certificate.
        self.environment = {
            "ODDSMITH_MIRROR": self.address,
            "SSL_CERT_FILE": str(folder / "authority.pem"),
            "no_proxy": "*",
        }
        self.answer = sending(b"", status=404)
        self.requests: list[BaseHTTPRequestHandler] = []
        self.closing = threading.Event()  # An answer that stalls waits for this.

    def certify(self, authority: trustme.CA) -> None:
        """Wine matches only names, not addresses, and checks a chain's root only if it is sent."""
        own = authority.issue_cert("127.0.0.1", "*.0.0.1").private_key_and_cert_chain_pem
        self._chain.write_bytes(own.bytes() + authority.cert_pem.bytes())
        self._context.load_cert_chain(self._chain)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.server.requests.append(self)
        with suppress(OSError):  # The app hangs up on what it refuses.
            self.server.answer(self)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def https_server(folder: Path) -> Iterator[Server]:
    """Its certificate's authority is written to `folder`."""
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
