"""T11: what stands between a piece of gear's parentheses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from webapp.engine.refusal import Refusal
from webapp.engine.steps import titled
from webapp.engine.values import MAX_AMOUNT, MAX_NAME, match_key
from webapp.games.trine.rules.damage_types import DamageType, opposite_of, spellings
from webapp.games.trine.rules.part import MAX_VALUES
from webapp.games.trine.rules.stat_blocks.copied_text import excerpt, plain

_PARTING = re.compile(r"[/,;|]|(?<=\d) (?:and|&) | (?:and|&) (?=\d)")
_AROUND_TYPE = re.compile(r"^(?:(?:vs\.?|against|and|-) )?(.*?)(?: (?:damage|dmg|armou?r|-))?$", re.IGNORECASE)
_MEASURE = re.compile(
    "[a-z]{3,}s|[x×dmg]|cm|km|kgs?|lbs?|oz|ft|feet|foot|yds?|[gscxh]p|pts?|pp?g?"
    "|(?i:level|lvl|lv|cr|rank|tier|page|range|reach|cost|weight|age|size|about|mk|mark|no|hand|handed|use|dose|charge)"
)
_BRACKETS = "<>‹›⟨⟩〈〉[]"


class ValueReader:
    """Reads values by the damage types of one table."""

    def __init__(self, types: Sequence[DamageType]) -> None:
        self.types, self._forms = types, dict(spellings(types))
        # A table repeats the same few cells.
        self.type_named = cache(self._type_named)
        self.can_read = cache(self._can_read)

    def _type_named(self, written: str) -> str | None:
        if len(written) > MAX_NAME:
            return None
        written = written.strip(f"{_BRACKETS}:=+ ")
        return self._forms.get(match_key(written)) or self._forms.get(match_key(_AROUND_TYPE.sub(r"\1", written)))

    def _is_aside(self, part: str) -> bool:
        """Such as `two-handed`, `50 ft` or `1d6`, which nobody meant for a value."""
        words = [word for run in re.split("[0-9]+", part) if (word := run.strip())]
        if any(map(self.type_named, words)) or re.search("[<‹]", part):
            return False
        if not re.search("[0-9]", part):
            return len(part) > 2 or not part.isalpha()
        words = [word.strip(".-#:+ ") for word in words]
        return any(" " in word or _MEASURE.fullmatch(word) for word in words) or not any(map(str.isalpha, words))

    def sorted_parts(self, text: str) -> tuple[list[str], list[str]]:
        """What was meant for values, well written or not, and the asides among them."""
        parts = _parts(text)
        asides = dict.fromkeys(filter(self._is_aside, dict.fromkeys(parts)))
        return [part for part in parts if part not in asides], list(asides)

    def _pairs(self, part: str) -> Iterator[tuple[str, int]]:
        runs = [run for run in re.split("([0-9]+)", part) if run.strip("+ ")]
        pairs = [sorted(runs[n : n + 2], key=str.isdecimal) for n in range(0, len(runs), 2)]
        paired = all(len(pair) == 2 and re.search(r"[^\W\d]", pair[0]) and pair[1].isdecimal() for pair in pairs)
        if not (pairs and paired):
            raise Refusal(f"{excerpt(part, 40)} needs one type and one number, such as S2 or Cold 1.", "T11")
        for kind, number in pairs:
            # A dash that touches the number is a minus.
            if (kind.endswith("-") and f"{kind}{number}" in part) or not (name := self.type_named(kind)):
                cause = "is neither an Aspect nor a damage type in play at this table"
                raise Refusal(f"{excerpt(kind, 40)} {cause}.", "T11")
            if len(number) > 9 or int(number) > MAX_AMOUNT:
                raise Refusal(f"{titled(name)} {number[:12]} is too much: the most is {MAX_AMOUNT}.", "T11")
            yield name, int(number)

    def read(self, parts: Sequence[str]) -> dict[str, int]:
        values: dict[str, int] = {}
        for name, amount in (pair for part in parts for pair in self._pairs(part)):
            if name in values:
                raise Refusal(f"{titled(name)} is there twice.", "T11")
            values[name] = amount
        if len(values) > MAX_VALUES:
            raise Refusal(f"A piece of gear can have at most {MAX_VALUES} values.", "T11")
        return values

    def read_all(self, text: str) -> dict[str, int]:
        """Values alone, with nothing among them that could be skipped."""
        return self.read(_parts(text))

    def _can_read(self, text: str) -> bool:
        try:
            return bool(self.read_all(text))
        except Refusal:
            return False


def _parts(text: str) -> list[str]:
    return [part for written in _PARTING.split(plain(text)) if (part := written.strip())]


def write_values(values: Mapping[str, int], types: Sequence[DamageType]) -> str:
    return "/".join(_write_value(name, amount, types) for name, amount in values.items())


def _write_value(name: str, amount: int, types: Sequence[DamageType]) -> str:
    kind = next((kind for kind in types if kind.name == name and kind.short), None)
    if kind is None:
        return f"{titled(name)} {amount}"
    return f"<{kind.short}>{amount}" if kind.opposite or opposite_of(kind, types) else f"{amount}{kind.short}"
