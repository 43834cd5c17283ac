"""Which scripts a page is written in, so that it can warn of those that the host has no font for."""

import unicodedata
from collections.abc import Collection, Iterator

# Typst looks through every font for each letter that it tries.
_LETTERS_TRIED, _SCRIPTS_TRIED = 24, 24
_SYMBOLS = "emoji or symbols"
# Unicode starts a letter's name with its script. These are the ones that people know by another name.
_KNOWN_AS = {"Cjk": "Chinese characters", "Hiragana": "Japanese", "Katakana": "Japanese", "Hangul": "Korean"}


def texts(data: object, unprinted: Collection[str] = ()) -> Iterator[str]:
    """All of this data's text, but for the keys that are `unprinted`."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from texts([value for key, value in data.items() if key not in unprinted], unprinted)
    elif isinstance(data, list | tuple):
        for item in data:
            yield from texts(item, unprinted)


def _script(letter: str) -> str | None:
    """None for what has no shape by itself, such as a space, an accent or a mark of direction."""
    category = unicodedata.category(letter)
    if category[0] in "MZ" or category in ("Cc", "Cf", "Cs"):
        return None
    if category not in ("Lu", "Ll", "Lo"):
        return _SYMBOLS
    first_word = unicodedata.name(letter, "").partition(" ")[0].title()
    return _KNOWN_AS.get(first_word, first_word) or _SYMBOLS


def letters_by_script(data: object) -> dict[str, str]:
    """A sample of the letters beyond ASCII in all of this data's text."""
    found: dict[str, str] = {}
    for letter in sorted(set().union(*(text for text in texts(data) if not text.isascii()))):
        if not letter.isascii() and (script := _script(letter)):
            found[script] = found.get(script, "") + letter
    # The highest are the rarest, and so the likeliest to be missing.
    return {script: letters[-_LETTERS_TRIED:] for script, letters in list(found.items())[-_SCRIPTS_TRIED:]}
