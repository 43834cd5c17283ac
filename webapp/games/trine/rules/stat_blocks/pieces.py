"""T11: telling apart the Attributes, the pieces of gear and the other words on one line."""

import re
from dataclasses import dataclass, replace

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_NAME
from webapp.games.trine.rules.stat_blocks.attribute_lines import attributes_start, check_no_attributes
from webapp.games.trine.rules.stat_blocks.copied_text import excerpt, folded
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
from webapp.games.trine.rules.stat_blocks.labels import LABEL_AHEAD, Into, Label, implied_by, label_at
from webapp.games.trine.rules.stat_blocks.names import bare_name, count_in, is_prose, remark_at

_GROUP = re.compile(r"\(([^()]*)\)|\[([^()\[\]]*)\]|\(([^()]*)$")
_NEXT_GROUP = re.compile(r" ?\(([^()]*)")
_NUMBER_BEFORE = re.compile(r"(?<![0-9.,/-])(?<![0-9]d)\+?([0-9]{1,9}) ?$")
_BULLET = r"(?:[•‣⁃·◦▪●■\uf0b7] ?|[0-9]{1,2}[.)] )?"
_JOINT = re.compile(rf'(?:["”](?=$|[ ,;\t]))?(?:[ ,;:&+|/\t-]|\.(?![0-9]))*{_BULLET}(?:(?:and|or|plus) (?:an? )?)?')
_PARTING = re.compile(rf"\([^()]*\)|(?P<sign>[,;\t]|(?<=[a-z]{{4}})[.!?] | (?={LABEL_AHEAD}))")
_TAIL = re.compile(rf"(?=.{{,{MAX_NAME}}}$)(?:[,;](?! ?(?:and|an?) )[^,;:()\t]+)+")
_QUALITY = re.compile(r"(?i)(?:, (?:greater|lesser|major|minor|heavy|light|long|short|large|small|of [^,]+|\+[0-9]+))+")


@dataclass(frozen=True)
class GearBlock:
    name: str
    values: dict[str, int]
    into: Into | None
    """What a label or a heading says that it is."""
    implied: Into | None = None
    """What it must be, going by its own words."""
    worn: bool = True
    count: int = 1


@dataclass(frozen=True)
class AttributeText:
    text: str


@dataclass(frozen=True)
class Words:
    """What is neither Attributes nor gear."""

    text: str
    topic: str = ""
    """That of the label that it stands under on its line."""


Piece = GearBlock | AttributeText | Words | Label


def _with_remark(gear: GearBlock, remark: re.Match[str]) -> GearBlock:
    said = remark.groupdict()
    if (count := count_in(remark)) is not None:
        return replace(gear, count=count)
    if said["weapons"] or said["armor"]:
        return replace(gear, into="weapons" if said["weapons"] else "armor")
    return replace(
        gear, worn=not said["unworn"], implied=gear.implied or ("armor" if "worn" in remark[0].lower() else None)
    )


