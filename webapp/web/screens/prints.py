"""Sheets as PDF, for browsers and for the API."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from flask import Blueprint, Response, request

from webapp.engine.book import Rulebook
from webapp.engine.refusal import Refusal
from webapp.play import tables
from webapp.play.portraits import album
from webapp.play.visibility import View
from webapp.printing import printouts
from webapp.printing.pdf import PdfMaker, Printout
from webapp.store.seats import Seat
from webapp.web.http.access import host, keyed, seated
from webapp.web.http.arguments import flag_argument, id_argument, one_of
from webapp.web.http.downloads import download
from webapp.web.openapi.operations import Bytes, Operation, Parameter

bp = Blueprint("prints", __name__)

# One for the process, since what it guards is the machine's memory.
press = PdfMaker()
_PAPERS = ("a4", "letter")


def _parts() -> frozenset[str]:
    return frozenset(one_of("parts", given, *host().book.games) for given in request.args.getlist("parts") if given)


def _paper() -> str:
    return one_of("paper", request.args.get("paper") or "a4", *_PAPERS)


def _reply(title: str, pdf: bytes) -> Response:
    return download(pdf, title, "pdf", "application/pdf", inline=True)


def _pdf(seat: Seat, compose: Callable[[View], Printout]) -> Response:
    def with_pictures() -> Printout:
        printout = compose(view := tables.look(host(), seat))
        return replace(printout, pictures=album.seen_in(host(), view, printout.portraits))

    return _reply(*press.pdf(with_pictures, _paper(), seat.table_id, seat.id))


def _print(seat: Seat) -> Response:
    who = id_argument("who")
    if not flag_argument("summary"):
        return _pdf(seat, partial(printouts.character, id=who) if who else printouts.party)
    if who:
        raise Refusal("The summary is of the whole table: give “summary” or “who”, not both.")
    return _pdf(seat, printouts.summary)


_IN_THE_API = Operation(
    "getPdf",
    "Print the player characters' sheets.",
    Bytes("application/pdf"),
    parameters=(
        Parameter("who", "Print only the sheet of the character with this id.", {"type": "string"}),
        Parameter("summary", "Print the GM's summary instead. Only the GM may.", {"type": "boolean"}),
        Parameter("paper", "The size of the pages.", {"type": "string", "enum": _PAPERS, "default": "a4"}),
    ),
    refusals=(403,),
)
bp.add_url_rule("/t/<table_id>/print.pdf", "sheets", seated(_print))
bp.add_url_rule("/api/tables/<table_id>/print.pdf", "api_sheets", _IN_THE_API(keyed(_print)))


@bp.get("/t/<table_id>/blank.pdf")
@seated
def blank_at_table(seat: Seat) -> Response:
    parts = _parts()
    return _pdf(seat, lambda view: printouts.blank(parts, view.table))


@cache
def _standard_blank(book: Rulebook, parts: frozenset[str], paper: str) -> tuple[str, bytes]:
    """Kept, because anyone may ask for these few, and must not be able to keep the press busy."""
    return press.pdf(partial(printouts.blank, parts, book.table(name="")), paper)


@bp.get("/blank.pdf")
def blank() -> Response:
    return _reply(*_standard_blank(host().book, _parts(), _paper()))
