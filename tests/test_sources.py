"""Downloads, against a loopback server and a made-up file."""

import argparse
import hashlib
import re
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from langequity import download, sources
from langequity.cli import pin
from langequity.errors import UpstreamUnavailable, UserError
from langequity.paths import DATA

CONTENT = b"a made-up table\n" * 4096
PIN = sources.Pin("wals", "c0ffee", "some folder/table.csv", hashlib.sha256(CONTENT).hexdigest())


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        server.clients.add(self.client_address)
        answer = server.answers.pop(0) if len(server.answers) > 1 else server.answers[0]
        if answer == "trickling headers":
            return self.trickle(b"HTTP/1.1 200 OK\r\nServer: " + b"x" * 5000)
        self.send_response(answer if isinstance(answer, int) else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        if server.retry_after:
            self.send_header("Retry-After", server.retry_after)
        self.end_headers()
        if answer in ("trickle", "slow"):
            return self.trickle(CONTENT, step=1 if answer == "trickle" else 4096)
        self.close_connection = answer in ("cut", "stall")
        body = CONTENT.upper() if answer == "altered" else CONTENT
        self.wfile.write(body[:5000] if self.close_connection else body)
        if answer == "stall":
            server.stalling.set()
            server.closing.wait()

    def trickle(self, content, step=1):
        self.close_connection = True
        with suppress(OSError):
            for place in range(0, len(content), step):
                if self.server.closing.wait(0.05):
                    return
                self.wfile.write(content[place : place + step])

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def registry(monkeypatch, tmp_path):
    """A registry of one made-up file, in place of the project's."""
    sources.credits()
    (tmp_path / "pins.csv").write_text(f"{','.join(PIN._fields)}\n{','.join(PIN)}\n")
    monkeypatch.setattr(sources, "DATA", tmp_path)
    monkeypatch.setattr(sources, "missed", set())
    monkeypatch.setenv("LANGEQUITY_CACHE", str(tmp_path / "cache"))
    sources.pins.cache_clear()
    yield tmp_path / "pins.csv"
    sources.pins.cache_clear()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(download, "sleep", taken.append)
    return taken


@pytest.fixture
def short_deadlines(monkeypatch):
    monkeypatch.setattr(download, "GRACE_SECONDS", 0.6)
    monkeypatch.setattr(sources, "IMPATIENT_SECONDS", 0.1)


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.answers, made.asked, made.clients, made.retry_after = ["whole"], [], set(), None
        made.stalling, made.closing = threading.Event(), threading.Event()
        threading.Thread(target=made.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("LANGEQUITY_MIRROR", f"http://me:secret@127.0.0.1:{made.server_port}/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield made
        made.closing.set()
        made.shutdown()
        download._session.cache_clear()


def fetch(**options):
    return sources.fetch("wals", PIN.path, **options)


def test_a_file_is_downloaded_once(server):
    assert fetch().read_bytes() == fetch().read_bytes() == CONTENT
    assert server.asked == ["/cldf-datasets/wals/c0ffee/some%20folder/table.csv"]


@pytest.mark.parametrize("damage", [CONTENT[:100], CONTENT.upper()], ids=["cut", "altered"])
def test_a_damaged_cached_file_is_downloaded_again(server, damage):
    fetch().write_bytes(damage)
    assert fetch().read_bytes() == CONTENT


@pytest.mark.parametrize(("asked", "taken"), [(None, [1, 2]), ("7", [7, 7]), ("soon", [1, 2])])
def test_a_busy_server_is_asked_again_when_it_says(server, pauses, asked, taken):
    server.answers, server.retry_after = [429, 503, "whole"], asked
    assert fetch().read_bytes() == CONTENT
    assert pauses == taken


def test_retry_after_may_be_a_date(server, pauses):
    server.answers, server.retry_after = [429, "whole"], formatdate(time.time() + 90, usegmt=True)
    fetch()
    assert pauses == [pytest.approx(80, abs=10)]


@pytest.mark.parametrize(
    ("answer", "asked", "said"), [(429, "3600", "3,600 s"), (404, None, "404")]
)
def test_a_hopeless_request_is_not_repeated(server, pauses, answer, asked, said):
    server.answers, server.retry_after = [answer], asked
    with pytest.raises(UpstreamUnavailable, match=said):
        fetch()
    assert (len(server.asked), pauses) == (1, [])


def test_one_connection_serves_many_requests(server):
    server.answers = [429, "whole"]
    for _ in range(3):
        fetch().unlink()
    assert (len(server.asked), len(server.clients)) == (4, 1)


@pytest.mark.parametrize("patient", [True, False])
@pytest.mark.parametrize("answer", ["trickle", "trickling headers"])
def test_a_trickle_meets_the_deadline(server, short_deadlines, answer, patient):
    server.answers = [answer]
    with pytest.raises(UpstreamUnavailable, match="too slow"):
        fetch(patient=patient)


def test_a_slow_line_gets_more_time_only_from_a_patient_caller(server, short_deadlines):
    server.answers = ["slow"]
    with pytest.raises(UpstreamUnavailable, match="too slow"):
        fetch(patient=False)
    assert fetch().read_bytes() == CONTENT


def test_cached_paths_fit_windows(server, monkeypatch):
    monkeypatch.setattr(sources, "DATA", DATA)
    folder = rf"C:\Users\{'n' * 40}\AppData\Local\langequity\langequity\Cache"
    paths = (each.local.relative_to(sources.cache_folder()) for each in sources.pins().values())
    assert max(len(f"{folder}/.{path}.4194304.partial") for path in paths) < 260


def test_every_source_is_credited_and_dated(monkeypatch):
    monkeypatch.setattr(sources, "DATA", DATA)
    pinned = {source for source, _ in sources.pins()}
    for name, credit in sources.credits().items():
        assert all(credit[key] for key in ("title", "makers", "terms"))
        assert re.fullmatch(rf"([A-Z][a-z]+ )?{sources.year(name)}", sources.date(name))
        assert (name in pinned) == ("repository" in credit)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(404, "404"), (429, "429"), ("altered", "damaged"), ("cut", "stopped"), ("stall", "stopped")],
)
def test_a_failed_download_names_the_file_and_keeps_nothing(
    server, monkeypatch, capfd, answer, cause
):
    if answer == "stall":
        monkeypatch.setattr(download, "GRACE_SECONDS", 0.1)
        monkeypatch.setattr(download, "SLOWEST_BYTES_PER_SECOND", 10**6)
    server.answers = [answer]
    with pytest.raises(
        UpstreamUnavailable, match=f"table.csv.*{cause}.*LANGEQUITY_MIRROR"
    ) as error:
        fetch()
    assert "secret" not in "".join(traceback.format_exception(error.value)) + capfd.readouterr().err
    assert not [path for path in sources.cache_folder().rglob("*") if path.is_file()]


def test_an_impatient_caller_asks_once(server):
    server.answers = [429]
    with pytest.raises(UpstreamUnavailable):
        fetch(patient=False)
    assert len(server.asked) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_killed_download_is_never_taken_for_the_file(server):
    server.answers = ["stall", "whole"]
    script = (
        "from langequity import sources; from langequity.sources import Pin;"
        f"sources.pins = lambda: {{('wals', 'x'): {PIN!r}}}; sources.fetch('wals', 'x')"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as download:
        assert server.stalling.wait(120)
        download.send_signal(signal.SIGKILL)
    assert not PIN.local.exists()
    assert fetch().read_bytes() == CONTENT


def test_a_folder_is_read_in_place_and_checked(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path))
    with pytest.raises(UpstreamUnavailable, match="is not in"):
        fetch()
    copy = tmp_path / PIN.address
    copy.parent.mkdir(parents=True)
    copy.write_bytes(CONTENT)
    assert fetch() == copy
    copy.write_bytes(CONTENT[:-1])
    with pytest.raises(UpstreamUnavailable, match="damaged"):
        fetch()


COMMIT = "ab" * 20


def run_pin(*words):
    parser = argparse.ArgumentParser()
    pin.add_arguments(parser)
    return pin.run(parser.parse_args(words))


def test_pin_moves_a_source_and_keeps_what_it_downloaded(server, capsys):
    server.answers = ["altered", "whole"]
    assert run_pin("wals", COMMIT, "--add", "new, too.csv") == 0
    assert "2 of 2" in capsys.readouterr().out
    assert {each.commit for each in sources.pins().values()} == {COMMIT}
    assert fetch().read_bytes() == CONTENT.upper()
    assert sources.fetch("wals", "new, too.csv").read_bytes() == CONTENT
    assert len(server.asked) == 2


def test_pin_changes_all_or_nothing(monkeypatch, tmp_path, registry):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path))
    copy = tmp_path / PIN._replace(commit=COMMIT).address
    copy.parent.mkdir(parents=True)
    copy.write_bytes(b"newer")
    before = registry.read_bytes()
    with pytest.raises(UserError, match=r"absent\.csv.*Nothing was changed"):
        run_pin("wals", COMMIT, "--add", "absent.csv")
    assert registry.read_bytes() == before
    run_pin("wals", COMMIT)
    assert fetch() == copy


