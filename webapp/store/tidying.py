"""Making JSON as people write it into JSON as the format has it, guided by the type that it should be."""

import json
import re
import secrets
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints
from unicodedata import normalize

from webapp.rules.refusal import Refusal
from webapp.rules.steps import listed
from webapp.rules.values import Limit, Line, OneOf, Word

Place = tuple[str | int, ...]

NO_NUMBER = {"", "-", "–", "—", "−"}
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_WHOLE = re.compile(r"[+-]?\d{1,12}(\.0*)?")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


class Misfit(Exception):
    def __init__(self, place: Place, cause: str) -> None:
        self.place, self.cause = place, cause


def new_id() -> str:
    return secrets.token_hex(5)


def quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict | None) else str(value)
    return f"“{_UNSTORABLE.sub('?', text[:40])}{'…' * (len(text) > 40)}”"


def whole_number(text: str) -> int:
    """A number as it is typed: ` 3 `, `+3` and `3.0` are all 3."""
    plain = text.strip().replace("−", "-").replace("–", "-")
    if not _WHOLE.fullmatch(plain):
        raise Refusal(f"{quoted(text)} is not a whole number")
    return int(plain.partition(".")[0])


@cache
def hints_of(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}


def tidy(value: Any, hint: Any, place: Place = ()) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _limited(value, arguments[0], arguments[1], place)
    if origin in (Union, UnionType):
        return _either(value, arguments, place)
    if origin is Literal:
        return _one_of(value, {word: word for word in arguments}, place)
    if origin is tuple:
        return _list(value, arguments[0], place)
    if origin is dict:
        return _mapping(value, arguments[0], arguments[1], place)
    if hint is int:
        return _number(value, place)
    if hint is bool:
        return _flag(value, place)
    if hint is str:
        return _text(value, place)
    if isinstance(hint, type) and is_dataclass(hint):
        return _record(value, hint, place)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _one_of(value, _spellings(hint), place)
    return value


def _limited(value: Any, hint: Any, marker: object, place: Place) -> Any:
    if isinstance(marker, OneOf):
        kinds = {kind.do: kind for kind in get_args(hint)}
        do = next((named for key, named in _object(value, place).items() if folded(key) == "do"), "")
        return _record(value, kinds[_one_of(do, {name: name for name in kinds}, (*place, "do"))], place)
    most = marker.bounds.get("max_length") if isinstance(marker, Limit) else None
    if isinstance(most, int) and isinstance(value, list | dict) and len(value) > most:
        raise Misfit(place, f"the limit is {most}, and this would make {len(value)}")
    value = tidy(value, hint, place)
    if isinstance(marker, Line):
        value = " ".join(value.split())
    return normalize("NFC", value.lower()) if isinstance(marker, Word) else value


def _either(value: Any, hints: tuple[Any, ...], place: Place) -> Any:
    """The format's unions are `X | None` and `bool | X`."""
    if bool in hints and folded(value) in _FLAGS:
        return _FLAGS[folded(value)]
    if value is None or (NoneType in hints and isinstance(value, str) and not value.strip()):
        return None
    hint = next(each for each in hints if each not in (NoneType, bool))
    if isinstance(value, str) and value.strip() in NO_NUMBER and int in get_args(hint):
        return None
    return tidy(value, hint, place)


def _number(value: Any, place: Place) -> int:
    try:
        return value if type(value) is int else whole_number(str(value))
    except Refusal:
        raise Misfit(place, f"{quoted(value)} is not a whole number") from None


def _flag(value: Any, place: Place) -> bool:
    if folded(value) not in _FLAGS:
        raise Misfit(place, f"{quoted(value)} should be true or false")
    return _FLAGS[folded(value)]


def _text(value: Any, place: Place) -> str:
    if type(value) is int:
        return str(value)
    if not isinstance(value, str):
        raise Misfit(place, "this should be text")
    if found := _UNSTORABLE.search(value):
        raise Misfit(place, f"text cannot hold the character U+{ord(found[0]):04X}")
    return value.replace("\r\n", "\n").replace("\r", "\n")


def folded(word: object) -> str:
    """A key as the format spells it: `Taken Out` is `taken_out`."""
    return "_".join(str(word).lower().split())


@cache
def _spellings(kind: type[Enum]) -> dict[str, str]:
    return {word.lower(): member.value for member in kind for word in (member.name, member.value)}


def _one_of(value: Any, spellings: dict[str, str], place: Place) -> str:
    if folded(value) not in spellings:
        raise Misfit(place, f"{quoted(value)} should be {listed(dict.fromkeys(spellings.values()), 'or')}")
    return spellings[folded(value)]


def _list(value: Any, hint: Any, place: Place) -> list[Any]:
    if not isinstance(value, str | list | tuple):
        raise Misfit(place, "this should be a list, in [ ]")
    given = [value] if isinstance(value, str) else value
    items = [tidy(item, hint, (*place, index)) for index, item in enumerate(given)]
    is_set = get_origin(hint) is not Annotated or isinstance(get_args(hint)[1], Word)
    return list(dict.fromkeys(items)) if is_set and not is_dataclass(hint) else items


def _object(value: Any, place: Place) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Misfit(place, "this should be an object, in { }")
    return value


def _mapping(value: Any, key_hint: Any, value_hint: Any, place: Place) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for written, item in _object(value, place).items():
        key = tidy(written, key_hint, place)
        if key in tidied:
            raise Misfit(place, f"{quoted(key)} is there twice")
        tidied[key] = tidy(item, value_hint, (*place, written))
    return tidied


def _record(value: Any, kind: type, place: Place) -> dict[str, Any]:
    if isinstance(value, str) and hasattr(kind, "from_name"):
        value = kind.from_name(value)
    hints, tidied = hints_of(kind), dict[str, Any]()
    for written, item in _object(value, place).items():
        key = written if written in hints else folded(written)
        if key in tidied:
            raise Misfit(place, f"{quoted(key)} is there twice")
        if key in hints:
            if item is not None:
                tidied[key] = tidy(item, hints[key], (*place, written))
        elif key not in getattr(kind, "derived", ()):
            guess = "".join(f" (did you mean “{near}”?)" for near in get_close_matches(key[:40], hints, 1))
            raise Misfit(place, f"{quoted(written)} is not a known field{guess}")
    if "id" in hints and not tidied.get("id"):
        tidied["id"] = new_id()
    return tidied
