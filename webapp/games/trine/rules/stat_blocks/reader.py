"""T11: reading a whole paste, to the letter or as a person would, with its headings, its name and its asides."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_NAME
from webapp.games.trine.rules.damage_types import DamageType
from webapp.games.trine.rules.stat_blocks.attribute_lines import CharacterBlock, is_rank, read_character
from webapp.games.trine.rules.stat_blocks.copied_text import MAX_LINES, Line, check_size, excerpt, folded, lines_of
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
from webapp.games.trine.rules.stat_blocks.labels import Label, heading_in
from webapp.games.trine.rules.stat_blocks.names import character_name
from webapp.games.trine.rules.stat_blocks.notation import is_dressed, to_the_letter, whole_lines
from webapp.games.trine.rules.stat_blocks.pieces import AttributeText, GearBlock, Piece, Words, pieces_of
from webapp.games.trine.rules.stat_blocks.table_rows import without_tables
from webapp.games.trine.rules.stat_blocks.wrapped_lines import unwrapped

MAX_PIECES = 120


@dataclass(frozen=True)
class StatBlock:
    name: str
    character: CharacterBlock | None
    gear: tuple[GearBlock, ...]
    skipped: tuple[str, ...]


def _pieces(line: Line, heading: Label, reader: ValueReader) -> list[Piece]:
    pieces = pieces_of(line.text, heading, reader)
    if line.kept_name:
        return [replace(each, name=line.kept_name) if isinstance(each, GearBlock) else each for each in pieces]
    for n, each in enumerate(pieces):
        if isinstance(each, Words) and each.topic in ("", "attributes") and is_rank(each.text):
            pieces[n] = AttributeText(each.text)
    return [*pieces, *(Words(text, "prose") for text in line.struck)]


class _Section:
    """A heading holds until the next one, or until the lines stop looking like its list."""

    def __init__(self, heading: Label, first: Line | None = None, indent: int = 0) -> None:
        self.heading, self.first, self.indent = heading, first, indent

    def heading_of(self, line: Line) -> Label:
        if line.text[:1].islower() and not re.search(r"[0-9]", line.text):
            return self.heading  # The end of a description, which says nothing of the list.
        first = self.first = self.first or line
        left_list = first.bullet and (line.indent < first.indent if line.bullet else line.indent <= first.indent)
        if left_list or line.indent < self.indent or (line.after_gap and not (first.after_gap or line.bullet)):
            self.heading = Label()
        return self.heading

    def after(self, line: Line, pieces: Sequence[Piece]) -> "_Section":
        labels = [each for each in pieces if isinstance(each, Label)]
        gear = _gear_in(pieces)
        if labels and pieces[-1] is labels[-1]:
            return _Section(labels[-1])
        # "Weapons: Sabre (S2)" promises more than the one, and so does a list that breaks off in a name.
        unfinished = len(gear) == 1 or (gear and re.search(r", [\w'’ ]+$", line.text[-MAX_NAME:]))
        if unfinished and len(labels) == 1 and labels[0].plural and labels[0].text[0].isupper() and not line.bullet:
            return _Section(labels[0], line)
        if any(each.into for each in labels):
            return _Section(labels[-1], indent=line.indent + 1) if gear else _Section(Label())
        if any(isinstance(each, AttributeText) for each in pieces):
            return _Section(Label())
        is_heading = not gear and (line.heading or folded(line.text).endswith(":"))
        return _Section(heading_in(line.text)) if is_heading else self


def _read(text: str, reader: ValueReader) -> Iterator[tuple[Line, Label, list[Piece]]]:
    section = _Section(Label())
    for line in unwrapped(list(without_tables(lines_of(text), reader))):
        heading = section.heading_of(line)
        pieces = _pieces(line, heading, reader)
        yield line, heading, pieces
        section = section.after(line, pieces)


class _Naming:
    """Weighs the words that could be the character's name."""

    def __init__(self) -> None:
        self.best: tuple[int, Words] | None = None
        self.begun = self.has_attributes = False

    def weigh(self, line: Line, heading: Label, pieces: Sequence[Piece]) -> None:
        for words, following in zip(pieces, (*pieces[1:], None), strict=False):
            if isinstance(words, Words):
                weight = self._weight(line, heading, words, isinstance(following, AttributeText))
                # Of several headings the last is the nearest, and of plain lines the first is the title.
                if weight and (not self.best or weight > self.best[0] or weight == self.best[0] == 2):
                    self.best = weight, words
            self.begun |= isinstance(words, AttributeText | GearBlock)
            self.has_attributes |= isinstance(words, AttributeText)

    def _weight(self, line: Line, heading: Label, words: Words, leads_attributes: bool) -> int:
        topic = words.topic or heading.topic
        could_be = topic == "name" or leads_attributes or not (self.begun or words.topic or heading.into)
        if not could_be or not _name_in(words)[0]:
            return 0
        if leads_attributes and self.has_attributes:
            if self.best and self.best[0] >= 3:
                raise Refusal(f"{excerpt(words.text)} starts a second character. Paste one at a time.", "T11")
            return 0
        return 4 if topic == "name" else 3 if leads_attributes else 2 if line.heading else 1


