"""The table file and the character file."""

import json
from dataclasses import replace
from itertools import chain
from typing import Any

from webapp.rules import soundness
from webapp.rules.merits.part import Merits
from webapp.rules.pulp.part import Pulp
from webapp.rules.pulp.soundness import dated
from webapp.rules.refusal import Refusal
from webapp.rules.sheet import Character
from webapp.rules.table import Table
from webapp.rules.trine.part import Trine
from webapp.rules.values import repeated
from webapp.store.documents import Document, adapter, document, read
from webapp.store.tidying import quoted

FORMAT = 1
MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_DEPTH = 20
ABOUT = "The log and the seats are not in this file. To move everything, use `scarbook backup`."


class NotJson(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> Document:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Refusal(f"The key {quoted(repeated(key for key, _ in pairs))} is there twice in one object.")
    return found


def _no_constant(word: str) -> None:
    raise NotJson(f"This is not JSON: {word} is not a number that JSON allows.")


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


def parse_json(data: bytes) -> Any:
    """JSON in any Unicode encoding, with or without a byte-order mark."""
    text = _text_of(data).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise NotJson("This is empty, where JSON should be.")
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
        _check_depth(value)
    except json.JSONDecodeError as error:
        raise NotJson(f"This is not JSON: {_cause(error)}, at line {error.lineno}, column {error.colno}.") from None
    except RecursionError:
        raise Refusal(f"This is nested too deeply: the limit is {MAX_DEPTH} levels.") from None
    except ValueError:
        raise Refusal("This holds a number with too many digits.") from None
    return value


def read_table(raw: Any) -> Table:
    """A whole, sound table. A character's file is a table file that holds that one character."""
    given = raw.items() if isinstance(raw, dict) else ()
    version = next((value for key, value in given if key.strip().lower() == "format"), None)
    if version is not None and str(version).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        raise Refusal(f"This file is of format {quoted(version)}, and this Scarbook reads format {FORMAT}.")
    table = read(Table, raw)
    session = table.clock.session
    characters = (replace(who, pulp=dated(who.pulp, session)) if who.pulp else who for who in table.characters)
    table = replace(table, characters=tuple(characters))
    soundness.check(table)
    return table


def write_table(table: Document) -> bytes:
    """Indented for people to read, unless that alone would make it too large to import."""
    file = {"format": FORMAT, "about": ABOUT} | table
    readable = (json.dumps(file, indent=2, ensure_ascii=False) + "\n").encode()
    if len(readable) <= MAX_FILE_BYTES:
        return readable
    return json.dumps(file, separators=(",", ":"), ensure_ascii=False).encode()


def alone(table: Table, who: Character) -> Document:
    """One character, with the house rules that their gear and poisons may need."""
    return document(replace(table, name=who.name, aspects=(), characters=(who,)))


def schema() -> Document:
    """The JSON Schema of a table file as Scarbook writes it."""
    found = adapter(Table).json_schema()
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
