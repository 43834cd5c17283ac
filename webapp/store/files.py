"""The table file and the character file."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import chain, islice
from typing import Any

from webapp.rules import references, soundness
from webapp.rules.merits.part import Merits
from webapp.rules.pulp.part import Pulp
from webapp.rules.pulp.soundness import dated
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed
from webapp.rules.table import Table
from webapp.rules.trine.part import Trine
from webapp.rules.values import MAX_CHARACTERS, repeated
from webapp.store.documents import Document, Invalid, adapter, document, read, stored_text
from webapp.store.tidying import folded, hints_of, quoted

FORMAT = 1
MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_DEPTH = 20
# More than the densest table of that size has: one with nothing but bare weapons.
MAX_LISTS = 250_000
ABOUT = "The log and the seats are not in this file. To move everything, use `scarbook backup`."

_ENVELOPE: Document = {"format": FORMAT, "about": ABOUT}
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_LIKE_JSON = re.compile(rb"(?:#.*\s*)*+(?:```|//|/\*|\[|\{(?!\\rtf))")
_JSON_VALUE = re.compile(rb'(?:null|true|false|[-+.0-9eE]+|".*")\s*')
_SIGNS = {
    b"%PDF": "a PDF",
    b"PK": "a zip file or an office document",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database, such as a backup, which `scarbook restore` opens",
    b"# ": "text to read, such as a saved log",
}
# In JavaScript and Go `\w` is ASCII alone, and Python has no `\p{L}`, so these let through all that is not ASCII.
_CLASSES = {r"[^\W\d_]": r"(?:[A-Za-z]|[^\x00-\x7f])", r"[\w-]": r"(?:[A-Za-z0-9_-]|[^\x00-\x7f])"}


class NotJson(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Refusal(f"The key {quoted(repeated(key for key, _ in pairs))} is there twice in one object.")
    return found


def _no_constant(word: str) -> None:
    raise NotJson(f"This is not JSON: {word} is not a number that JSON allows.")


# Numbers go through Python, where a long file can be paused for other tables' requests.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_without_repeats,
    parse_constant=_no_constant,
    parse_int=lambda digits: int(digits),
    parse_float=lambda digits: float(digits),
)


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "it is cut short"
    if rest.startswith(("//", "/*", "#")):
        return "comments are not allowed"
    if rest.startswith("```"):
        return "it is inside a Markdown code fence"
    if rest.startswith(("'", "“", "”", "‘")):
        return 'quotes must be plain double ones (")'
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        return "there is a comma after the last item"
    return error.msg.removesuffix(" at").lower()


def _text_of(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise NotJson(f"Line {line} is not {encoding.upper()} text. Save the file as UTF-8.") from None


def _check_depth(value: Any) -> None:
    nested = (dict, list)
    level = [value] if type(value) in nested else []
    for _ in range(MAX_DEPTH):
        inner = chain.from_iterable(each.values() if type(each) is dict else each for each in level if each)
        if not (level := [item for item in inner if type(item) in nested]):
            return
    raise RecursionError


def _check_breadth(text: str) -> None:
    def too_many(text: str) -> bool:
        return text.count("[") + text.count("{") > MAX_LISTS

    if too_many(text) and too_many(_STRING.sub("", text)):
        raise Refusal(f"This has too many lists and objects: the limit is {MAX_LISTS:,}.")


def parse_json(data: bytes) -> Any:
    """JSON in any Unicode encoding, with or without a byte-order mark."""
    text = _text_of(data).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise NotJson("This is empty, where JSON should be.")
    _check_breadth(text)
    try:
        value = _DECODER.decode(text)
        _check_depth(value)
    except json.JSONDecodeError as error:
        raise NotJson(f"This is not JSON: {_cause(error)}, at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise Refusal(f"This is nested too deeply: the limit is {MAX_DEPTH} levels.") from None
    except ValueError:
        raise Refusal("This holds a number with too many digits.") from None
    return value


def read_file(data: bytes) -> Table:
    """The table in a file that someone has chosen, which may be any file at all."""
    start = data[:4096].replace(b"\x00", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    if start and not _LIKE_JSON.match(start):
        what = next((what for sign, what in _SIGNS.items() if start.startswith(sign)), "")
        if what or not _JSON_VALUE.fullmatch(start):
            raise NotJson(_no_scarbook_file(what))
    return read_table(parse_json(data))


def _no_scarbook_file(what: str = "") -> str:
    return f"This is no Scarbook file{what and ': it is '}{what}. Choose a .json file that Scarbook has exported."


def _check_origin(raw: Any) -> None:
    """A file of ours with a slip in it is told about the slip, and any other that it is not ours."""
    if not isinstance(raw, dict):
        raise Refusal(_no_scarbook_file())
    given = {folded(key[:40]): key for key in islice(raw, 50)}
    version = raw.get(given.get("format"))
    if version is not None and str(version).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        if not re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version).strip()):
            raise Refusal(_no_scarbook_file(f"of the format {quoted(version)}"))
        raise Refusal(f"This file is of format {quoted(version)}, and this Scarbook reads format {FORMAT}.")
    known = [*hints_of(Table), *Table.derived]
    strange = [key for key in given if not get_close_matches(key, known, 1, 0.8)]
    if strange and len(strange) >= len(given.keys() - strange - {"name", "id", "$schema"}):
        if hints_of(Character).keys() >= set(strange):
            raise Refusal("This is a sheet on its own. In a file, it goes in the list “characters”.")
        raise Refusal(_no_scarbook_file(f"some other JSON, with {listed(quoted(given[key]) for key in strange[:3])}"))


def _read_sheets(raw: Document, key: str, room: int) -> Iterator[Character]:
    """One at a time, to stop as soon as there is too much: a short file can stand for a very large table."""
    for index, sheet in enumerate(raw[key]):
        try:
            who = read(Character, sheet)
        except Invalid as invalid:
            raise Invalid((key, index, *invalid.place), invalid.cause, raw) from None
        left_out = sum(len(f',"{part}":null') for part in Part if part not in who.parts)
        if (room := room - len(stored_text(who).encode()) + left_out - bool(index)) < 0:
            raise Refusal(f"Written out in full, this table is too large: the limit is {MAX_FILE_BYTES >> 20} MB.")
        yield who


def read_table(raw: Any) -> Table:
    """A whole, sound table. A character's file is a table file that holds that one character."""
    _check_origin(raw)
    key = next((key for key in islice(raw, 50) if folded(key) == "characters"), None)
    if key and isinstance(raw[key], list) and len(raw[key]) <= MAX_CHARACTERS:
        head = read(Table, raw | {key: []})
        sheets = _read_sheets(raw, key, MAX_FILE_BYTES - len(_compact(_ENVELOPE | document(head))))
    else:
        head, sheets = read(Table, raw), iter(())
    session = head.clock.session
    characters = tuple(replace(who, pulp=dated(who.pulp, session)) if who.pulp else who for who in sheets)
    table = references.respelt(replace(head, characters=characters))
    soundness.check(table)
    return table


