"""Between the rules' records and JSON."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, from_json

from webapp.engine.fields import markers_in, place_of
from webapp.engine.refusal import Refusal
from webapp.engine.values import Limit, T
from webapp.store.coercion import Misfit, folded, lenient, quoted

Document = dict[str, Any]
Place = tuple[str | int, ...]

_CAUSES = {
    "missing": "this is needed, and is missing",
    "greater_than_equal": "{input} is too low: the least is {ge}",
    "less_than_equal": "{input} is too high: the most is {le}",
    "string_too_short": "this cannot be empty",
    "string_too_long": "this is too long: the limit is {max_length} characters",
    "too_long": "the limit is {max_length}, and there is no room for more",
}


class Invalid(Refusal):
    """A value that the format does not allow, and where it is."""

    def __init__(self, place: Place, cause: str, within: Any) -> None:
        super().__init__(f"{_in_words(place, within)}: {cause}." if place else f"{cause[:1].upper()}{cause[1:]}.")
        self.place, self.cause = place, cause


def _in_words(place: Place, value: Any) -> str:
    """Such as `characters[2] (Ada).notes`."""
    words = ""
    for key in place:
        if isinstance(key, int):
            value = value[key] if isinstance(value, list) and key < len(value) else None
            name = value.get("name") if isinstance(value, dict) else value if place[-1] == "name" else None
            name = name.strip() if isinstance(name, str) else name
            words += f"[{key}]" + (f" ({quoted(name)[1:-1]})" if name else "")
        else:
            value = value.get(key) if isinstance(value, dict) else None
            words += f".{quoted(key)[1:-1]}"
    return words.lstrip(".")


def _without_unions(location: Place) -> Place:
    """The members of a union appear in pydantic's location, but are no part of the document."""
    is_tag = [False] * 2 + [key == "waiting" and isinstance(index, int) for key, index in pairwise(location)]
    keys = (key for key, tag in zip(location, is_tag, strict=False) if not tag)
    return tuple(key for key in keys if key not in ("[key]", "constrained-str"))


def _hint_for(pattern: str, kind: type, place: Place) -> str:
    field = place_of(kind).at(*map(str, place)).field
    limits = (each for each in markers_in(field and field.hint) if isinstance(each, Limit))
    return next((each.hint for each in limits if each.bounds.get("pattern") == pattern), "it has the wrong form")


def _as_written(place: Place, value: Any) -> Iterator[str | int]:
    for key in place:
        held = value if isinstance(value, dict) else dict(enumerate(value)) if isinstance(value, list) else {}
        yield (written := next((each for each in held if folded(each) == folded(key)), key))
        value = held.get(written)


def _invalid(error: ValidationError, kind: type, within: Any) -> Invalid:
    """What cannot be read at all is told before what is past a limit. Of `bool | X`, it is X that failed."""
    faults = (each for each in error.errors(include_url=False) if not each["type"].startswith("bool_"))
    first = min(faults, key=lambda each: each["type"] != "value_error")
    place = _without_unions(first["loc"])
    if isinstance(misfit := first.get("ctx", {}).get("error"), Misfit):
        return Invalid((*_as_written(place, within), *misfit.args[1:]), misfit.args[0], within)
    cause = _CAUSES.get(first["type"], first["msg"].replace("{", "(").replace("}", ")"))
    if first["type"] == "string_pattern_mismatch":
        hint = _hint_for(first["ctx"]["pattern"], kind, place)
        cause = f"{{input}} will not do: {hint}"
    return Invalid(place, cause.format(input=quoted(first["input"]), **first.get("ctx", {})), within)


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@cache
def _reader(strict: TypeAdapter[Any], clean: bool) -> SchemaValidator:
    return lenient(strict.core_schema, clean)


def read(kind: type[T], raw: Any, clean: bool = True) -> T:
    """A record from JSON that a person or a script wrote. Text that was stored before is read without `clean`."""
    try:
        record: T = _reader(adapter(kind), clean).validate_python(raw)
    except ValidationError as error:
        raise _invalid(error, kind, raw) from None
    return record


def document(record: object, only: set[str] | None = None) -> Document:
    """By way of text, whose reader makes each repeated key one string. A large sheet then takes half the memory."""
    written: Document = from_json(adapter(type(record)).dump_json(record, include=only))
    return written


def stored_text(record: object) -> str:
    return adapter(type(record)).dump_json(record).decode()


def from_stored_text(kind: type[T], text: str) -> T:
    try:
        record: T = adapter(kind).validate_json(text)
    except ValidationError as error:
        raise _invalid(error, kind, None) from None
    return record
