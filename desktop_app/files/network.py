"""Fetches one file over HTTPS, with the system's certificates and proxy. Nothing else in the app uses the network."""

import socket
import ssl
import time
import urllib.request
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse, IncompleteRead
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

import truststore

from desktop_app import __version__
from desktop_app.files.user_files import MEGABYTE
from desktop_app.model.basics.errors import InputError
from desktop_app.model.basics.progress import checkpoint

# Takes the bytes received so far, and those that the server announced, if it did.
Report = Callable[[int, int | None], object]

SILENCE_SECONDS = 30.0
LONGEST_SECONDS = 30 * 60.0
_MOST_REQUESTS = 10
_CHUNK = 65_536
_REFUSALS = (401, 403, 407, 429, 451)


def fetch(address: str, limit: int, report: Report) -> bytes:
    """The file, if it has at most `limit` bytes. Any failure is an `InputError` that names its cause."""
    opener, gate = _opener()
    try:
        with opener.open(address, timeout=SILENCE_SECONDS) as reply:
            return _body(reply, gate.host, limit, report)
    except InputError:
        raise
    except HTTPError as error:
        error.close()
        raise InputError(_status_fault(error.code, gate.host)) from None
    except (OSError, HTTPException, ValueError) as error:
        raise InputError(_connection_fault(error, gate.host)) from None


class _Gate(urllib.request.BaseHandler):
    """Sees each request before it is sent, also those that redirects lead to."""

    handler_order = 0

    def __init__(self) -> None:
        self.host = ""
        self._requests = 0

    def default_open(self, request: urllib.request.Request) -> None:
        checkpoint()
        parts = urlsplit(request.full_url)
        if parts.scheme != "https":
            way = f"{self.host} redirects to an address that" if self.host else "The address"
            raise InputError(f"{way} is not HTTPS, so it was not opened.")
        self._requests += 1
        if self._requests > _MOST_REQUESTS:
            raise InputError(f"{self.host} redirects in a loop, and never sends the file.")
        self.host = parts.hostname or ""


class _Redirects(urllib.request.HTTPRedirectHandler):
    max_repeats = max_redirections = _MOST_REQUESTS + 1  # The gate tells a loop in plainer words.

    def redirect_request(self, req, fp, code, msg, headers, newurl):  # type: ignore[no-untyped-def]
        fp.close()  # Or urllib would read the redirect's own body, however long it is.
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _opener() -> tuple[urllib.request.OpenerDirector, _Gate]:
    context, gate = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), _Gate()
    context.set_default_verify_paths()  # So that SSL_CERT_FILE counts on every system.
    opener = urllib.request.build_opener(gate, _Redirects, urllib.request.HTTPSHandler(context=context))
    opener.addheaders = [("User-Agent", f"Oddsmith/{__version__}")]
    return opener, gate


def _body(reply: HTTPResponse, host: str, limit: int, report: Report) -> bytes:
    announced, body, deadline = reply.length, bytearray(), time.monotonic() + LONGEST_SECONDS
    while max(len(body), announced or 0) <= limit:
        checkpoint(len(body) / announced if announced else None)
        report(len(body), announced)
        if time.monotonic() > deadline:
            raise InputError(f"{host} is too slow: the file had not come after {LONGEST_SECONDS / 60:g} minutes.")
        if chunk := reply.read1(_CHUNK):
            body += chunk
        elif len(body) < (announced or 0):
            raise IncompleteRead(b"")
        else:
            return bytes(body)
    raise InputError(f"{host} sends a file larger than the limit of {limit / MEGABYTE:g} MB.")


def _status_fault(status: int, host: str) -> str:
    if status in _REFUSALS:
        return f"{host} refused the request (HTTP {status})."
    if status in (404, 410):
        return f"{host} has no such file (HTTP {status}). It may have moved."
    if status == 511:
        return "This network wants you to log in first (HTTP 511)."
    if status < 400:
        return f"{host} sent a redirect that can't be followed (HTTP {status})."
    return f"{host} answered with an error (HTTP {status}). It may work later."


def _connection_fault(error: Exception, host: str) -> str:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, TimeoutError):
        return f"The download stalled: {host} sent nothing for {SILENCE_SECONDS:g} seconds."
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {host} is not trusted ({getattr(cause, 'verify_message', 'none came').rstrip('.')}). "
            "This network may want you to log in first, or this computer's clock may be wrong."
        )
    if isinstance(cause, IncompleteRead | ConnectionResetError | ConnectionAbortedError | ssl.SSLEOFError):
        return f"The download was cut short: the connection to {host} broke."
    if isinstance(cause, ssl.SSLError):
        return f"No secure connection to {host} could be made. This network may want you to log in first."
    if isinstance(cause, OSError):
        why = "its name was not found" if isinstance(cause, socket.gaierror) else cause.strerror or cause
        return f"There is no connection to {host} ({why}). Check that this computer is online."
    return f"The address or the reply of {host or 'the server'} is not valid HTTP."