def _compact(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def write_table(table: Document) -> bytes:
    """Indented for people to read, unless that alone would make it too large to import."""
    file, readable = _ENVELOPE | table, bytearray()
    for piece in json.JSONEncoder(indent=2, ensure_ascii=False).iterencode(file):
        readable += piece.encode()
        if len(readable) >= MAX_FILE_BYTES:
            sheets = b",".join(map(_compact, file.pop("characters")))
            return b'%b,"characters":[%b]}' % (_compact(file)[:-1], sheets)
    return bytes(readable) + b"\n"


def alone(table: Table, who: Character) -> Document:
    """One character, with the house rules that their gear and poisons may need."""
    return document(replace(table, name=who.name, aspects=(), characters=(who,)))


def _portable(node: Any) -> Any:
    """The same schema in the words that every validator shares."""
    if isinstance(node, list):
        return list(map(_portable, node))
    if not isinstance(node, dict):
        return node
    found = {key: _portable(value) for key, value in node.items() if key != "discriminator"}
    if "pattern" in found and isinstance(found["pattern"], str):
        for ours, shared in _CLASSES.items():
            found["pattern"] = found["pattern"].replace(ours, shared)
    return found


@cache
def schema() -> Document:
    """The JSON Schema of a table file as Scarbook writes it."""
    found: Document = _portable(adapter(Table).json_schema())
    for definition in (found, *found["$defs"].values()):
        if "properties" in definition:
            definition["additionalProperties"] = False
            definition["properties"].get("id", {}).pop("default", None)
            if "do" in definition["properties"]:
                definition["required"] = ["do", *definition.get("required", ())]
    for kind in (Table, Character, Trine, Merits, Pulp):
        properties = found["$defs"].get(kind.__name__, found)["properties"]
        properties |= {name: {"description": "Ignored on import."} for name in kind.derived}
    found["properties"]["format"] = {"const": FORMAT}
    found["$defs"]["Trine"]["properties"]["base"]["additionalProperties"]["anyOf"].append({"const": "-"})
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | found | {"title": "Scarbook table file"}
