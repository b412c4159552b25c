"""What the loopback server sends: good files, and each way in which a download goes wrong."""

from loopback import sending
from tests.files.importing import trees as t
from tests.files.importing.test_stratagems import FILE

CATALOGUES = t.download(t.tin_legion())
STRATAGEMS = FILE.encode()
LOGIN = b"<!DOCTYPE html>\n<html><body><form>Room number: <input></form></body></html>"


def published(catalogues=CATALOGUES, stratagems=STRATAGEMS):
    """As the real ones do it: the catalogues' address redirects."""

    def answer(request):
        if request.path.endswith("main.zip"):
            sending(b"", 302, Location="/elsewhere")(request)
        else:
            sending(catalogues if request.path == "/elsewhere" else stratagems)(request)

    return answer


def stalling(start=None):
    def answer(request):
        if start:
            sending(start, Content_Length=2 * len(start))(request)
        request.server.closing.wait(60)

    return answer


def endless(request):
    sending(b"PK\x03\x04")(request)
    while not request.server.closing.is_set():
        request.wfile.write(bytes(1_000_000))


def redirecting(to):
    return lambda request: sending(b"", 302, Location=to(request))(request)


# Each with words that its message must hold.
FAULTS = {
    "refusal": (sending(b"No", 403), "refused the request (HTTP 403)"),
    "too many requests": (sending(b"", 429), "refused the request (HTTP 429)"),
    "moved": (sending(b"", 404), "no such file"),
    "server error": (sending(b"", 503), "error (HTTP 503)"),
    "redirect loop": (redirecting(lambda request: request.path), "redirects in a loop"),
    "endless redirects": (redirecting(lambda request: request.path + "x"), "redirects in a loop"),
    "redirect to HTTP": (redirecting(lambda request: f"http://127.0.0.1:{request.server.server_port}/"), "not HTTPS"),
    "redirect to FTP": (redirecting(lambda request: f"ftp://127.0.0.1:{request.server.server_port}/"), "not HTTPS"),
    "redirect to nowhere": (sending(b"", 302), "redirect that can't be followed"),
    "stall before the reply": (stalling(), "stalled"),
    "stall within the reply": (stalling(CATALOGUES[:100]), "stalled"),
    "hang-up": (lambda request: None, "cut short"),
    "cut before its length": (sending(CATALOGUES[:900], Content_Length=len(CATALOGUES)), "cut short"),
    "cut within a chunk": (sending(b"ffff\r\nPK", Transfer_Encoding="chunked"), "cut short"),
    "cut with no length": (sending(CATALOGUES[:900]), "cut short"),
    "announced as too large": (sending(b"", Content_Length=10**10), "larger than the limit of 40 MB"),
    "endless": (endless, "larger than the limit of 40 MB"),
    "login page": (sending(LOGIN), "log in"),
    "empty": (sending(b""), "empty file"),
    "not a zip": (sending(b"Hello"), "other than a zip"),
    "not HTTP": (lambda request: request.wfile.write(b"Hello\r\n"), "not valid HTTP"),
    "another game": (sending(t.download(t.moss_court())), "Age of Sigmar"),
}
