"""The table file and the character file."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from webapp.engine import invariants, references
from webapp.engine.book import Rulebook
from webapp.engine.fields import Place, fields_of, place_of, set_by_moves
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS
from webapp.store import enclosures
from webapp.store.coercion import folded, quoted
from webapp.store.documents import Document, Invalid, document, read, stored_text
from webapp.store.json_text import NotJson as NotJson
from webapp.store.json_text import parse_json as parse_json
from webapp.store.portraits import Pictures
from webapp.store.sizes import PORTRAIT_IN_A_FILE

FORMAT = 1
MAX_FILE_BYTES = 5 * 1024 * 1024
_MOST_GROWTH = 1.5
ABOUT = "The log and the seats are not in this file. To move everything, use `scarbook backup`."

_ENVELOPE: Document = {"format": FORMAT, "about": ABOUT}
_LIKE_JSON = re.compile(rb"(?:#.*\s*)*+(?:```|//|/\*|\[|\{(?!\\rtf))")
_JSON_VALUE = re.compile(rb'(?:null|true|false|[-+.0-9eE]+|".*")\s*')
_SIGNS = {
    b"%PDF": "a PDF",
    b"PK": "a zip file or an office document",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database, such as a backup, which `scarbook restore` opens",
    b"# ": "text to read, such as a saved log",
}


@dataclass(frozen=True)
class TableFile:
    table: Table
    pictures: Pictures


def read_file(book: Rulebook, data: bytes) -> TableFile:
    """What is in a file that someone has chosen, which may be any file at all."""
    start = data[:4096].replace(b"\x00", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start and not _LIKE_JSON.match(start):
        what = next((what for sign, what in _SIGNS.items() if start.startswith(sign)), "")
        if what or not _JSON_VALUE.fullmatch(start):
            raise NotJson(_no_scarbook_file(what))
    table = read_table(book, raw := parse_json(data))
    return TableFile(table, enclosures.read(raw, table))


def _no_scarbook_file(what: str = "") -> str:
    return f"This is no Scarbook file{what and ': it is '}{what}. Choose a .json file that Scarbook has exported."


def _check_origin(book: Rulebook, raw: Any) -> None:
    """A file of ours with a slip in it is told about the slip, and any other that it is not ours."""
    if not isinstance(raw, dict):
        raise Refusal(_no_scarbook_file())
    given = {folded(key[:40]): key for key in islice(raw, 50)}
    version = raw.get(given.get("format"))
    number = str(FORMAT if version is None else version).strip().removesuffix(".0")
    known = [*fields_of(book.table), *Table.derived]
    strange = [key for key in given if not get_close_matches(key, known, 1, 0.8)]
    is_later = number.isdecimal() and number != str(FORMAT)
    if strange and not is_later and len(strange) >= len(given.keys() - strange - {"name", "id", "$schema"}):
        if fields_of(book.character).keys() >= set(strange):
            raise Refusal("This is a sheet on its own. In a file, it goes in the list “characters”.")
        raise Refusal(_no_scarbook_file(f"some other JSON, with {listed(quoted(given[key]) for key in strange[:3])}"))
    if number != str(FORMAT):
        raise Refusal(f"This file is of format {quoted(version)}, and this Scarbook reads format {FORMAT}.")


def _read_sheets(book: Rulebook, raw: Document, key: str, room: int) -> Iterator[Character]:
    """One at a time, to stop as soon as there is too much: a short file can stand for a very large table."""
    portraits = {""}
    for index, sheet in enumerate(raw[key]):
        try:
            who = read(book.character, sheet)
        except Invalid as invalid:
            raise Invalid((key, index, *invalid.place), invalid.cause, raw) from None
        left_out = sum(len(f',"{part}":null') for part in book.games if part not in who.parts)
        room -= PORTRAIT_IN_A_FILE * (who.portrait not in portraits)
        portraits.add(who.portrait)
        size, given = len(stored_text(who).encode()) - left_out, len(_compact(sheet))
        # An older export lacks the newer fields, and must not be refused for the room that their defaults take.
        if (room := room - (min(size, given) if given * _MOST_GROWTH >= size else size) - bool(index)) < 0:
            raise Refusal(f"Written out in full, this table is too large: the limit is {MAX_FILE_BYTES >> 20} MB.")
        yield who


def read_table(book: Rulebook, raw: Any) -> Table:
    """A whole, sound table. A character's file is a table file that holds that one character."""
    _check_origin(book, raw)
    raw = raw | {key: None for key in islice(raw, 50) if folded(key) in set_by_moves(book.table)}
    key = next((key for key in islice(raw, 50) if folded(key) == "characters"), None)
    if key and isinstance(raw[key], list) and len(raw[key]) <= MAX_CHARACTERS:
        head = read(book.table, raw | {key: []})
        sheets = _read_sheets(book, raw, key, MAX_FILE_BYTES - len(_compact(_ENVELOPE | document(head))))
    else:
        head, sheets = read(book.table, raw), iter(())
    session = head.clock.session
    characters = tuple(who.with_each_part(lambda part: part.dated(session)) for who in sheets)
    table = references.respelt(replace(head, characters=characters))
    invariants.check(table)
    return table


def _compact(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")


def _without_blanks(value: Any, place: Place) -> Any:
    """Leaves out each field that is empty, and would be so by default."""
    if isinstance(value, list):
        return [_without_blanks(item, place.at("")) for item in value]
    if not isinstance(value, dict):
        return value
    inner = ((key, place.at(key), each) for key, each in value.items())
    return {
        key: _without_blanks(each, at)
        for key, at, each in inner
        if each or at.is_item or at.own.default or (each is None) != (at.own.default is None)
    }


def write_table(book: Rulebook, table: Document) -> bytes:
    """Indented for people to read, unless it would then be too large to import."""
    file, readable = _ENVELOPE | table, bytearray()
    for piece in json.JSONEncoder(indent=2, ensure_ascii=False).iterencode(file):
        readable += piece.encode()
        if len(readable) >= MAX_FILE_BYTES:
            place = place_of(book.character)
            sheets = b",".join(_compact(_without_blanks(sheet, place)) for sheet in file.pop("characters"))
            return b'%b,"characters":[%b]}' % (_compact(file)[:-1], sheets)
    return bytes(readable) + b"\n"
