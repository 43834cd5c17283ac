"""What a game says of a hit that has not landed: what it would do, and the other ways to meet it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Foretold:
    """It reads “It would VERB WHAT, MORE.”, and WHAT stands out."""

    verb: str
    what: str
    more: str = ""


@dataclass(frozen=True)
class Way:
    """A button beside Take it, which opens a `form` or else makes the move `do`."""

    label: str
    form: str = ""
    do: str = ""
    reason: str | None = None
    """Why it is forbidden just now."""
    saves: bool = False
    """Whether it avoids a grave result, and so is the one to stand out when there is one."""
