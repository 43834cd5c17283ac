"""T11: reading and writing the game's shorthand for characters and gear."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.rules.refusal import Refusal
from webapp.rules.trine.attributes import ASPECT_NAMES, Aspect, Attribute
from webapp.rules.trine.damage_types import DamageType, opposite_of
from webapp.rules.trine.part import RANK_HEADER, Trine

Into = Literal["armor", "weapons"]
Types = Sequence[DamageType]

MAX_LINE = 3000
_DASHES = dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff\u00ad"))
_PREFIX = re.compile(r"(armou?r|weapon)s? ?[:：] ?", re.IGNORECASE)
_GEAR = re.compile(r"(?P<name>.*)[(（](?P<values>[^()（）]*)[)）][.,;]?")
_VALUE = re.compile(r"(?P<before>[0-9]{1,9})? ?(?P<type>[^0-9]+?) ?(?P<after>[0-9]{1,9})?")
_ASPECT = re.compile(r"-?([MBS])([0-9]{1,9}|@|-)?\(([^()]*)\)")
_LOOKS_LIKE_CHARACTER = re.compile(rf"{RANK_HEADER}-?[MBS]|[MBS]([0-9]+|@|-)?\([0-9@/-]+(\)|$)")


@dataclass(frozen=True)
class CharacterBlock:
    rank: str
    base: dict[Attribute, int | None]
    printed_scores: dict[Aspect, int]


@dataclass(frozen=True)
class GearBlock:
    name: str
    values: dict[str, int]
    into: Into | None
    """What the line itself says that it is."""


def read_lines(text: str, types: Types) -> list[CharacterBlock | GearBlock]:
    lines = [" ".join(line.translate(_INVISIBLE).split()) for line in text.splitlines()]
    blocks = [_read_line(line, types) for line in lines if line]
    if not blocks:
        raise Refusal("There is no stat block to read.", "T11")
    if sum(isinstance(block, CharacterBlock) for block in blocks) > 1:
        raise Refusal("That holds more than one character's Attributes. Paste one at a time.", "T11")
    return blocks


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES)


def _read_line(line: str, types: Types) -> CharacterBlock | GearBlock:
    if len(line) > MAX_LINE:
        raise Refusal(f"A line of a stat block can have at most {MAX_LINE} characters.", "T11")
    if prefix := _PREFIX.match(line):
        return _read_gear(line[prefix.end() :], "armor" if prefix[1][0] in "aA" else "weapons", types)
    packed = _plain(line).replace(" ", "").upper().rstrip(".")
    if _LOOKS_LIKE_CHARACTER.match(packed):
        return _read_character(packed)
    return _read_gear(line, None, types)


def _read_character(packed: str) -> CharacterBlock:
    header = re.match(RANK_HEADER, packed)
    rank = header[0] if header else ""
    rest = packed[len(rank) :]
    base: dict[Attribute, int | None] = dict.fromkeys(Attribute)
    scores: dict[Aspect, int] = {}
    unread = {aspect.label[0]: aspect for aspect in Aspect}
    while rest:
        if not (found := _ASPECT.match(rest)):
            raise Refusal(f"“{rest[:40]}” should be an Aspect, such as B4(5/3/4).", "T11")
        if not (aspect := unread.pop(found[1], None)):
            raise Refusal(f"The Aspect {found[1]} is there twice.", "T11")
        values = found[3].split("/")
        if len(values) != 3:
            raise Refusal(f"{aspect.label} needs three Attributes, but “{found[3]}” has {len(values)}.", "T11")
        base.update(zip(aspect.attributes, map(_read_attribute, values), strict=True))
        if found[2]:
            scores[aspect] = int({"@": 100, "-": 0}.get(found[2], found[2]))
        rest = rest[found.end() :]
    return CharacterBlock(rank, base, scores)


def _read_attribute(value: str) -> int | None:
    if value == "-":
        return None
    if value == "@":
        return 100
    if not re.fullmatch("[0-9]{1,3}", value) or int(value) > 100:
        raise Refusal(f"“{value}” is not an Attribute's value: use 0 to 100, @ or a dash.", "T11")
    return int(value)


def _read_gear(line: str, into: Into | None, types: Types) -> GearBlock:
    found = _GEAR.fullmatch(line)
    if not found or not (name := found["name"].strip()):
        raise Refusal(f"“{line[:60]}” is not a stat block. Gear looks like Sabre (S2).", "T11")
    values = found["values"]
    # In "Damage 2 (Mind)" the number stands before the parentheses.
    outside = re.fullmatch(r"(.*[^0-9 ]) ?([0-9]+)", name)
    if outside and values.strip() and not re.search(r"[0-9/]", _plain(values)):
        name, values = outside[1], values + outside[2]
    return GearBlock(name, read_values(values, types), into)


def read_values(text: str, types: Types) -> dict[str, int]:
    """What stands between a piece of gear's parentheses."""
    values: dict[str, int] = {}
    for piece in filter(None, (" ".join(piece.split()) for piece in re.split("[/,]", _plain(text)))):
        found = _VALUE.fullmatch(piece)
        if not found or bool(found["before"]) == bool(found["after"]):
            raise Refusal(f"“{piece[:40]}” needs one type and one number, such as S2 or Cold 1.", "T11")
        name, amount = _read_type(found["type"], types), int(found["before"] or found["after"])
        if name in values:
            raise Refusal(f"{name.capitalize()} is there twice.", "T11")
        if amount > 999:
            raise Refusal(f"“{piece}” is too much: the most is 999.", "T11")
        values[name] = amount
    return values


def _read_type(written: str, types: Types) -> str:
    word = written.strip("<>‹›⟨⟩〈〉 ").lower()
    by_form = {kind.short.lower(): kind.name for kind in types if kind.short}
    by_form |= {name: name for name in (*map(str, ASPECT_NAMES), *(kind.name for kind in types))}
    if word not in by_form:
        raise Refusal(f"“{written[:40]}” is not an Aspect, or a damage type in play at this table.", "T11")
    return by_form[word]


def write_values(values: Mapping[str, int], types: Types) -> str:
    return "/".join(_write_value(name, amount, types) for name, amount in values.items())


def _write_value(name: str, amount: int, types: Types) -> str:
    kind = next((kind for kind in types if kind.name == name and kind.short), None)
    if kind is None:
        return f"{name.capitalize()} {amount}"
    return f"<{kind.short}>{amount}" if kind.opposite or opposite_of(kind, types) else f"{amount}{kind.short}"


def write_attributes(trine: Trine) -> str:
    def written(value: int | None) -> str:
        return "-" if value is None else "@" if value == 100 else str(value)

    def aspect_block(aspect: Aspect) -> str:
        score = trine.score(aspect) if trine.remaining(aspect) else None
        values = "/".join(written(trine.base[attribute]) for attribute in aspect.attributes)
        return f"{aspect.label[0]}{written(score)}({values})"

    return "-".join(filter(None, (trine.rank, *map(aspect_block, Aspect))))


def write_gear(name: str, values: Mapping[str, int], into: Into, types: Types) -> str:
    return f"{'Armor' if into == 'armor' else 'Weapon'}: {name} ({write_values(values, types)})"


def write_sheet(trine: Trine, types: Types) -> str:
    armor = (write_gear(gear.name, gear.values, "armor", types) for gear in trine.armor)
    weapons = (write_gear(gear.name, gear.values, "weapons", types) for gear in trine.weapons)
    return "\n".join((write_attributes(trine), *armor, *weapons))
