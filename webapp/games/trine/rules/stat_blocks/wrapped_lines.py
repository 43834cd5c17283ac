"""T11: joining again the lines that a narrow column has broken."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webapp.games.trine.rules.stat_blocks.copied_text import Line, folded
from webapp.games.trine.rules.stat_blocks.labels import as_label, label_at

_TAIL = 200
_OPEN = re.compile(r"\([^()]*$")
_OPEN_ENDED = re.compile(r"(?:[/,;&]|\band|\b[0-9]{1,3} ?[x×])$")
_CONTINUING = re.compile(r"[(/,&]|and |(?i:not worn)|[0-9@]{1,3} ?\(|[x×] ?[0-9]{1,3}\b")
_SHORTHAND = r"(?:[0-9]+<?[A-Z][a-z]?>?|<?[A-QS-Z][a-z]?>?[0-9]+)"
_VALUES_ALONE = re.compile(rf"{_SHORTHAND}(?:/{_SHORTHAND})*")
_BROKEN_WORD = re.compile(r"([^\W\d_]{2,20})-$")
_COMPOUND = re.compile(r"one|two|half|off|main|well|self|anti|semi", re.IGNORECASE)


def _carries_on_a_name(above: Line, below: Line) -> bool:
    """A name goes on in small letters, or hangs under its bullet."""
    if above.heading or below.after_gap or as_label(folded(above.text[:_TAIL])) or not above.text[-1:].isalnum():
        return False
    hanging = above.bullet and below.indent > above.indent and ")" not in above.text[-_TAIL:].rpartition(",")[2]
    return hanging or (below.text[:1].islower() and not above.text[:1].islower())


def _is_cut_after_label(above: Line, below: Line, width: int) -> bool:
    """A label and half a name, on a line that had no room for the next word."""
    label = label_at(folded(above.text[:_TAIL]))
    if not (label and label.into) or below.after_gap or label_at(folded(below.text[:_TAIL])):
        return False
    half = re.fullmatch(r"(?!no(?:ne|thing)?\b|unarm)[\w'’ ]+", above.text[len(label.text) :], re.IGNORECASE)
    return bool(half) and len(above.text) + len(below.text.partition(" ")[0]) >= width


def _joined(above: Line, below: Line, values_follow: bool, width: int) -> str | None:
    end, start = folded(above.text[-_TAIL:]), folded(below.text[:_TAIL])
    label = label_at(start)
    # A name in bold looks like a heading when it has a line to itself.
    heading = below.heading and (label or not _OPEN_ENDED.search(end))
    if below.bullet or heading or (label and ":" in label.text):
        return None
    if (word := _BROKEN_WORD.search(end)) and re.match("[a-z]{2}", start):
        compound = _COMPOUND.fullmatch(word[1]) or re.match(r"[a-z]{3,}ed\b", start)
        return (above.text if compound else above.text[:-1]) + below.text
    in_parentheses = _OPEN.search(end) and not re.match(r"[^()]*\(", start)
    if in_parentheses or _OPEN_ENDED.search(end) or _CONTINUING.match(start):
        return f"{above.text} {below.text}"
    if _VALUES_ALONE.fullmatch(start) and end[-1:].isalpha() and "(" not in end:
        return f"{above.text}: {below.text}"
    in_name = values_follow and (_carries_on_a_name(above, below) or _is_cut_after_label(above, below, width))
    if in_name or (end.endswith("not") and start.startswith("worn")):
        return f"{above.text} {below.text}"
    return None


def _values_follow(lines: Sequence[Line]) -> list[bool]:
    """For each line, whether it or the rest of its phrase has parentheses."""
    found, goes_on = [], False
    for line in reversed(lines):
        text = folded(line.text)
        found.append(goes_on or "(" in text)
        goes_on = found[-1] and (text[:1].islower() or text[:1] == "(" or line.indent > 0) and not line.bullet
    return found[::-1]


def unwrapped(lines: Sequence[Line]) -> list[Line]:
    whole: list[Line] = []
    width = max((len(line.text) for line in lines), default=0)
    for line, values_follow in zip(lines, _values_follow(lines), strict=True):
        if whole and (text := _joined(whole[-1], line, values_follow, width)):
            whole[-1] = replace(whole[-1], text=text, struck=whole[-1].struck + line.struck)
        else:
            whole.append(line)
    return whole