def _name_in(words: Words) -> tuple[str, str]:
    """A chat puts the time and the sender in front of a message."""
    sent = re.match(r"\[[^\]]{0,30}[0-9]:[0-9][0-9][^\]]{0,10}\] ?[^:]{1,40}: ", words.text)
    lead = sent[0] if sent else ""
    name, rest = character_name(words.text[len(lead) :])
    return name, f"{lead}{rest}".strip()


def _nothing_read(skipped: Sequence[str]) -> Refusal:
    if not skipped:
        return Refusal("There is no stat block to read.", "T11")
    nearest = next((text for text in skipped if "(" in text), skipped[0])
    return Refusal(f"{excerpt(nearest)} is not a stat block, such as B4(5/3/4) or Sabre (S2).", "T11")


def _gear_in(pieces: Sequence[Piece]) -> list[GearBlock]:
    return [each for each in pieces if isinstance(each, GearBlock)]


def _check_count(pieces: Sequence[Piece]) -> None:
    if len(_gear_in(pieces)) > MAX_PIECES:
        raise Refusal(f"A stat block can have at most {MAX_PIECES} pieces of gear.", "T11")


def _undressed(line: str, literal: list[Piece], reader: ValueReader) -> list[Piece]:
    """The line as a person would read it, unless that would lose a piece."""
    with suppress(Refusal):
        pieces = [each for _, _, found in _read(line, reader) for each in found]
        if len(_gear_in(pieces)) >= len(_gear_in(literal)):
            return pieces
    return literal


def _as_shorthand(text: str, reader: ValueReader) -> list[Piece]:
    """Nothing, unless every line is the shorthand."""
    found: list[Piece] = []
    lines = whole_lines(text)
    if len(lines) > MAX_LINES:
        return []
    for line in lines:
        if not (pieces := to_the_letter(line, reader)):
            return []
        if is_dressed(line, _gear_in(pieces), reader):
            check_size(lines)
            pieces = _undressed(line, pieces, reader)
        found += pieces
        _check_count(found)
    return found


@lru_cache(maxsize=2)  # A form reads its text to draw the switches, and then its action does.
def read_block(text: str, types: tuple[DamageType, ...], lenient: bool) -> StatBlock:
    return read_with(ValueReader(types), text, lenient)


def read_with(reader: ValueReader, text: str, lenient: bool) -> StatBlock:
    """Unless `lenient`, text that is all shorthand is read to the letter."""
    naming, found = _Naming(), [] if lenient else _as_shorthand(text, reader)
    for line, heading, pieces in () if found else _read(text, reader):
        naming.weigh(line, heading, pieces)
        found += pieces
        _check_count(found)
    attributes = [each.text for each in found if isinstance(each, AttributeText)]
    gear = tuple(_gear_in(found))
    words = [each for each in found if isinstance(each, Words)]
    if not (attributes or gear):
        raise _nothing_read([each.text for each in words])
    named = naming.best[1] if naming.best else None
    name, rest = _name_in(named) if named else ("", "")
    skipped = tuple(filter(None, (rest if each is named else each.text for each in words)))
    return StatBlock(name, read_character(attributes) if attributes else None, gear, skipped)
