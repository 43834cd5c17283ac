"""T11: the shorthand read to the letter, where all that stands before a piece's values is its name.

Programs rely on this reading, so what it takes for a name must not change.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_NAME
from webapp.games.trine.rules.part import RANK_HEADER
from webapp.games.trine.rules.stat_blocks.copied_text import plain
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader, write_values
from webapp.games.trine.rules.stat_blocks.kept_names import PIECE_END, set_aside
from webapp.games.trine.rules.stat_blocks.labels import Into, implied_by
from webapp.games.trine.rules.stat_blocks.pieces import AttributeText, GearBlock, Piece

_MAX_LINE = 3000
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"
_BULLET = re.compile(rf"[{_INVISIBLE}\s]*(?:[•◦▪·]\s*|(?:[*–—-]|[0-9]{{1,2}}[.)])\s+)?")
_LABEL = re.compile(r"\**(?:(?P<armor>armou?r)|weapon)(?P<plural>s?)\** ?[:：]\** ?", re.IGNORECASE)
_JOINT = re.compile(rf"[ ,;.&+|/–—{_INVISIBLE}-]*(?:and )?", re.IGNORECASE)
_GEAR = re.compile(
    rf"(?P<name>.*)[(（](?P<values>[^()（）]*)[)）](?P<unworn>,? ?not worn)?[ .,;{_INVISIBLE}]*", re.IGNORECASE
)
_ATTRIBUTES = re.compile(rf"(?=.*\()(?:{RANK_HEADER}-*)?(?:[MBS](?:[0-9]{{1,9}}|@|-)?\([0-9@/-]+\)-*)*")
_WHOLE_ASPECT = re.compile(r"[MBS][0-9@-]{,9} ?\([0-9@-]+/[0-9@-]+/[0-9@-]+\)", re.IGNORECASE)
_NO_PART_OF_A_NAME = re.compile(
    r"""^(?: [•‣⁃◦▪●■○·\uf0b7] | (?:[*+>–—-]|\#{1,6}|\(?[0-9]{1,2}[.)]|[a-z]\)|\[[ x]\])[ ] )  # a bullet
      | \b(?:armou?r|weapon)s? (?:[ ][0-9]|[ ]\([a-z ]+\))? \W{,3}[:：]                         # a label
      | ^\W*(?:armou?r|weapon)s? (?:[ ]-+[ ]|[ ]?[–—\]]) | ^damage:$
      | \*\*.+\*\* | `.+` | __.+__ | \]\(http | </[a-z]+>                                      # markup
      | ^[2-6][ ]?[x×][ ][^\W\d]                                                               # a count
      | ^(?:\[[0-9]+\]|[x×][ ]?[0-9]+)[,;]                                   # the end of the piece before
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL_IN_A_CELL = re.compile(r"(?:armou?r|weapon)s? *\t\s*[^\s(（:：]", re.IGNORECASE)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _visible(text: str) -> str:
    return _spaced(re.sub(f"[{_INVISIBLE}]", "", text))


def whole_lines(text: str) -> list[str]:
    """The lines that hold something, without list bullets. One that was broken at a slash is joined again."""
    lines: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if lines and (lines[-1].endswith("/") or line.startswith("/")):
            lines[-1] += line
        elif _visible(line := _BULLET.sub("", line, count=1)):
            lines.append(line)
    return lines


def _cut(line: str) -> Iterator[tuple[Into | None, str]]:
    """Each piece, with the label that holds for it."""
    label = _LABEL.match(line)
    # Under the label that the sheet writes, even a name's invisible characters are kept.
    line = line if label and not label["plural"] else _visible(line)
    into: Into | None = None
    for start, end in pairwise([0, *(found.end() for found in PIECE_END.finditer(line)), len(line)]):
        if piece := _JOINT.sub("", line[start:end], count=1) if start else line[:end]:
            if label := _LABEL.match(piece):
                into, piece = "armor" if label["armor"] else "weapons", piece[label.end() :]
            yield into, piece


def _attributes(piece: str) -> AttributeText | None:
    packed = "".join(plain(piece).split()).upper().rstrip(".,;").replace(",", "/").lstrip("-")
    return AttributeText(packed) if _ATTRIBUTES.fullmatch(packed) and "()" not in packed else None


def _gear(piece: str, into: Into | None, reader: ValueReader) -> GearBlock | None:
    if not (found := _GEAR.fullmatch(piece)):
        return None
    name, inside, worn = found["name"].strip(), plain(found["values"]), not found["unworn"]
    # In "Damage 2 (Mind)" the number stands before the parentheses.
    stem = name.rstrip("0123456789")
    if stem.strip() and inside and not re.search("[0-9/,]", inside):
        name, inside = stem.strip(), inside + name[len(stem) :]
    try:
        values = reader.read_all(inside)
    except Refusal:
        return None
    if not 0 < len(name) <= MAX_NAME or not (into or (values and not _WHOLE_ASPECT.search(name))):
        return None
    return GearBlock(name, values, into, implied_by(name) if worn and name.isalpha() else None, worn)


def written(gear: GearBlock, reader: ValueReader) -> str:
    """The line that a sheet writes for a piece."""
    label = "Armor" if gear.into == "armor" else "Weapon"
    return f"{label}: {gear.name} ({write_values(gear.values, reader.types)}){'' if gear.worn else ', not worn'}"


def to_the_letter(line: str, reader: ValueReader) -> list[Piece] | None:
    """None if the line is not the shorthand."""
    text, kept_name = set_aside(_spaced(line))
    if len(text) > _MAX_LINE:
        return None
    pieces: list[Piece] = []
    for into, part in _cut(text):
        if not (piece := (None if into else _attributes(part)) or _gear(part, into, reader)):
            return None
        pieces.append(replace(piece, name=kept_name) if kept_name and isinstance(piece, GearBlock) else piece)
    return pieces


def is_dressed(line: str, gear: Sequence[GearBlock], reader: ValueReader) -> bool:
    """Whether a name kept what is plainly no part of it, such as a bullet. No line that a sheet writes does."""
    if set_aside(line)[1] or (len(gear) == 1 and line == written(gear[0], reader)):
        return False
    return bool(_LABEL_IN_A_CELL.match(line)) or any(_NO_PART_OF_A_NAME.search(each.name) for each in gear)