class _Scan:
    """Goes once along a line, from one pair of parentheses to the next."""

    def __init__(self, text: str, heading: Label, reader: ValueReader) -> None:
        self.text, self.folded, self.heading, self.reader = text, folded(text), heading, reader
        self.label: Label | None = None
        self.found: list[Piece] = []
        self.at = 0
        self.skipping_from: int | None = None
        self.follows_gear = False

    def pieces(self) -> list[Piece]:
        for group in _GROUP.finditer(self.folded):
            if group.start() < self.at:
                continue
            if (start := attributes_start(self.folded, self.at, group, self.reader.can_read)) is not None:
                self._attributes(start, group.end())
            else:
                self._gear(group)
        self._skip_from(self._last_part(len(self.text), is_name=False))
        self._end_skip(len(self.text))
        return self.found

    def _skip_from(self, start: int) -> None:
        if self.skipping_from is None:
            self.skipping_from = start

    def _end_skip(self, end: int) -> None:
        start, self.skipping_from = self.skipping_from, None
        if start is not None and re.search(r"[^\W_]", words := self.folded[start:end]):
            topic = self.label.topic if self.label else ""
            if topic != "prose":
                check_no_attributes(words)
            length = len(words.rstrip(" ,;:(&/\t-").removesuffix(" and").rstrip(","))
            self.found.append(Words(self.text[start : start + length], topic))

    def _past_label(self, start: int, end: int, is_name: bool) -> int:
        if start and (joint := _JOINT.match(self.folded, start, end)):
            start = joint.end()
        label = label_at(self.folded[start : min(end, start + 80)])
        in_prose = self.label and self.label.topic == "prose"
        if not label or (label.bare and is_name) or (in_prose and ":" not in label.text):
            return start
        self._end_skip(start)
        self.label = label
        if label.topic == "prose" and start + len(label.text) < len(self.text):
            self._skip_from(start)
        else:
            self.found.append(label)
        after = start + len(label.text)
        bullet = re.match(_BULLET, self.folded[after : min(end, after + 8)])
        return after + (bullet.end() if bullet else 0)

    def _last_part(self, end: int, is_name: bool) -> int:
        """Reads the labels up to `end` and skips the other words, but for the last phrase. Gives where that starts."""
        start = first = self._past_label(self.at, end, is_name)
        for parting in _PARTING.finditer(self.folded, start, end):
            if not parting["sign"] or parting.start() < start:
                continue
            if is_name and start == first and self._is_one_name(start, parting, end):
                break
            if start < parting.start() and self._past_label(start, parting.start(), False) < parting.start():
                self._skip_from(start)
            start = self._past_label(parting.end(), end, is_name)
        return start

    def _is_one_name(self, start: int, comma: re.Match[str], end: int) -> bool:
        """As in `Cloak, Greater (S2)`. In a list a comma parts two things, unless what follows it is no thing."""
        head, tail = self.folded[start : comma.start()], self.folded[comma.start() : end].rstrip()
        if not head or label_at(head) or is_prose(head) or not _TAIL.fullmatch(tail):
            return False
        in_list = self.follows_gear or (self.label and (self.label.plural or not self.label.into))
        more_follow = tail != tail.lower() and re.search(r"\), .*\(", self.folded[end : end + 2 * MAX_NAME])
        return bool(_QUALITY.fullmatch(tail)) or not (
            in_list or more_follow or any(map(label_at, re.split("[,;] ?", tail)))
        )

    def _attributes(self, start: int, end: int) -> None:
        self._skip_from(self._last_part(start, is_name=False))
        if not (self.label and self.label.topic == "prose"):
            self._end_skip(start)
            self.found.append(AttributeText(self.folded[start:end]))
            self.label = None
        self.at = end

    def _values_in(self, group: re.Match[str]) -> tuple[int, list[str], list[str]] | None:
        """Where the name ends, what was meant for values, and the asides. None if this is no gear."""
        round_inside, square_inside, unclosed = group.groups()
        inside, start = round_inside or square_inside or unclosed or "", group.start()
        after = _NEXT_GROUP.match(self.folded, group.end())
        if square_inside is not None or after:
            # In `Gun (P90) (S2)` the last are the values, and the first are part of the name.
            if not self.reader.can_read(inside) or (after and self.reader.can_read(after[1])):
                return None
        elif round_inside is not None and not inside.strip():
            return start, [], []
        if not re.search(r"[0-9²³¹]", inside):
            if not self.reader.type_named(inside):
                return None
            if number := _NUMBER_BEFORE.search(self.folded, max(self.at, start - 12), start):
                return number.start(), [f"{inside} {number[1]}"], []
            if not (inside.isupper() and len(inside) <= 2):
                return None
        parts, asides = self.reader.sorted_parts(inside)
        return (start, parts, asides) if parts else None

    def _is_in_prose(self, name: str, values: list[str], described: bool) -> bool:
        """Whether words with something like values after them are part of a sentence, and no piece of gear."""
        if self.label and self.label.topic == "prose":
            return True
        if self.label and self.label.into and not self.follows_gear:
            return False
        if is_prose(name) or (described and re.match(r"(?:[a-z]\S*|An?) [a-z]", name)):
            return True
        wordy = not (self.label or self.heading).into and name.count(" ") >= 3
        goes_on = re.match(r" (?!and |or |not worn|worn|x ?[0-9])[a-z]", self.folded[self.at : self.at + 10])
        return bool(wordy and goes_on) or ((wordy or ":" in name) and not self.reader.can_read("/".join(values)))

    def _gear(self, group: re.Match[str]) -> None:
        if not (found := self._values_in(group)):
            return
        name_end, parts, asides = found
        described = self.follows_gear and bool(re.match(r" ?[:-]", self.folded[self.at : self.at + 2]))
        start, self.at = self._last_part(name_end, is_name=True), group.end()
        written = self.text[start:name_end].strip()
        if not written and self.label and self.label.into and self.found[-1] is self.label:
            written = self.label.word
        name, remarks, footnotes = bare_name(written)
        if not name or self._is_in_prose(name, parts, described):
            self._skip_from(start)
            return
        if group[3] is not None or re.search(r"\([^()0-9]*[0-9][^()]*$", folded(name)):
            raise Refusal(f"{excerpt(self.text[start : self.at])} lacks its closing parenthesis.", "T11")
        self._end_skip(start)
        gear = self._block(name, parts)
        inside = {aside: remark_at(aside, 0) for aside in asides}
        while remark := remark_at(self.folded, self.at):
            remarks.append(remark)
            self.at = remark.end()
        for remark in (*remarks, *filter(None, inside.values())):
            gear = _with_remark(gear, remark)
        others = [aside for aside, remark in inside.items() if not remark]
        self.found += [gear, *(Words(text, "prose") for text in (*others, *footnotes))]
        self.follows_gear = True

    def _block(self, name: str, parts: list[str]) -> GearBlock:
        if len(name) > MAX_NAME:
            raise Refusal(f"{excerpt(name, 40)} is too long a name: the limit is {MAX_NAME} characters.", "T11")
        label, implied = self.label or self.heading, implied_by(folded(name))
        if not (parts or label.into):
            raise Refusal(f"“{name}” has nothing in its parentheses. Gear looks like Sabre (S2).", "T11")
        # A line that is only `Damage 2 (Mind)` is its own label, whatever heading came last.
        own_label = not self.label and label.into and implied and " " not in name
        return GearBlock(name, self.reader.read(parts), implied if own_label else label.into, implied, label.worn)


def _with_parentheses(text: str, heading: Label, reader: ValueReader) -> str:
    """`Sabre: S2` is gear, but `Weakness: Fire 2` and `Room C2` are gear only where gear is expected."""
    line = folded(text)
    if "(" in line or len(line) > 3 * MAX_NAME:
        return text
    expected = (label_at(line) or heading).into
    for parting in (r"(.+)(?:: | - )(.+)", r"(.*[^:-]) (\S+)"):
        if (found := re.fullmatch(parting, line.rstrip("."))) and reader.can_read(found[2]):
            shorthand = re.fullmatch(r"(?:[0-9]*<?[A-Z][a-z]?>?[0-9]*(?:/|, |$))+", found[2])
            if expected or (shorthand and ("/" in found[2] or ":" in parting)):
                return f"{text[: found.end(1)]} ({found[2]})"
    return text


def pieces_of(text: str, heading: Label, reader: ValueReader) -> list[Piece]:
    """A label holds until the next one, or the end of the line. Without one, the heading holds."""
    return _Scan(_with_parentheses(text, heading, reader), heading, reader).pieces()
