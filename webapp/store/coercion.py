"""Making JSON as people write it into JSON as the format has it, guided by the type that it should be."""

import json
import re
import secrets
from collections.abc import Callable
from dataclasses import is_dataclass
from difflib import get_close_matches
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from webapp.engine.fields import Fact, fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed
from webapp.engine.text import cleaned
from webapp.engine.values import FLAGS, Limit, Line, NotEmpty, OneOf, Word, means_flag

Place = tuple[str | int, ...]
Coercer = Callable[[Any], Any]

NO_NUMBER = {"", "-", "–", "—", "−"}
_MOST_FIELDS = 100
_WHOLE = re.compile(r"[+-]?\d{1,12}(\.0*)?")
# No paste brings these: they are the signs of a file that is not text, or was decoded wrongly.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Misfit(Exception):
    def __init__(self, cause: str, *place: str | int) -> None:
        self.cause = cause
        self.place: Place = place


def new_id() -> str:
    return secrets.token_hex(5)


def quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict | None) else str(value)
    return f"“{cleaned(_UNSTORABLE.sub('?', text[:40]))}{'…' * (len(text) > 40)}”"


def whole_number(text: str) -> int:
    """A number as it is typed: ` 3 `, `+3` and `3.0` are all 3."""
    plain = text.strip().replace("−", "-").replace("–", "-")
    if not _WHOLE.fullmatch(plain):
        raise Refusal(f"{quoted(text)} is not a whole number")
    return int(plain.partition(".")[0])


def coerce(value: Any, hint: Any, clean: bool = True) -> Any:
    """Without `clean`, text keeps the unseen characters that it has, as what is already stored must."""
    return _coercer(hint, clean)(value)


@cache
def _coercer(hint: Any, clean: bool) -> Coercer:
    """A type is looked into once, and not again for each of a file's many values."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _marked(arguments[0], next((each for each in arguments[1:] if not isinstance(each, Fact)), None), clean)
    if origin in (Union, UnionType):
        return _either(arguments, clean)
    if origin is Literal:
        return partial(_one_of, {word: word for word in arguments})
    if origin is tuple:
        item = arguments[0]
        is_set = not is_dataclass(item) and (get_origin(item) is not Annotated or isinstance(get_args(item)[1], Word))
        return partial(_list, _coercer(item, clean), is_set)
    if origin is dict:
        return partial(_mapping, _coercer(arguments[0], clean), _coercer(arguments[1], clean))
    if isinstance(hint, type) and is_dataclass(hint):
        return partial(_record, hint, {name: _coercer(each.hint, clean) for name, each in fields_of(hint).items()})
    if isinstance(hint, type) and issubclass(hint, Enum):
        return partial(_one_of, {word.lower(): each.value for each in hint for word in (each.name, each.value)})
    plain: dict[Any, Coercer] = {int: _number, bool: _flag, str: partial(_text, clean)}
    return plain.get(hint, lambda value: value)


def _at(key: str | int, coercer: Coercer, value: Any) -> Any:
    try:
        return coercer(value)
    except Misfit as misfit:
        misfit.place = (key, *misfit.place)
        raise


def _marked(hint: Any, marker: object, clean: bool) -> Coercer:
    if isinstance(marker, OneOf):
        return partial(_by_do, {kind.do: _coercer(kind, clean) for kind in get_args(hint) or [hint]})
    inner = _coercer(hint, clean)
    if isinstance(marker, Line):
        return lambda value: marker.tidied(inner(value))
    if isinstance(marker, NotEmpty):
        inner = partial(_not_empty, marker.lack, inner)
    most = marker.bounds.get("max_length") if isinstance(marker, Limit) else None
    return partial(_at_most, most, inner) if isinstance(most, int) and hint is not str else inner


def _by_do(kinds: dict[str, Coercer], value: Any) -> Any:
    do = next((named for key, named in _object(value).items() if folded(key) == "do"), "")
    return kinds[_at("do", partial(_one_of, {name: name for name in kinds}), do)](value)


def _not_empty(lack: str, inner: Coercer, value: Any) -> Any:
    if not (items := inner(value)):
        raise Misfit(lack)
    return items


def check_room(most: int, value: Any) -> None:
    if isinstance(value, list | dict) and len(value) > most:
        raise Misfit(f"the limit is {most}, and this would make {len(value)}")


def _at_most(most: int, inner: Coercer, value: Any) -> Any:
    check_room(most, value)
    return inner(value)


def _either(hints: tuple[Any, ...], clean: bool) -> Coercer:
    """The format's unions are `X | None` and `bool | X`."""
    hint = next(each for each in hints if each not in (NoneType, bool))
    inner, may_be_flag = _coercer(hint, clean), bool in hints
    nothing = NO_NUMBER if int in get_args(hint) else {""}

    def either(value: Any) -> Any:
        if may_be_flag and (means_flag(value) if isinstance(value, str) else value in (0, 1)):
            return _flag(value)
        return None if value is None or (isinstance(value, str) and value.strip() in nothing) else inner(value)

    return either


