import io
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import ifaddr
import pytest
import segno
from django.core.management import CommandError

from mastermind_site import __version__
from mastermind_site.management.commands.serve import Command
from mastermind_site.serving import announcement
from tests.support.server import ROOT, Server, environment, free_port, is_listening, manage
from tests.support.wire import Wire


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("serve") / "not yet" / "made"


@pytest.fixture(scope="module")
def site(folder):
    with Server(folder) as server:
        yield server


def test_a_first_start_makes_the_folder_the_database_and_a_private_key(site, folder):
    assert f"On this computer:  {site.url}/" in site.output
    assert (folder / "db.sqlite3").exists()
    assert len((folder / "secret_key").read_text()) >= 50
    if os.name == "posix":
        assert stat.S_IMODE((folder / "secret_key").stat().st_mode) == 0o600


def test_debug_is_off(site):
    answer = Wire(site).get("/missing/")
    assert (answer.status, "Nothing here" in answer.text) == (404, True)


def test_static_files_are_hashed_compressed_and_cached_for_good(site):
    wire = Wire(site)
    script = re.search(r"/static/games/board/main\.[0-9a-f]{12}\.js", wire.get("/").text)[0]
    answer = wire.get(script)
    assert "immutable" in answer.headers["Cache-Control"]
    assert answer.headers["Content-Encoding"] == "gzip"
    code = answer.body
    # It holds the modules that it imports, so no file without a hash is asked for.
    assert (b"Mastermind-Stored" in code, re.search(rb"(?m)^import\b", code)) == (True, None)


def test_the_site_has_an_icon(site):
    wire = Wire(site)
    assert wire.follow(wire.get("/favicon.ico")).headers["Content-Type"] == "image/png"


def test_answered_moves_survive_a_kill_and_the_restart_collects_nothing(site, folder):
    player = Wire(site).sit_down()
    player.move("place", row=1, pegs="12..", pinned=".2..")
    made_once = [folder / "secret_key", folder / "static" / "staticfiles.json"]
    times = [path.stat().st_mtime_ns for path in made_once]
    site.kill()
    site.start()
    page = player.get("/").text
    assert 'name="pegs" value="12.."' in page
    assert 'name="pinned" value=".2.."' in page
    assert [path.stat().st_mtime_ns for path in made_once] == times


def one_line(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


def test_a_port_that_another_mastermind_holds_is_one_clear_line(site, folder):
    result = manage(folder, "serve", "--host", "127.0.0.1", "--port", site.port)
    assert f"Port {site.port} is in use" in one_line(result)


def test_a_port_that_another_program_holds_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = manage(tmp_path, "serve", "--port", other.getsockname()[1])
    assert "is in use" in one_line(result)


@pytest.mark.parametrize("flag", [["--port", "70000"], ["--workers", "0"]])
def test_a_flag_out_of_range_is_one_clear_line(tmp_path, flag):
    assert f"{flag[0]} takes a number" in one_line(manage(tmp_path, "serve", *flag))


def test_a_data_folder_that_cannot_be_written_is_one_clear_line(tmp_path):
    (tmp_path / "file").touch()
    line = one_line(manage(tmp_path / "file" / "data", "serve"))
    assert "Cannot write to the data folder" in line
    assert "MASTERMIND_DATA_DIR" in line


def test_a_database_that_is_not_one_is_one_clear_line(tmp_path):
    (tmp_path / "db.sqlite3").write_text("a shopping list " * 100)
    result = manage(tmp_path, "serve", "--host", "127.0.0.1", "--port", free_port())
    assert "Cannot use the database in" in one_line(result)


def test_on_a_home_network_it_prints_that_address_and_a_qr_code(monkeypatch):
    adapters = [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.23", 24, "wlan0")])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    Command(stdout=terminal).announce("0.0.0.0", 8000)
    printed = terminal.buffer.getvalue().decode()
    assert "On this computer:  http://localhost:8000/" in printed
    assert "On your network:   http://192.168.1.23:8000/" in printed
    assert "█" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours(encoding):
    def pixels(line):
        ink = paper = "the terminal's"
        for codes, sign in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            colours = dict(re.findall(r"([34]8);5;(\d+)", codes))
            ink, paper = colours.get("38", ink), colours.get("48", paper)
            if sign:
                yield ink if sign in "█▀" else paper, ink if sign in "█▄" else paper

    url = "http://192.168.1.23:8000/"
    lines = [
        list(zip(*pixels(line), strict=True))
        for line in announcement._qr_code(url, encoding).splitlines()
    ]
    drawn = (
        [half for line in lines for half in line]
        if encoding == "utf-8"
        else [upper[::2] for upper, _lower in lines]
    )
    wanted = [
        tuple("16" if dark else "231" for dark in row)
        for row in segno.make_qr(url).matrix_iter(border=2)
    ]
    assert drawn[: len(wanted)] == wanted


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
@pytest.mark.parametrize("nohup", [False, True])
def test_closing_the_terminal_stops_it_unless_under_nohup(site, folder, nohup):
    server = Server(folder)
    inherited = signal.signal(
        signal.SIGHUP, signal.SIG_IGN if nohup else signal.SIG_DFL
    )  # as nohup does
    with server:
        signal.signal(signal.SIGHUP, inherited)
        assert Wire(server).get("/healthz").status == 200
        workers = server.workers
        for process in (server.process, *workers):
            process.send_signal(signal.SIGHUP)
        if nohup:
            assert Wire(server).get("/healthz").status == 200
            assert server.workers == workers
        else:
            assert (server.process.wait(60), is_listening(server.port)) == (0, False)


def test_on_windows_it_says_that_there_is_only_one_worker(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    output = io.StringIO()
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(CommandError, match="in use"),
    ):
        Command(stdout=output).handle(host="127.0.0.1", port=taken.getsockname()[1], workers=4)
    assert "1 worker, not 4" in output.getvalue()


def test_a_style_sheet_comes_with_its_imports_and_without_its_comments(site):
    wire = Wire(site)
    styles = wire.get(re.search(r"/static/\S+/board/page\.\w+\.css", wire.get("/").text)[0]).text
    assert ("--pegs" in styles, "@import" in styles, "/*" in styles) == (True, False, False)


def test_a_worker_that_is_not_forked_can_load_the_site(tmp_path):
    program = "from mastermind_site.serving import worker; print(type(worker.load()).__name__)"
    variables = environment(tmp_path)
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=variables)
    assert printed.endswith(b"Front\n")


@pytest.mark.parametrize("asked", ["--version", "version"])
def test_it_gives_our_version_and_not_djangos(tmp_path, asked):
    assert manage(tmp_path, asked).stdout == f"{__version__}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_class_can_connect_where_a_process_starts_with_256_open_files(site, folder):
    server = Server(folder)
    server.command = ("prlimit", "--nofile=256:", *server.command)
    with server, ExitStack() as still_open:
        for _connection in range(300):
            phone = HTTPConnection("127.0.0.1", server.port, timeout=30)
            still_open.enter_context(closing(phone)).request("GET", "/healthz")
            assert phone.getresponse().read() == b"ok\n"


@pytest.mark.parametrize("death", ["import os; os.abort()", "raise RuntimeError('X86_V2')"])
def test_a_numpy_that_cannot_run_is_one_clear_line(tmp_path, death):
    (tmp_path / "numpy.py").write_text(death)
    flags = ["--host", "127.0.0.1", "--port", free_port()]
    result = manage(tmp_path / "data", "serve", *flags, PYTHONPATH=str(tmp_path))
    assert ("x86-64-v2" in one_line(result), result.stdout) == (True, "")