@pytest.mark.parametrize(
    ("commit", "served", "cause"),
    [
        (COMMIT, CONTENT[:100], "another checksum"),
        (COMMIT, b"Please log in", "another checksum"),
        ("cd" * 20, b"\n<!DOCTYPE html>\n<title>Log in</title>", "web page"),
        ("cd" * 20, b'<?xml version="1.0"?>\n<html lang="en">Log in</html>', "web page"),
    ],
    ids=["half a file", "other text", "login page", "XHTML"],
)
def test_pin_keeps_good_checksums(monkeypatch, tmp_path, registry, commit, served, cause):
    monkeypatch.setenv("LANGEQUITY_MIRROR", str(tmp_path))
    sources.save_pins([PIN._replace(commit=COMMIT)])
    before = registry.read_bytes()
    copy = tmp_path / PIN._replace(commit=commit).address
    copy.parent.mkdir(parents=True)
    copy.write_bytes(served)
    with pytest.raises(UserError, match=rf"table\.csv.*{cause}.*Nothing was changed"):
        run_pin("wals", commit)
    assert registry.read_bytes() == before


def test_a_test_that_is_not_marked_upstream_gets_no_file(monkeypatch):
    monkeypatch.setattr(sources, "DATA", DATA)
    with pytest.raises(UpstreamUnavailable, match="is not in"):
        sources.fetch("joshi-classes", "languages/lang2tax.txt")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["walz", COMMIT], "Did you mean 'wals'"),
        (["qwanqwa", COMMIT], "package"),
        (["wals", "main"], "40 hexadecimal"),
        (["udpipe", COMMIT], "--add"),
        (["wals", COMMIT, "--add", "../up.csv"], "root"),
    ],
)
def test_pin_names_a_mistake(server, words, cause):
    with pytest.raises(UserError, match=cause):
        run_pin(*words)
    assert not server.asked
