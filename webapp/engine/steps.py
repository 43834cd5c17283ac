"""The reasons that come with every result (G2)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from webapp.engine.fields import Audience
from webapp.engine.text import isolated, isolated_whole
from webapp.engine.values import T

MOST_NAMED = 3


@dataclass(frozen=True)
class Step:
    """One sentence, with who may read it. One that names no audience reaches no player."""

    text: str
    rule: str = ""
    audience: Audience = Audience.GM
    about: tuple[str, ...] = ()
    """The characters that it speaks of. A player must be in the audience of each."""
    secret_names: tuple[tuple[str, str], ...] = ()
    """The id and name of each of its characters who was hidden when it was written."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", isolated(self.text))

    @property
    def reveals(self) -> tuple[str, ...]:
        """Those of whom it tells more than the name."""
        return () if self.audience is Audience.NAME else self.about


class Echo(Step):
    """It only repeats words that came with the action, so they may be typed after its preview was shown."""


@dataclass(frozen=True)
class Explained(Generic[T]):
    value: T
    reason: str = ""


def counted(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("x") else "s")
    return f"{number} {noun if number == 1 else plural}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(map(isolated, words)) or ["nothing"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def listed_in_short(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"])


def sentence(lead: str, detail: str = "") -> str:
    """A sentence that may end in someone's own words, which may bring their own full stop."""
    text = f"{lead}: {isolated_whole(detail)}" if detail else lead
    return text if (detail or lead).endswith((".", "!", "?", "…", "؟")) else f"{text}."


def titled(key: str) -> str:
    """A key such as `taken_out` becomes words. In a phrase, an underscore is someone's own and stays."""
    return key[:1].upper() + (key[1:].replace("_", " ") if key.isidentifier() else key[1:])


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
