"""T11: telling apart the pieces of gear that one line lists, each under its label."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from webapp.rules.trine.copied_text import INVISIBLE, visible

Into = Literal["armor", "weapons"]

_LABEL = re.compile(r"\**(?P<kind>armou?r|weapon)(?P<plural>s?)\** ?[:：]\** ?", re.IGNORECASE)
_END = re.compile(
    r"""
    (?: [(（] (?=[^()（）/,]*\d) (?=[^()（）/,]*[^\W\d]) [^()（）]* [)）]  # Sabre (S2)
      | \d\ ? [(（] [^\W\d] [^()（）\d]* [)）]                             # Damage 2 (Mind)
      | [)）] (?=\ ?[,;])                                                  # B4(5/3/4),
    ) (?:,?\ ?not\ worn)?+
    (?!\ ?[(（])  # With more parentheses straight after, these were part of a name.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_JOINT = re.compile(rf"[ ,;.&+|/–—{INVISIBLE}-]*(and )?", re.IGNORECASE)
_QUOTED = re.compile(r'"(?P<name>([^"]|"")*)"(?P<rest> \([^()]*\)(, not worn)?)')


def _cut(line: str) -> list[str]:
    bounds = [0, *(found.end() for found in _END.finditer(line)), len(line)]
    first, *others = (line[start:end] for start, end in pairwise(bounds))
    return [first, *filter(None, (_JOINT.sub("", piece, count=1) for piece in others))]


def _reads_as_several(name: str) -> bool:
    return len(_cut(f"{name} (S1)")) > 1


def labelled(name: str, into: Into) -> str:
    """How the sheet starts a line of gear. Any name at all must come back as it was."""
    written = '"{}"'.format(name.replace('"', '""')) if _reads_as_several(name) else name
    return f"{'Armor' if into == 'armor' else 'Weapon'}: {written}"


def _into(label: re.Match[str]) -> Into:
    return "armor" if label["kind"][0] in "aA" else "weapons"


def pieces_of(line: str) -> Iterator[tuple[Into | None, str]]:
    """A label holds until the next one, or the end of the line."""
    label = _LABEL.match(line)
    quoted = label and _QUOTED.fullmatch(line, label.end())
    if label and quoted and _reads_as_several(name := quoted["name"].replace('""', '"')):
        yield _into(label), name + quoted["rest"]
        return
    into: Into | None = None
    # Under the label that the sheet writes, even a name's invisible characters are kept.
    for piece in _cut(line if label and not label["plural"] else visible(line)):
        if label := _LABEL.match(piece):
            into, piece = _into(label), piece[label.end() :]
        yield into, piece
