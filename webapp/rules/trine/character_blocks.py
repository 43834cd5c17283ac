"""T11: a character's Attributes in the game's shorthand, such as `R1/1(27/0)-M3(3/3/3)-B4(5/3/4)-S-(-/-/-)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.rules.refusal import Refusal
from webapp.rules.trine.attributes import Aspect, Attribute
from webapp.rules.trine.copied_text import plain
from webapp.rules.trine.part import MAX_RANK, RANK_HEADER, Trine

_HEAD = r"([MBS])([0-9]{1,9}|@|-)?\("
_ASPECT = re.compile(rf"{_HEAD}([^()]*)\)-*")
_OPENING = re.compile(rf"({RANK_HEADER}-*)?{_HEAD}|R[0-9][0-9/]*\([0-9/-]*\)-*$")
_ONLY_NUMBERS = re.compile(r"\([0-9@/-]+(\)|$)")
_WHOLE_ASPECT = re.compile(rf"{_HEAD}[0-9@-]+/[0-9@-]+/[0-9@-]+\)")


@dataclass(frozen=True)
class CharacterBlock:
    rank: str
    base: dict[Attribute, int | None]
    printed_scores: dict[Aspect, int]


def _packed(text: str) -> str:
    return "".join(plain(text).split()).upper().rstrip(".,;").replace(",", "/").lstrip("-")


def is_character(text: str) -> bool:
    """Gear may begin alike, as `M16 (P4)` does, but its parentheses never hold numbers alone."""
    packed = _packed(text)
    if _OPENING.match(packed) and _ONLY_NUMBERS.search(packed):
        return True
    if _WHOLE_ASPECT.search(packed):
        raise Refusal(f"In “{text[:60]}”, put the Attributes on a line of their own, with nothing before them.", "T11")
    return False


def read_character(pieces: Sequence[str]) -> CharacterBlock:
    """One character, whose block may have been broken over several lines."""
    packed = "".join(map(_packed, pieces))
    header = re.match(f"({RANK_HEADER})-*", packed)
    rank, rest = (header[1], packed[header.end() :]) if header else ("", packed)
    if len(rank) > MAX_RANK:
        raise Refusal(f"A rank header can have at most {MAX_RANK} characters.", "T11")
    if not rest:
        raise Refusal(f"The rank header {rank} needs an Aspect after it, such as B4(5/3/4).", "T11")
    base: dict[Attribute, int | None] = dict.fromkeys(Attribute)
    scores: dict[Aspect, int] = {}
    unread = {aspect.label[0]: aspect for aspect in Aspect}
    while rest:
        found = _ASPECT.match(rest)
        if (found and found[1] not in unread) or re.match(RANK_HEADER, rest):
            raise Refusal(f"“{rest[:40]}” repeats part of the block. Paste one character at a time.", "T11")
        if not found:
            raise Refusal(f"“{rest[:40]}” should be an Aspect, such as B4(5/3/4).", "T11")
        aspect, values = unread.pop(found[1]), found[3].split("/")
        if len(values) != 3:
            raise Refusal(f"{aspect.label} needs three Attributes, but “{found[3][:40]}” has {len(values)}.", "T11")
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
        raise Refusal(f"“{value[:40]}” is not an Attribute's value: use 0 to 100, @ or a dash.", "T11")
    return int(value)


def write_attributes(trine: Trine) -> str:
    def written(value: int | None) -> str:
        return "-" if value is None else "@" if value == 100 else str(value)

    def aspect_block(aspect: Aspect) -> str:
        score = trine.score(aspect) if trine.remaining(aspect) else None
        values = "/".join(written(trine.base[attribute]) for attribute in aspect.attributes)
        return f"{aspect.label[0]}{written(score)}({values})"

    return "-".join(filter(None, (trine.rank, *map(aspect_block, Aspect))))
