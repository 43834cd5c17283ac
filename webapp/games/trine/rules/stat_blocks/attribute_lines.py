"""T11: a character's Attributes in the game's shorthand, such as `R1/1(27/0)-M3(3/3/3)-B4(5/3/4)-S-(-/-/-)`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from webapp.engine.refusal import Refusal
from webapp.games.trine.rules.attributes import Aspect, Attribute
from webapp.games.trine.rules.part import MAX_RANK, RANK_HEADER, Trine
from webapp.games.trine.rules.stat_blocks.copied_text import excerpt, plain

_ASPECT = re.compile(r"([MBS])(?:(?:IND|ODY|PIRIT):?\1?)?:?([0-9]{1,9}|@|-)?\(([^()]*)\)-*")
_REACH = 80
_RANK = r"(?<![^\W_])R ?[0-9][0-9/ ]*"
_RANK_BEFORE = re.compile(rf"{_RANK}$", re.IGNORECASE)
_HEAD = r"(?:mind:?\s?M|body:?\s?B|spirit:?\s?S|mind|body|spirit|[MBS]) ?:?\s?(?P<score>[0-9]{1,9}|@|-)? ?"
_HEAD_BEFORE = re.compile(rf"(?:{_RANK}[ -]*|(?<![\w'’])){_HEAD}$", re.IGNORECASE)
_MISTYPED_HEAD = re.compile(r"(?<![^\W_])[A-Z]?[0-9]{1,3} ?$", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9@/,¼-¾ -]*")
_THREE = r"[0-9@-]{1,3}(?: ?[/.;|\\] ?[0-9@-]{1,3}){2}"
_LOOSE_ASPECT = re.compile(rf"(?<![\w'’]){_HEAD}[(\[{{:]? ?{_THREE}(?![0-9])[)\]}}]?", re.IGNORECASE)


@dataclass(frozen=True)
class CharacterBlock:
    rank: str
    base: dict[Attribute, int | None]
    printed_scores: dict[Aspect, int]


def _packed(text: str) -> str:
    return "".join(plain(text).split()).upper().replace(",", "/").rstrip("-")


def attributes_start(line: str, least: int, group: re.Match[str], is_gear: Callable[[str], bool]) -> int | None:
    """Where the Aspect or rank header starts whose parentheses these are, in a folded line.

    Gear may begin alike, as `M16 (P4)` does, but its parentheses never hold numbers alone.
    """
    if not group[0].startswith("("):
        return None
    inside, before = group[0].strip("()"), (line, max(least, group.start() - _REACH), group.start())
    numbers, several = _NUMBERS.fullmatch(inside), re.search("[/,]", inside)
    if not (numbers or several):
        return None
    if head := _HEAD_BEFORE.search(*before):
        slip = head["score"] and re.search(r"(?:^|/) ?[0-9]+ ?(?:/|$)", inside) and not is_gear(inside)
        return head.start() if slip or (numbers and (several or (head["score"] and inside))) else None
    if numbers and (head := _RANK_BEFORE.search(*before)):
        return head.start()
    head = _MISTYPED_HEAD.search(*before) if re.fullmatch(_THREE, inside) else None
    return head.start() if head else None


def is_rank(text: str) -> bool:
    """A rank header with no parentheses, on a line of its own."""
    return bool(re.fullmatch("R[0-9][0-9/]*", text))


def check_no_attributes(skipped: str) -> None:
    """An Aspect that was skipped would become three dashes, so a slip in one is refused."""
    if found := _LOOSE_ASPECT.search(skipped):
        raise Refusal(f"{excerpt(found[0])} should be an Aspect, such as B4(5/3/4).", "T11")


def read_character(pieces: Sequence[str]) -> CharacterBlock:
    """One character, whose block may have been broken over several lines."""
    packed = "-".join(map(_packed, pieces))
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
