"""JSON as it arrives: measured before it is parsed, and refused in words that name the slip."""

import json
import re
from typing import Any

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_CHARACTERS, repeated
from webapp.store.coercion import quoted
from webapp.store.documents import Document

MAX_DEPTH = 20
# More than the densest table that fits a file has: one with nothing but items that have only a name.
MAX_LISTS = 250_000
# A list that is only somewhat too long is read, so that its refusal can name its place and its own limit.
_FAR_TOO_LONG = b"," * 10_000

_TOO_DEEP = f"This is nested too deeply: the limit is {MAX_DEPTH} levels."
_NO_SIGN = bytes(set(range(256)) - set(b'"[]{},'))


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


def _outline(text: str) -> bytes:
    """Only the brackets and commas that stand outside strings."""
    signs = text.encode().replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NO_SIGN)
    return re.sub(rb'"[^"]*"?', b"", signs.replace(b'""', b""))


def _check_shape(text: str) -> None:
    """A few megabytes of the wrong shape would take a hundred to parse."""
    outline = _outline(text)
    if outline.count(b"[") + outline.count(b"{") > MAX_LISTS:
        raise Refusal(f"This has too many lists and objects: the limit is {MAX_LISTS:,}.")
    for _ in range(MAX_DEPTH + 1):
        if _FAR_TOO_LONG in outline:
            raise Refusal(f"A list or an object here is far too long: the limit is {MAX_CHARACTERS} items, or fewer.")
        outline, innermost = re.subn(rb"[\[{],*+[\]}]", b"", outline)
        if not innermost:
            return
    raise Refusal(_TOO_DEEP)


def parse_json(data: bytes) -> Any:
    """JSON in any Unicode encoding, with or without a byte-order mark."""
    text = _text_of(data).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise NotJson("This is empty, where JSON should be.")
    _check_shape(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise NotJson(f"This is not JSON: {_cause(error)}, at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("This holds a number with too many digits.") from None
