"""T11: telling a name from prose, and from what people write around it."""

import re

from webapp.engine.values import MAX_NAME
from webapp.games.trine.rules.stat_blocks.copied_text import folded
from webapp.games.trine.rules.stat_blocks.labels import UNWORN

_SENTENCE = re.compile(
    r"^(?i:he|she|it|they|we|you|this|these|there|if|when|see|vulnerable|weak(?= to)) [a-z]"
    r"|(?<!who)(?<!that)(?<!which)"
    r" (?:is|are|was|were|has|have|deals?|does|takes?|gets?|gains?|adds?|can|will|may|must|if|when) "
)
_REMARK = re.compile(
    rf"""(?:(?P<comma>,)|[ :\t-]){{0,4}} (?P<open>[(\[])?
    (?: (?P<unworn>{UNWORN.replace(" ", "[ ]")}) | worn | equipped
      | [x×][ ]?(?P<times>[0-9]{{1,3}}) | (?P<count>[0-9]{{1,3}})[ ]?[x×](?=[)\]]|$)
      | (?:an?[ ]|melee[ ]|ranged[ ])?(?:(?P<weapons>weapon)|(?P<armor>armou?r)) )
    # It must be the end of a phrase, and not the start of the next piece's name or label.
    (?(open) [)\]] | (?= $ | [.,;"”] | [ ]\([^0-9()]*\) | (?:\t|[ ]-[ ])[^()]{{0,200}}$
                       | (?<=not[ ]worn)\W | (?(comma)$|(?<=[0-9])\s) ))""",
    re.IGNORECASE | re.VERBOSE,
)
_COUNT_FIRST = re.compile(r"\(?(?:(?P<count>[0-9]{1,3}) ?[x×]|[x×](?P<times>[0-9]{1,3}))\)? |(?P<tight>[0-9]{1,3})×")
_REMARK_LAST = re.compile(r"(?: [(\[][^()\[\]]{1,20}[)\]]| [x×] ?[0-9]{1,3})$")
_FOOTNOTE = re.compile(r"\[(?:(?:note |pp?\.? ?)?[0-9]{1,3}|[a-z]|citation needed)\]")
_TIME = re.compile(r"[0-9]:[0-9][0-9]|https?:|[0-9]/[0-9]")


def remark_at(text: str, start: int) -> re.Match[str] | None:
    """Such as `x2`, `(not worn)` or `- weapon`, which say more of the piece before them."""
    return _REMARK.match(text, start)


def count_in(remark: re.Match[str]) -> int | None:
    given = [number for name in ("count", "times", "tight") if (number := remark.groupdict().get(name))]
    return int(given[0]) if given else None


def is_prose(text: str) -> bool:
    return bool(_SENTENCE.search(f"{text} ")) or (len(text) > MAX_NAME and " " in text)


def _unquoted(name: str) -> str:
    """Without the half of a pair of quotes that stood around the whole piece."""
    if name[:1] in ('"', "“", "„", "«") and not re.search('["”“»]', name[1:]):
        return name[1:]
    return name


def bare_name(written: str) -> tuple[str, list[re.Match[str]], list[str]]:
    """The name, the remarks around it, and its footnotes."""
    footnotes = _FOOTNOTE.findall(written)
    name = _unquoted(" ".join(_FOOTNOTE.sub("", written).split()))
    name = name[: len(folded(name).rstrip(" :+=-"))] if re.search("[ :]", folded(name[-2:])) else name
    remarks = []
    if first := _COUNT_FIRST.match(folded(name)):
        name = name[first.end() :]
        remarks.append(first)
    if (last := _REMARK_LAST.search(folded(name))) and (remark := remark_at(last[0], 0)):
        name = name[: last.start()]
        remarks.append(remark)
    return name.strip(), remarks, footnotes


def character_name(text: str) -> tuple[str, str]:
    """The name that a line begins with, if it does, and the rest of the line."""
    parting = re.search(r"\t| - |[,:;] (?![^()]*\))", folded(text[: 2 * MAX_NAME]))
    written, rest = (text[: parting.start()], text[parting.end() :]) if parting else (text, "")
    name, remarks, footnotes = bare_name(written)
    if name[:1] in ('"', "“") and name[-1] in '"”' and not re.search('["“”]', name[1:-1]):
        name = name[1:-1]
    sentence = (
        is_prose(name)
        or len(name.split()) > 6
        or re.match(r"An? [a-z]|.* [a-z]+[.!?]$|Page [0-9]|(?i:.*\bweapons\b)", name)
    )
    if sentence or len(name) > MAX_NAME or _TIME.search(text[: 2 * MAX_NAME]) or not re.search(r"[^\W\d_]", name):
        return "", text
    return name.rstrip("."), " ".join((*(remark[0].strip() for remark in remarks), *footnotes, rest)).strip()
