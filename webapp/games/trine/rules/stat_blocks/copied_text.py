"""Undoing what web pages, chats, word processors and phones do to the characters and lines of a stat block."""

import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from webapp.engine.refusal import Refusal
from webapp.games.trine.rules.stat_blocks.kept_names import set_aside

MAX_LINES = 500
MAX_PARTS = 1500

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
    # Some scripts and emoji are spelled with joiners, but Latin letters never are.
    "|(?<![^\x00-\u024f])[\u200c\u200d]+"
)
_SMALL_NUMBER = re.compile("[²³¹⁰⁴-⁹₀-₉¼-¾⅐-⅞①-⑳]")
_LOOK_ALIKES = dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("⁄∕", "/") | {"、": ",", "。": "."}
_PICTURE = "[•‣⁃·§»\u2190-\u21ff\u2219\u2300-\u2bff\ue000-\uf8ff\ufe0f\u200d\U0001f000-\U0001faff]"
_QUOTE = re.compile(r"(?: {0,3}>(?![0-9]+[/)]))* ?")
_BULLET = re.compile(
    rf"""(?: {_PICTURE}+ | :[a-z_]+: | \[[ xX]?\](?=\s) | -\#(?=\s) | [*+‐‑–—−-]+(?=\s) | [–—-](?=[^\W\d])
           | \(?(?:[0-9]{{1,3}}(?:\.[0-9])?|[a-z]|[ivx]{{2,4}})[.)](?=\s) | [0-9]{{1,2}}[.)](?=[^\W\d])
           | [A-Z][.)](?=\t) | o(?=\t|\s\s) | \#[0-9]{{1,2}}(?=\s)
         )\s*""",
    re.VERBOSE,
)
_PART = re.compile(r"[(（\[［,，、;；|│\t]|<br|&#?\w{2,8};")
_FENCE = re.compile(r"^(?:```|~~~)[a-z]*$")
_HEADING = re.compile(r"#{1,6} |={2,6}|\*\*[^*]+\*\*:?$|__[^_]+__:?$")
_STRUCK = re.compile("~~([^~]+)~~")
_MARKUP = [
    (re.compile(pattern), kept)
    for pattern, kept in (
        (r"^#{1,6} |^={2,6}|={2,6}$| #{1,6}$", ""),
        (r"\\([!-/:-@\[-`{-~])", r"\1"),
        (r"\\$", ""),
        (r"\[([^\[\]]*)\]\((?:<?https?:|[/#.])[^()\s]*\)", r"\1"),
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]|\[edit(?: ?\| ?edit)?(?: source)?\]", r"\1"),
        (r"<br ?/?>", "\t"),
        # In parentheses, the same letters may be a damage type's short form.
        (r"(\([^()]*\))|</?(?:[biup]|strong|em|li|[ou]l|code|h[1-6])>", r"\1"),
        (r"(?i)^(?:\*\*|__)((?:weapon|armou?r)s?)(?:\*\*|__) (?=[*_]*[^\W\d])", r"\1: "),
        (r"(?i)\b((?:weapon|armou?r)s?)[–—]", r"\1 – "),
        (r"(?i)^((?:weapon|armou?r)s?)(?: {2,}(?=\w)| ?[-=]> ?)", r"\1: "),
        (rf" {_PICTURE}{{1,4}}$|(?<![ .…])[ .…]{{4,}}+(?=\()", " "),
        (r"(?<=\d) ?\* ?(?=\d)", " x "),
        (r"^(\|\|)([^|]+)\|\||[*`]+|'{2,}|(?<![^\W_])_+|(?<!_)_++(?![^\W_])", r"\2"),
        (r'^["“](?=[^"“”]*(?:\)["”]\.?)?$)', ""),
        (r"\|\|([^|]+)\|\|$", r"\1"),
    )
]


@dataclass(frozen=True)
class Line:
    text: str
    """Without its bullet or markup. Tabs stay, as they part a table's cells."""
    kept_name: str = ""
    """The true name of its piece of gear, for which the text has a stand-in."""
    bullet: bool = False
    indent: int = 0
    heading: bool = False
    after_gap: bool = False
    struck: tuple[str, ...] = ()
    """Words that were taken out of it, and still deserve a mention."""


@lru_cache(maxsize=1024)
def _keyboard(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    same = character if character.isdigit() else unicodedata.normalize("NFKC", character)
    return _LOOK_ALIKES.get(same, same) if len(same) == 1 else character


def folded(text: str) -> str:
    """With the digits and signs of a plain keyboard, and every character in the place where it was."""
    return text if text.isascii() else "".join(map(_keyboard, text))


def plain(text: str) -> str:
    """Also with single spaces, and with nothing invisible. A raised number after another is a footnote."""
    text = re.sub(r"(?<=\d)[⁰¹²³⁴-⁹]+", "", _INVISIBLE.sub("", text))
    return " ".join(folded(_SMALL_NUMBER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)).split())


def excerpt(text: str, most: int = 60) -> str:
    """For a message, in quotes."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= most else f"“{text[:most].rstrip()}…”"


def _unmarked(text: str) -> str:
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    for pattern, kept in _MARKUP:
        text = pattern.sub(kept, text)
    return "\t".join(" ".join(cell.split()) for cell in _INVISIBLE.sub("", text).split("\t"))


def _without_bullets(text: str) -> str:
    start = 0
    while found := _BULLET.match(text, start):
        start = found.end()
    return text[start:]


def _line(written: str, kept_name: str, after_gap: bool, in_parentheses: bool) -> Line:
    shown = _INVISIBLE.sub("", re.sub("\u00ad$", "-", written))
    shown = _QUOTE.sub("", re.sub(r"[^\S\t]", " ", shown), count=1)
    body = shown.strip()
    # "2)" may end the values that the line above began, and then it is no list's number.
    without_bullets = str if in_parentheses and re.match(r"\w+\)", body) else _without_bullets
    item = without_bullets(body)
    unmarked = _unmarked(_STRUCK.sub("", _FENCE.sub("", item)))
    text = without_bullets(unmarked)
    indent = shown[: len(shown) - len(shown.lstrip())]
    return Line(
        text="\t" * indent.count("\t") + text + "\t" * shown.endswith("\t"),
        kept_name=kept_name,
        bullet=item != body or text != unmarked,
        indent=len(indent),
        heading=bool(_HEADING.match(item)),
        after_gap=after_gap,
        struck=tuple(_STRUCK.findall(item)),
    )


def check_size(lines: Sequence[str]) -> None:
    if len(lines) > MAX_LINES:
        raise Refusal(f"This has {len(lines):,} lines, and a stat block can have at most {MAX_LINES}.", "T11")
    if sum(len(_PART.findall(line)) for line in lines) > MAX_PARTS:
        raise Refusal(f"A stat block can have at most {MAX_PARTS:,} commas, cells and brackets in all.", "T11")


def lines_of(text: str) -> list[Line]:
    """The lines that hold something. A fence, or a rule across the page, counts as a blank line."""
    filled = [(number, *set_aside(line)) for number, line in enumerate(text.splitlines()) if line.strip()]
    check_size([line for _, line, _ in filled])
    lines: list[Line] = []
    last = -1
    for number, written, kept_name in filled:
        above = folded(lines[-1].text) if lines else ""
        line = _line(written, kept_name, number > last + 1, in_parentheses=above.rfind("(") > above.rfind(")"))
        if line.struck or re.search(r"[^\W_]|[()（）/@]", line.text):
            lines.append(line)
            last = number
    return lines
