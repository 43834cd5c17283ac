"""The ways in which the rules say no."""

from webapp.engine.text import isolated


class Refusal(Exception):
    """The action is wrong by the format or the rules. The message is fit to say aloud."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(isolated(message))
        self.rule = rule
        self.for_scripts = str(self)
        """The same for the API, where it may quote an id."""


class Overtaken(Refusal):
    """The action made sense once, but the table has moved on."""


class Forbidden(Refusal):
    """Not this seat's to do."""


def only_gm(what: str = "do that") -> Forbidden:
    return Forbidden(f"Only the GM can {what}.")


def refuse_if(reason: str | None, rule: str) -> None:
    if reason:
        raise Refusal(reason, rule)


def no_such_character(id: str) -> Refusal:
    """The same for a foe who is hidden as for one who never was."""
    refusal = Refusal("That character has left the scene, or was never in it.")
    refusal.for_scripts = f"There is no character “{id}” at this table."
    return refusal
