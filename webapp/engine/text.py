"""People's own text: cleaning what is pasted, and keeping right-to-left words in their place."""

import re
import unicodedata
from functools import lru_cache

_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")

_OPEN, _CLOSE = "\u2068", "\u2069"
_RTL = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_CONTROLS = "\u202a-\u202e\u2066-\u2069"
_AFFECTS_ORDER = re.compile(f"[{_RTL}{_CONTROLS}]")
# A run stops at the signs that Scarbook's own sentences put between two names, and takes in a copy's number.
_RUN = rf"[{_RTL}]++(?:(?:[^\w{_RTL}{_CONTROLS}→:;“”()]|[0-9])*+[{_RTL}]++)*+(?: [0-9]++(?! →))?"
_QUOTE = rf"(?<=“)[^“”{_RTL}{_CONTROLS}]*+[{_RTL}][^“”{_CONTROLS}]*+(?=”)"
# With left-to-right letters next, a run within a sentence draws nothing to itself, and is left as it was typed.
_HARMLESS = rf"(?!^){_RUN}(?=[^\w{_RTL}{_CONTROLS}]*+[^\W\d_{_RTL}])"
_ALREADY = f"{_OPEN}[^{_CONTROLS}]*+{_CLOSE}"
_PIECE = re.compile(f"(?P<quote>{_QUOTE})|(?P<kept>{_ALREADY}|{_HARMLESS})|(?P<run>{_RUN})|[{_CONTROLS}]")
_BEFORE_THE_NAME = re.compile(
    r"^(?:(?:the|an?|brother|sister|father|mother|sir|lady|lord|major|captain|dr|mrs?|ms|miss)\.?\s+)+", re.I
)


def cleaned(text: str) -> str:
    """Without the control characters, terminal colours and changes of direction that come unseen with a paste."""
    return text if text.isprintable() else _UNSEEN.sub("", _LINE_END.sub("\n", text.replace("\x1f", " ")))


def _set_apart(piece: re.Match[str]) -> str:
    words = piece["quote"] or piece["run"]
    return f"{_OPEN}{words}{_CLOSE}" if words else piece["kept"] or ""


def isolated(sentence: str) -> str:
    """With each run of right-to-left words set apart, so that the words and numbers around it keep their order.

    A sentence that has none stays exactly as it is.
    """
    if not _AFFECTS_ORDER.search(sentence):
        return sentence
    return _PIECE.sub(_set_apart, sentence)


def isolated_whole(words: str) -> str:
    """The same for someone's own phrase, which runs in one direction from end to end."""
    return f"{_OPEN}{cleaned(words)}{_CLOSE}" if _AFFECTS_ORDER.search(words) else words


@lru_cache(maxsize=1024)
def initial(name: str) -> str:
    """“The Abbot” is A, and “Crypt eel 2” is 2, since its fellows share the letter."""
    if numbered := re.search(r" ([0-9]{1,2})$", name):
        return numbered[1]
    proper = unicodedata.normalize("NFC", _BEFORE_THE_NAME.sub("", name))
    return next(filter(str.isalnum, proper), proper[:1]).upper()[:1]
