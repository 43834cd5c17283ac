"""T11: reading and writing the game's shorthand for gear, and for a whole sheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.rules.refusal import Refusal
from webapp.rules.steps import titled
from webapp.rules.trine.character_blocks import CharacterBlock as CharacterBlock
from webapp.rules.trine.character_blocks import is_character, read_character
from webapp.rules.trine.character_blocks import write_attributes as write_attributes
from webapp.rules.trine.copied_text import INVISIBLE, lines_of, plain
from webapp.rules.trine.damage_types import DamageType, opposite_of, spelling, spellings
from webapp.rules.trine.part import MAX_VALUES, Trine
from webapp.rules.trine.pieces import Into, labelled, pieces_of
from webapp.rules.values import MAX_AMOUNT, MAX_NAME

Types = Sequence[DamageType]

_GEAR = re.compile(
    rf"(?P<name>.*)[(（](?P<values>[^()（）]*)[)）](?P<unworn>,? ?not worn)?[ .,;{INVISIBLE}]*", re.IGNORECASE
)
_VALUE = re.compile(r"\+?(?P<before>[0-9]{1,9})?(?P<type>[^0-9]+)(?P<after>[0-9]{1,9})?")


@dataclass(frozen=True)
class GearBlock:
    name: str
    values: dict[str, int]
    into: Into | None
    """What the line itself says that it is."""
    worn: bool = True


def read_lines(text: str, types: Types) -> list[CharacterBlock | GearBlock]:
    """The character, if there is one, and then the gear in the order given."""
    character, gear = _sorted_lines(text, types)
    return [read_character(character), *gear] if character else [*gear]


def with_gear_as(text: str, kinds: Sequence[Into], types: Types) -> str:
    """The same stat block, with each piece of gear in turn labelled as armor or as a weapon."""
    character, gear = _sorted_lines(text, types)
    lines = (write_gear(each.name, each.values, into, types, each.worn) for each, into in zip(gear, kinds, strict=True))
    return "\n".join((*character, *lines))


def _sorted_lines(text: str, types: Types) -> tuple[list[str], list[GearBlock]]:
    forms = dict(spellings(types))
    character: list[str] = []
    gear: list[GearBlock] = []
    for line in lines_of(text):
        for into, piece in pieces_of(line):
            if not into and is_character(piece):
                character.append(piece)
            else:
                gear.append(_read_gear(piece, into, forms))
    if not (character or gear):
        raise Refusal("There is no stat block to read.", "T11")
    return character, gear


def _read_gear(line: str, into: Into | None, forms: Mapping[str, str]) -> GearBlock:
    if not line:
        raise Refusal("Put the gear on the same line as its label, as in Weapon: Sabre (S2).", "T11")
    found = _GEAR.fullmatch(line)
    if not found or not (name := found["name"].strip()):
        raise Refusal(f"“{line[:60]}” is not a stat block, such as B4(5/3/4) or Sabre (S2).", "T11")
    written = plain(found["values"])
    # In "Damage 2 (Mind)" the number stands before the parentheses.
    stem = name.rstrip("0123456789")
    if stem.strip() and written and not re.search("[0-9/,]", written):
        name, written = stem.strip(), written + name[len(stem) :]
    if len(name) > MAX_NAME:
        raise Refusal(f"“{name[:40]}…” is too long a name: the limit is {MAX_NAME} characters.", "T11")
    values = _read_values(written, forms)
    if not (values or into):
        raise Refusal(f"“{name}” has nothing in its parentheses. Gear looks like Sabre (S2).", "T11")
    return GearBlock(name, values, into, worn=not found["unworn"])


def read_values(text: str, types: Types) -> dict[str, int]:
    """What stands between a piece of gear's parentheses."""
    return _read_values(plain(text), dict(spellings(types)))


def _read_values(text: str, forms: Mapping[str, str]) -> dict[str, int]:
    values: dict[str, int] = {}
    for piece in filter(None, map(str.strip, re.split("[/,]", text))):
        found = _VALUE.fullmatch(piece)
        if not found or bool(found["before"]) == bool(found["after"]):
            raise Refusal(f"“{piece[:40]}” needs one type and one number, such as S2 or Cold 1.", "T11")
        name, amount = _read_type(found["type"], forms), int(found["before"] or found["after"])
        if name in values:
            raise Refusal(f"{titled(name)} is there twice.", "T11")
        if amount > MAX_AMOUNT:
            raise Refusal(f"{titled(name)} {amount} is too much: the most is {MAX_AMOUNT}.", "T11")
        values[name] = amount
    if len(values) > MAX_VALUES:
        raise Refusal(f"A piece of gear can have at most {MAX_VALUES} values.", "T11")
    return values


def _read_type(written: str, forms: Mapping[str, str]) -> str:
    if name := forms.get(spelling(written.strip("<>‹›⟨⟩〈〉:+ "))):
        return name
    raise Refusal(f"“{written.strip()[:40]}” is neither an Aspect nor a damage type in play at this table.", "T11")


def write_values(values: Mapping[str, int], types: Types) -> str:
    return "/".join(_write_value(name, amount, types) for name, amount in values.items())


def _write_value(name: str, amount: int, types: Types) -> str:
    kind = next((kind for kind in types if kind.name == name and kind.short), None)
    if kind is None:
        return f"{titled(name)} {amount}"
    return f"<{kind.short}>{amount}" if kind.opposite or opposite_of(kind, types) else f"{amount}{kind.short}"


def write_gear(name: str, values: Mapping[str, int], into: Into, types: Types, worn: bool = True) -> str:
    line = f"{labelled(name, into)} ({write_values(values, types)})"
    return line if worn else f"{line}, not worn"


def write_sheet(trine: Trine, types: Types) -> str:
    armor = (write_gear(gear.name, gear.values, "armor", types, gear.worn) for gear in trine.armor)
    weapons = (write_gear(gear.name, gear.values, "weapons", types) for gear in trine.weapons)
    return "\n".join((write_attributes(trine), *armor, *weapons))
