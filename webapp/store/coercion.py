"""Taking JSON as people write it. Pydantic does the reading, and these validators go before its own."""

import json
import re
import secrets
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Any

from pydantic_core import SchemaValidator, core_schema

from webapp.engine.fields import fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed
from webapp.engine.text import cleaned
from webapp.engine.values import FLAGS, Line, NotEmpty, Repeating, Schema, Word, means_flag

Coercer = Callable[[Any], Any]

NO_NUMBER = {"", "-", "–", "—", "−"}
_INNER_SCHEMAS = {"schema", "fields", "items_schema", "keys_schema", "values_schema", "choices"}
_MOST_FIELDS = 100
_WHOLE = re.compile(r"[+-]?\d{1,12}(\.0*)?")
# No paste brings these: they are the signs of a file that is not text, or was decoded wrongly.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Misfit(ValueError):
    """Why a value cannot be read, and then the field within it that is at fault, if any. Pydantic adds the rest."""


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


def lenient(schema: Any, clean: bool) -> SchemaValidator:
    """Without `clean`, text keeps the unseen characters that it has, as what is already stored must."""
    shared = {each["ref"]: each for each in schema.get("definitions", ())}

    def loosened(node: Any) -> Any:
        if isinstance(node, list):
            return [each if isinstance(each, str) else loosened(each) for each in node]
        if "type" not in node:
            return {tag: loosened(choice) for tag, choice in node.items()}
        node = shared.get(node.get("schema_ref"), node)
        node = {key: loosened(each) if key in _INNER_SCHEMAS else each for key, each in node.items() if key != "ref"}
        return _with_coercer(node, clean)

    return SchemaValidator(loosened(schema["schema"] if shared else schema))


def _with_coercer(node: Any, clean: bool) -> Any:
    """What is within the node has its coercers already, each wrapped round its own `schema`."""
    before, limit = core_schema.no_info_before_validator_function, node.get("metadata", {}).get("limit")
    match node:
        case {"type": "int"}:
            return before(_number, node)
        case {"type": "bool"}:
            return before(_flag, node)
        case {"type": "str"} if isinstance(limit, Line):
            return before(lambda value: limit.tidied(as_text(value, clean)), node)
        case {"type": "str"}:
            return before(lambda value: as_text(value, clean), node)
        case {"type": "literal", "expected": words}:
            return before(partial(_one_of, {word: word for word in words}), node)
        case {"type": "enum", "members": members}:
            spellings = {word.lower(): each.value for each in members for word in (each.name, each.value)}
            return before(partial(_one_of, spellings), node)
        case {"type": "nullable", "schema": {"schema": inner}}:
            return before(partial(_or_none, NO_NUMBER if inner["type"] == "int" else {""}), node)
        case {"type": "union", "choices": [_, other]}:
            return core_schema.no_info_wrap_validator_function(_flag_or, other)
        case {"type": "tagged-union", "choices": kinds}:
            do_of = partial(_do_of, {do: do for do in kinds})
            return before(lambda value: do_of(value) and value, node | {"discriminator": lambda value: do_of(value)})
        case {"type": "tuple", "items_schema": [item]}:
            items = before(partial(_list, limit), node | {"fail_fast": True})
            is_set = _is_word(item) and not isinstance(limit, Repeating)
            return core_schema.no_info_after_validator_function(_each_once, items) if is_set else items
        case {"type": "dict", "keys_schema": {"function": coercer, "schema": keys}}:
            return before(partial(_mapping, limit, coercer["function"]), node | {"keys_schema": keys})
        case {"type": "dataclass", "cls": kind}:
            return before(partial(_record, kind, fields_of(kind)), node)
    return node


def _is_word(item: Schema) -> bool:
    inner = item.get("schema", item)
    return inner["type"] in ("enum", "literal") or isinstance(inner.get("metadata", {}).get("limit"), Word)


def _each_once(words: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(words))


def _or_none(blanks: set[str], value: Any) -> Any:
    return None if isinstance(value, str) and value.strip() in blanks else value


def _flag_or(value: Any, other: Coercer) -> Any:
    """The format's only plain unions are `bool | X`."""
    return _flag(value) if (means_flag(value) if isinstance(value, str) else value in (0, 1)) else other(value)


def _do_of(names: dict[str, str], value: Any) -> str:
    return _one_of(names, next((named for key, named in _object(value).items() if folded(key) == "do"), ""), "do")


def check_room(most: int, value: Any) -> None:
    if isinstance(value, list | dict) and len(value) > most:
        raise Misfit(f"the limit is {most}, and this would make {len(value)}")


def _number(value: Any) -> int:
    try:
        return value if type(value) is int else whole_number(str(value))
    except Refusal:
        raise Misfit(f"{quoted(value)} is not a whole number") from None


def _flag(value: Any) -> bool:
    if (flag := value if type(value) is bool else FLAGS.get(folded(value))) is None:
        raise Misfit(f"{quoted(value)} should be true or false")
    return flag


def as_text(value: Any, clean: bool = True) -> str:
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


def _one_of(spellings: dict[str, str], value: Any, *field: str) -> str:
    if (word := spellings.get(folded(value))) is None:
        raise Misfit(f"{quoted(value)} should be {listed(dict.fromkeys(spellings.values()), 'or')}", *field)
    return word


def _within(limit: Any, items: Any) -> Any:
    if limit and items and "max_length" in limit.bounds:
        check_room(limit.bounds["max_length"], items)
    if isinstance(limit, NotEmpty) and not items:
        raise Misfit(limit.lack)
    return items


def _list(limit: Any, value: Any) -> Any:
    if not isinstance(value, str | list | tuple):
        raise Misfit("this should be a list, in [ ]")
    return _within(limit, [value] if isinstance(value, str) else value)


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Misfit("this should be an object, in { }")
    return value


def _mapping(limit: Any, coerce_key: Coercer, value: Any) -> dict[str, Any]:
    tidied: dict[str, Any] = {}
    for written, item in _within(limit, _object(value)).items():
        if (key := coerce_key(written)) in tidied:
            raise Misfit(f"{quoted(key)} is there twice")
        tidied[key] = item
    return tidied


def _record(kind: type, fields: dict[str, Any], value: Any) -> dict[str, Any]:
    if isinstance(value, str) and hasattr(kind, "from_name"):
        value = kind.from_name(value)
    if len(_object(value)) > _MOST_FIELDS:
        raise Misfit(f"this has {len(value)} fields, far more than there are")
    tidied: dict[str, Any] = {}
    for written, item in value.items():
        key = written if written in fields else folded(written)
        if key in tidied:
            raise Misfit(f"{quoted(key)} is there twice")
        if key in fields:
            if item is not None:
                tidied[key] = item
        elif key not in getattr(kind, "derived", ()):
            guess = "".join(f" (did you mean “{near}”?)" for near in get_close_matches(key[:40], fields, 1))
            raise Misfit(f"{quoted(written)} is not a known field{guess}")
    if "id" in fields and tidied.get("id", "") == "":
        tidied["id"] = new_id()
    return tidied
