"""The command and its subcommands."""

from pathlib import Path
from typing import Any

import click

from webapp.cli import listing, serving
from webapp.cli.flags import flags, with_earlier
from webapp.cli.ports import DEFAULT_PORT
from webapp.games import BOOK
from webapp.play import seating, tables
from webapp.play.host import open_host
from webapp.store import backups
from webapp.store.errors import StorageError
from webapp.store.sqlite_file import FILE_NAME, Damaged
from webapp.web.http.access import seat_path
from webapp.web.http.options import Options


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Damaged as error:
            raise click.ClickException(f"{error} `scarbook restore` lists the backups.") from None
        except StorageError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from None


def _serve(port: int | None, **options: Any) -> None:
    options["database"] = options["database"] or None
    serving.serve(port, Options(**options))


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scarbook", message="scarbook %(version)s")
@flags()
def scarbook(**given: Any) -> None:
    """A live character sheet for tabletop role-playing. With no command, it serves."""
    if click.get_current_context().invoked_subcommand is None:
        _serve(**given)


@scarbook.command()
@flags()
def serve(**given: Any) -> None:
    """Serve the tables until Ctrl+C."""
    _serve(**with_earlier(given))


@scarbook.command("gm-link")
@click.argument("table", required=False)
@flags("data", "database", "port", "base_url")
def gm_link(table: str | None, **given: Any) -> None:
    """Print a new link to a GM's seat.

    TABLE is a table's id or name. Without it, this lists the tables, and prints the link if there is only one.
    """
    given = with_earlier(given)
    if not given["database"] and not (given["data"] / FILE_NAME).exists():
        raise click.ClickException(f"There is no Scarbook database in {given['data']}. Name its folder with --data.")
    host = open_host(BOOK, given["data"], given["database"] or None)
    click.get_current_context().call_on_close(host.close)
    names = tables.names(host)
    if not names:
        raise click.ClickException("There are no tables yet.")
    found = listing.matching(names, table)
    if not found:
        raise click.ClickException(f"No table has the id or name “{table}”. `scarbook gm-link` lists them.")
    if table is None or len(found) > 1:
        click.echo("\n".join(listing.lines(host, {id: names[id] for id in found})))
    if len(found) > 1:
        click.echo("For a link, run: scarbook gm-link ID")
        raise click.exceptions.Exit(0 if table is None else 1)
    named = given["base_url"] or (given["port"] and serving.local_address(given["port"]))
    origin = named or host.database.recall(serving.LAST_ADDRESS) or serving.local_address(DEFAULT_PORT)
    click.echo(origin.rstrip("/") + seat_path(seating.new_gm_key(host, found[0])))


def _data_folder(given: dict[str, Any], tool: str) -> Path:
    given = with_earlier(given)
    if given["database"]:
        raise click.ClickException(f"With PostgreSQL, backups are pg_dump's job. Run: {tool}")
    folder: Path = given["data"]
    return folder


@scarbook.command()
@click.argument("file", required=False, type=click.Path())
@flags("data", "database")
def backup(file: str | None, **given: Any) -> None:
    """Copy everything to one file, even while the server runs.

    FILE is a new file or a folder. By default the copy goes to the data folder's backups.
    """
    click.echo(backups.by_hand(_data_folder(given, "pg_dump --format=custom --file=FILE URL"), file))


@scarbook.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@flags("data", "database")
def restore(file: Path | None, **given: Any) -> None:
    """Bring back a backup, and keep the database that it replaces.

    Stop the server first. Without FILE, this lists the backups in the data folder.
    """
    data = _data_folder(given, "pg_restore --dbname=URL FILE")
    if file is None:
        copies = backups.listed(data)
        closing = "To bring one back, run: scarbook restore FILE" if copies else f"There are no backups in {data}."
        click.echo("\n".join([*map(str, copies), closing]))
        return
    aside = backups.restore(data, file)
    click.echo(f"Restored {file}." + (f" The database that was there is now {aside}" if aside else ""))
