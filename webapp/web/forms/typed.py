"""Telling what someone typed from what their form only showed them.

A form is drawn with `was`, the value that each field had, and sends it back. A field that still has that value is
untouched, and follows what is stored. Any other is typed, and keeps its value until that is stored.
"""

import json
from contextlib import suppress
from typing import Any, TypeVar

from werkzeug.datastructures import MultiDict
from wtforms import Field

from webapp.engine.refusal import Refusal
from webapp.store.files import NotJson, parse_json
from webapp.web.forms.fields import Chips

FormData = MultiDict[str, str]
Holder = TypeVar("Holder", dict[str, Any], list[Any])


def claimed(sent: FormData | None, name: str, kind: type[Holder]) -> Holder:
    """The JSON in a hidden field, or an empty value if it has been tampered with."""
    with suppress(NotJson, Refusal, UnicodeError):
        value = parse_json(sent.get(name, "").encode()) if sent else None
        json.dumps(value, ensure_ascii=False).encode()  # It is written back, which half a surrogate pair cannot be.
        if isinstance(value, kind):
            return value
    return kind()


def ticked(value: Any) -> list[str]:
    return list(map(str, value)) if isinstance(value, list) else []


def differs(field: Field, value: Any) -> bool:
    if isinstance(field, Chips):
        return sorted(field.data or ()) != sorted(ticked(value))
    # A box that shows a text in tidier form, such as on one line, has not changed it.
    for tidied in field.filters if isinstance(value, str | None) else ():
        value = tidied(value)
    return bool(field.data != value)