def _number(value: Any) -> int:
    try:
        return value if type(value) is int else whole_number(str(value))
    except Refusal:
        raise Misfit(f"{quoted(value)} is not a whole number") from None


def _flag(value: Any) -> bool:
    if (flag := FLAGS.get(folded(value))) is None:
        raise Misfit(f"{quoted(value)} should be true or false")
    return flag


def _text(clean: bool, value: Any) -> str:
    if type(value) is int:
        return str(value)
    if not isinstance(value, str):
        raise Misfit("this should be text")
    if value.isprintable():
        return value
    if found := _UNSTORABLE.search(value):
        raise Misfit(f"text cannot hold the character U+{ord(found[0]):04X}")
    return cleaned(value) if clean else value


def folded(word: object) -> str:
    """A key as the format spells it: `Taken Out` is `taken_out`."""
    return "_".join(str(word).lower().split(maxsplit=_MOST_FIELDS))


def _one_of(spellings: dict[str, str], value: Any) -> str:
    if (word := spellings.get(folded(value))) is None:
        raise Misfit(f"{quoted(value)} should be {listed(dict.fromkeys(spellings.values()), 'or')}")
    return word


def _list(coercer: Coercer, is_set: bool, value: Any) -> list[Any]:
    if not isinstance(value, str | list | tuple):
        raise Misfit("this should be a list, in [ ]")
    items = [_at(index, coercer, item) for index, item in enumerate([value] if isinstance(value, str) else value)]
    return list(dict.fromkeys(items)) if is_set else items


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Misfit("this should be an object, in { }")
    return value


def _mapping(coerce_key: Coercer, coerce_value: Coercer, value: Any) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for written, item in _object(value).items():
        if (key := coerce_key(written)) in tidied:
            raise Misfit(f"{quoted(key)} is there twice")
        tidied[key] = _at(written, coerce_value, item)
    return tidied


def _record(kind: type, coercers: dict[str, Coercer], value: Any) -> dict[str, Any]:
    if isinstance(value, str) and hasattr(kind, "from_name"):
        value = kind.from_name(value)
    if len(_object(value)) > _MOST_FIELDS:
        raise Misfit(f"this has {len(value)} fields, far more than there are")
    tidied: dict[str, Any] = {}
    for written, item in value.items():
        key = written if written in coercers else folded(written)
        if key in tidied:
            raise Misfit(f"{quoted(key)} is there twice")
        if key in coercers:
            if item is not None:
                tidied[key] = _at(written, coercers[key], item)
        elif key not in getattr(kind, "derived", ()):
            guess = "".join(f" (did you mean “{near}”?)" for near in get_close_matches(key[:40], coercers, 1))
            raise Misfit(f"{quoted(written)} is not a known field{guess}")
    if "id" in coercers and not tidied.get("id"):
        tidied["id"] = new_id()
    return tidied
