import os
import re
import signal
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from importlib.metadata import version

import pytest

from tests.server.clients import Stream, new_table, refusal, scarbook, tool
from tests.server.cluster import free_port
from tests.server.raw import connect, head, post
from tests.serving import SCARBOOK, environment
from tests.tables import ApiSeat
from webapp import create_app
from webapp.web.http.addresses import lan_addresses


@contextmanager
def serving(*arguments, **variables):
    """Yields the first line that it prints in a list, and adds the rest once it has stopped."""
    command = [SCARBOOK, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment(**variables)) as process:
        try:
            lines = [process.stdout.readline().rstrip()]
            yield lines
        finally:
            process.terminate()
        lines += process.stdout.read().splitlines()


def test_help_names_every_command_and_every_flags_variable():
    words = tool("--help").stdout.replace("]", " ").replace(";", " ").split()
    variables = ["PORT", "LAN", "DATA", "DATABASE", "BASE_URL", "PROXIES", "TABLE_PASSWORD", "TABLES_PER_HOUR"]
    assert {"serve", "gm-link", "backup", "restore", *(f"SCARBOOK_{name}" for name in variables)} <= set(words)


def test_version_is_the_packages():
    assert tool("--version").stdout == f"scarbook {version('scarbook')}\n"


def test_with_no_arguments_it_serves_as_its_variables_say(tmp_path):
    port = free_port()
    with serving(SCARBOOK_PORT=str(port), SCARBOOK_DATA=str(tmp_path)) as lines:
        socket.create_connection(("127.0.0.1", port)).close()
    assert lines[0] == f"Scarbook is at http://127.0.0.1:{port}"
    assert "--lan" in lines[1]
    assert (tmp_path / "scarbook.sqlite3").exists()


def test_a_flag_before_the_subcommand_beats_its_variable(tmp_path):
    with serving("--data", tmp_path / "typed", "serve", "--port", 0, SCARBOOK_DATA=str(tmp_path / "variable")):
        assert [path.name for path in tmp_path.iterdir()] == ["typed"]


@pytest.mark.skipif(not lan_addresses(), reason="This machine is on no network")
def test_lan_prints_the_network_address_and_a_qr_code(tmp_path):
    with serving("--lan", "--port", 0, "--data", tmp_path, PYTHONIOENCODING="utf-8") as lines:
        port = lines[0].rpartition(":")[2]
    assert f"http://{lan_addresses()[0]}:{port}" in lines[1]
    assert sum("█" in line for line in lines) >= 12


def test_a_port_in_use_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = refusal(tool("--port", port, "--data", tmp_path))
    assert line == f"Error: Port {port} is already in use. Choose another with --port."


def test_with_the_usual_port_taken_it_takes_another_and_keeps_to_it(tmp_path):
    with ExitStack() as airplay:
        with suppress(OSError):  # Something else on this machine has it already.
            airplay.enter_context(socket.create_server(("127.0.0.1", 5000)))
        with serving("--data", tmp_path) as first:
            port = int(first[0].rpartition(":")[2])
            socket.create_connection(("127.0.0.1", port)).close()
        behind_a_proxy = refusal(tool("--data", tmp_path, "--proxies", 1))
    with serving("--data", tmp_path, "--port", 0):
        pass
    with serving("--data", tmp_path) as later:
        pass
    assert first[1].startswith(f"Another program has port 5000, so Scarbook will use {port} from now on.")
    assert later[:2] == [first[0], first[2]]
    assert behind_a_proxy == "Error: Port 5000 is already in use. Choose another with --port."


def test_a_second_server_on_the_same_folder_is_refused_until_the_first_is_gone(start):
    first = start()
    gm = new_table(first)
    line = refusal(tool("--data", first.data))
    assert line.startswith(f"Error: The tables in {first.data} are in use by another Scarbook.")
    assert gm.attempt("rest").status_code == 200
    first.kill()
    assert ApiSeat(start(), gm.table_id, gm.key, "").table()["revision"] == 1


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = refusal(tool("--port", 0, "--data", tmp_path / "file" / "data"))
    assert line.startswith(f"Error: Cannot write to the folder {tmp_path / 'file' / 'data'}: ")


def test_a_damaged_database_gets_one_line_that_points_to_the_backups(tmp_path):
    (tmp_path / "scarbook.sqlite3").write_text("Dear diary, " * 100)
    line = refusal(tool("--port", 0, "--data", tmp_path))
    assert "is damaged" in line
    assert "scarbook restore" in line


