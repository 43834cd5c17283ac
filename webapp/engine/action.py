"""What all actions share."""

from collections.abc import Iterator
from dataclasses import field
from typing import Annotated, ClassVar

from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.settings import Part
from webapp.engine.sheet import Character
from webapp.engine.values import MAX_CHARACTERS, Id, Name, NotEmpty, at_most, between, record, repeated
from webapp.games.trine.rules.attributes import Attribute

Spread = dict[Attribute, Annotated[int, between(0, 999)]]


@record
class Action:
    do: ClassVar[str]
    gm_only: ClassVar[bool] = False

    @property
    def subjects(self) -> tuple[str, ...]:
        """Every character that it is done to."""
        return ()


@record
class Move(Action):
    """An action that the rules work out, as against a hand edit or an undo."""

    def apply(self, draft: Draft) -> None:
        raise NotImplementedError


@record
class OnOne(Move):
    who: Id

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.who,)


@record
class OnGroup(Move):
    who: Annotated[tuple[Id, ...], NotEmpty("pick at least one character", max_length=MAX_CHARACTERS)]

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.who

    def each(self, draft: Draft, part: Part) -> Iterator[Character]:
        """G4: everyone named, each once, in play and with this part."""
        if twice := repeated(self.subjects):
            raise Refusal(f"{draft.character(twice).name} is named twice.", "G4")
        return (draft.in_play(id, part) for id in self.subjects)


@record
class Choice:
    """G3: what the one who is hit decides."""

    spread: Spread | None = None
    merit: Id | None = None
    injury: Name | None = None
    auto: bool = False

    @property
    def made(self) -> bool:
        return self.spread is not None or bool(self.merit or self.injury or self.auto)


@record
class Hit(OnGroup):
    choices: Annotated[dict[Id, Choice], at_most(MAX_CHARACTERS)] = field(default_factory=dict)
    """A separate choice for any of those hit."""

    def shared_choice(self, id: str) -> Choice:
        return Choice()

    def choice(self, id: str) -> Choice:
        return self.choices.get(id) or self.shared_choice(id)
