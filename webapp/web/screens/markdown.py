"""People's own words in Markdown."""

import re

_BREAK = "\u200b"


def as_text(words: str) -> str:
    """Escaped, so that Markdown shows what was typed."""
    return re.sub(r"[\\`*_\[\]<>&~|#$]", r"\\\g<0>", " ".join(words.split()))


def as_chat_text(words: str) -> str:
    """The same for a chat, where it may begin a line.

    A chat finds mentions, addresses and emoji codes even after a backslash, so a space of no width breaks them up.
    """
    broken = re.sub(r"@|:(?=\S)|(?<=\w)\.(?=\w)", rf"\g<0>{_BREAK}", words)
    return re.sub(r"^([0-9]+(?=[.)])|(?=[-+]))", r"\1\\", as_text(broken))