def test_a_base_url_with_a_path_is_refused(tmp_path):
    ended = tool("--port", 0, "--data", tmp_path, "--base-url", "https://example.org/scarbook")
    assert ended.returncode == 2
    assert "with no path" in ended.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_it_stops_cleanly_with_streams_and_idle_connections_open(start, tmp_path, stop):
    stop = signal.Signals[stop]
    inherited = signal.signal(stop, signal.SIG_DFL)  # The tests themselves may be running under `nohup`.
    with (tmp_path / "log").open("w") as log:
        server = start(log=log)
    signal.signal(stop, inherited)
    gm = new_table(server)
    streams = [Stream(gm) for _ in range(5)]
    with socket.create_connection(("127.0.0.1", server.port)):
        server.process.send_signal(stop)
        server.process.communicate(timeout=20)
    assert server.process.returncode == 0
    assert [(stream.next(), stream.next()) for stream in streams] == [(0, None)] * 5
    assert (tmp_path / "log").read_text() == ""
    assert not (server.data / "scarbook.sqlite3-wal").exists()


def test_a_request_on_an_open_connection_while_it_stops_leaves_no_fault_in_the_log(start, tmp_path):
    with (tmp_path / "log").open("w") as log:
        server = start(log=log)
    gm = new_table(server)
    stream = Stream(gm)
    # An upload that never ends keeps the server waiting for a moment.
    with connect(server, post("/api/tables", b" " * 100)[:-1]), connect(server) as late:
        gm.get()
        server.process.terminate()
        assert (stream.next(), stream.next()) == (0, None)
        late.sendall(head("GET", "/healthz"))
        server.process.communicate(timeout=20)
    assert (tmp_path / "log").read_text() == ""


def test_gm_link_opens_the_gms_seat_on_the_running_server_and_the_old_link_still_works(start, new_database):
    database = new_database()
    server = start(database=database)
    gm, other = new_table(server), ApiSeat.at_new_table(server, {"name": "Other"})
    where = ["--data", server.data, *(["--database", database] if database else [])]

    listed = tool("gm-link", *where).stdout.splitlines()
    assert listed == [f"{other.table_id}  Other", f"{gm.table_id}  Tally", "For a link, run: scarbook gm-link ID"]

    link = tool("gm-link", "tally", *where).stdout.strip()
    origin, _, key = link.partition("/seat/")
    assert origin == f"http://127.0.0.1:{server.port}"
    assert ApiSeat(server, gm.table_id, key, link).attempt("rest").status_code == 200
    assert gm.attempt("rest").status_code == 200
    assert "No table has the id or name “nowhere”" in refusal(tool("gm-link", "nowhere", *where))


def test_gm_link_tells_two_tables_of_one_name_apart_even_in_a_windows_code_page(tmp_path):
    client = create_app(tmp_path).test_client()
    heroes = [{"name": name} for name in ("Åsa 浅", "Bram", "Cy", "Di", "Ed", "Flo")]
    played = ApiSeat.at_new_table(client, {"name": "Widow’s Tale", "characters": heroes})
    idle = ApiSeat.at_new_table(client, {"name": "widow's tale"})
    played.do("new_session")

    ended = scarbook("gm-link", "Widow's  Tale", "--data", tmp_path, PYTHONIOENCODING="cp1252", encoding="cp1252")
    listed = dict(line.split("  ", 1) for line in ended.stdout.splitlines()[:2])
    assert ended.returncode == 1
    assert listed[idle.table_id] == "widow's tale  (never played; session 1; no heroes)"
    assert re.fullmatch(
        r"Widow’s Tale  \(last played 2\d{3}-\d\d-\d\d \d\d:\d\d; session 2; Åsa \\u6d45, Bram, Cy, Di and 2 others\)",
        listed[played.table_id],
    )


def test_gm_link_in_the_wrong_folder_makes_no_database_there(tmp_path):
    assert "There is no Scarbook database" in refusal(tool("gm-link", "--data", tmp_path))
    assert list(tmp_path.iterdir()) == []


def test_a_database_from_a_later_version_is_refused_untouched(start):
    server = start()
    new_table(server)
    server.stop()
    path = server.data / "scarbook.sqlite3"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = {file.name: file.read_bytes() for file in server.data.iterdir()}
    assert "is from a later version of Scarbook" in refusal(scarbook("--port", 0, "--data", server.data))
    assert {file.name: file.read_bytes() for file in server.data.iterdir()} == before
