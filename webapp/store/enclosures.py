"""The portraits in a file: an object of pictures in base64, under the digests by which its sheets name them."""

import base64
from itertools import islice

from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.store.coercion import folded
from webapp.store.documents import Document
from webapp.store.portraits import Pictures


def written(pictures: Pictures) -> Document:
    encoded = {digest: base64.b64encode(picture).decode() for digest, picture in pictures.items()}
    return {"portraits": encoded} if encoded else {}


def read(raw: Document, table: Table) -> Pictures:
    """Only those that a sheet names. Nothing yet says that they are pictures."""
    given = next((raw[key] for key in islice(raw, 50) if folded(key) == "portraits"), None) or {}
    if not isinstance(given, dict):
        raise Refusal("“portraits” should be an object, with each picture under its digest.")
    found = {}
    for digest, name in {who.portrait: who.name for who in table.characters if who.portrait in given}.items():
        try:
            found[digest] = base64.b64decode(given[digest])
        except (TypeError, ValueError):
            raise Refusal(f"{name}'s portrait cannot be imported: it is not text in base64.") from None
    return found
