"""Cutting a document into pieces that typst can each lay out within its memory."""

import base64
import json
from collections.abc import Iterator
from typing import Any

from webapp.engine.refusal import Refusal
from webapp.store.portraits import Pictures

BATCH_MB = 250
SHEET_MB = 380
# Measured, and rounded up: typst's memory for a page, a value, a byte of text and a line.
_PAGE_MB, _VALUE_MB, _BYTE_MB, _LINE_MB = 5, 0.03, 0.00035, 0.002
# A character is a row in these, and not a page.
_SHARE_OF_A_SHEET = {"summary": 0.1}


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _megabytes(sheet: bytes) -> float:
    values = sheet.count(b',"') + sheet.count(b",{")
    return _PAGE_MB + _VALUE_MB * values + _BYTE_MB * len(sheet) + _LINE_MB * sheet.count(b"\\n")


def _line(data: dict[str, Any], cast: list[Any], pictures: Pictures) -> bytes:
    shown = pictures.keys() & {who["portrait"] for who in cast}
    encoded = {digest: base64.b64encode(pictures[digest]).decode() for digest in shown}
    return _json(data | {"cast": cast, "pictures": encoded}) + b"\n"


def batches(template: str, data: dict[str, Any], pictures: Pictures) -> Iterator[bytes]:
    """A line of JSON for each, with its share of the cast."""
    batch: list[Any] = []
    total = 0.0
    for who in data["cast"]:
        needed = _megabytes(_json(who)) * _SHARE_OF_A_SHEET.get(template, 1)
        if needed > SHEET_MB:
            raise Refusal(
                f"{who['name']}'s sheet is too long to print: the limit is about 200 pages. Shorten its longest texts."
            )
        if batch and total + needed > BATCH_MB:
            yield _line(data, batch, pictures)
            batch, total = [], 0.0
        batch.append(who)
        total += needed
    yield _line(data, batch, pictures)
