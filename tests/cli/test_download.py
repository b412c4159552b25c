import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from desktop_app import __version__, cli
from desktop_app.files import network
from desktop_app.files.storage.library.catalogues import CatalogueStore
from desktop_app.files.storage.library.downloads import MIRROR, Download, downloads_of
from desktop_app.files.storage.library.folder import LibraryFolder
from desktop_app.files.storage.library.stratagems import StratagemStore
from desktop_app.model.rules.games import GAMES
from loopback import sending
from tests.files.importing import trees as t
from tests.files.library import serving as s


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(capsys, *words):
    capsys.readouterr()
    assert cli.main(["download", "40k-11", *words]) == 2
    return capsys.readouterr().err.splitlines()[-1]


def test_catalogues_go_into_the_library_and_serve_as_a_library_file(server, data_folder, tmp_path, capsys):
    server.answer = s.published()
    assert cli.main(["download", "40k-11", "--json"]) == 0
    said = capsys.readouterr()
    assert "about 4 MB from 127.0.0.1" in said.err
    store = CatalogueStore(LibraryFolder(data_folder / "library"))
    store.load()
    assert (len(store.loaded["40k-11"]), store.days) == (4, {"40k-11": date.today().isoformat()})
    army = t.saved(tmp_path, "Raid (70 points)\nTin Legion\n\nWagon (70 points)\n• 2x Rivet gun\n")
    assert cli.main(["import", str(army), "--library", json.loads(said.out)["file"]]) == 0
    assert "T9" in capsys.readouterr().out


def test_a_request_says_who_asks_and_nothing_else(server):
    server.answer = s.published()
    cli.main(["download", "40k-11"])
    paths = ["/github.com/BSData/wh40k-11e/archive/refs/heads/main.zip", "/elsewhere"]
    assert [request.path for request in server.requests] == paths
    for request in server.requests:
        assert set(request.headers) == {"Host", "User-Agent", "Accept-Encoding", "Connection"}
        assert request.headers["User-Agent"] == f"Oddsmith/{__version__}"


def test_stratagems_are_credited_and_to_leaves_the_library_alone(server, data_folder, tmp_path, capsys):
    server.answer = s.published()
    assert cli.main(["download", "40k-11", "--stratagems", "--to", str(tmp_path / "new")]) == 0
    assert "powered by Wahapedia" in capsys.readouterr().err
    assert (tmp_path / "new/stratagems-40k-11.csv").read_bytes() == s.STRATAGEMS and not data_folder.exists()
    assert cli.main(["download", "40k-11", "--stratagems"]) == 0
    assert StratagemStore(LibraryFolder(data_folder / "library")).of("40k-11")[0].name == "DUCK"
    assert cli.main(["download", "aos-4", "--stratagems"]) == 2
    assert [request.path for request in server.requests] == ["/wahapedia.ru/wh40k11ed/Stratagems.csv"] * 2


@pytest.mark.parametrize("fault", s.FAULTS)
def test_a_fault_is_named_and_changes_nothing(fault, server, data_folder, capsys, monkeypatch):
    server.answer = s.published()
    assert cli.main(["download", "40k-11"]) == 0
    before, (server.answer, words) = files(data_folder), s.FAULTS[fault]
    if "stall" in fault:
        monkeypatch.setattr(network, "SILENCE_SECONDS", 0.5)
    message = refusal(capsys)
    assert words in message and f"open {Download('40k-11', 'catalogues').address} in a browser" in message
    assert files(data_folder) == before


@pytest.mark.parametrize(
    ("body", "words"), [(s.LOGIN, "log in"), (s.STRATAGEMS[:-6], "cut short"), (b"a|b|\n", "other than a file of")]
)
def test_what_is_not_the_whole_file_of_stratagems_is_refused(body, words, server, data_folder, capsys):
    server.answer = sending(body)
    assert words in refusal(capsys, "--stratagems") and not data_folder.exists()


def test_no_network_is_named(data_folder, capsys):
    assert "There is no connection to 127.0.0.1" in refusal(capsys) and not data_folder.exists()


def test_a_reply_that_never_ends_in_time_is_given_up(server, capsys, monkeypatch):
    server.answer = s.published()
    monkeypatch.setattr(network, "LONGEST_SECONDS", -1)
    assert "too slow" in refusal(capsys)


def test_an_unknown_certificate_and_plain_http_get_no_request(server, capsys, monkeypatch):
    server.certify(trustme.CA())
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate of 127.0.0.1 is not trusted" in refusal(capsys)
    monkeypatch.setenv(MIRROR, server.address.replace("https", "http"))
    assert "not HTTPS" in refusal(capsys)
    assert not server.requests


def test_the_systems_proxy_is_asked(server, capsys, monkeypatch):
    asked = []

    class Proxy(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            asked.append(self.path)
            sending(b"", 407)(self)

    with HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.server_port}")
        assert "407" in refusal(capsys)
    assert (asked, server.requests) == ([f"127.0.0.1:{server.server_port}"], [])


def test_every_address_is_https_and_leads_to_this_machine_in_the_tests():
    for download in downloads_of(*GAMES):
        assert download.published.address.startswith("https://")
        assert download.address.startswith("https://127.0.0.1:")
