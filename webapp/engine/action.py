"""What all actions share. Each says for itself who may make it."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from typing import Annotated, ClassVar, Protocol

from webapp.engine.draft import Draft
from webapp.engine.refusal import Forbidden, Refusal, only_gm
from webapp.engine.sheet import Character, Part
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS, Extensible, Id, NotEmpty, at_most, record, repeated


class Player(Protocol):
    """A seat other than the GM's, as an action may question it."""

    @property
    def table(self) -> Table:
        """As far as they may see it."""

    @property
    def mine(self) -> frozenset[str]: ...

    @property
    def others(self) -> frozenset[str]:
        """Everyone else whom they know of."""

    def name_of(self, id: str) -> str: ...

    def require_own(self, ids: Iterable[str]) -> None: ...

    def require_sheets(self, ids: Iterable[str]) -> None:
        """Refuses unless they see these sheets, and so may name things on them."""


@record
class Action(Extensible):
    do: ClassVar[str]
    gm_only: ClassVar[bool] = False
    is_quiet: ClassVar[bool] = False
    """Whether it is bookkeeping, which the log folds away unless it has made a headline."""
    is_passing: ClassVar[bool] = False
    """Whether the screens show its result elsewhere, so that Lately drops it once it is neither the latest nor news."""

    @property
    def subjects(self) -> tuple[str, ...]:
        """Every character that it is done to."""
        return ()

    def authorise(self, player: Player) -> frozenset[str]:
        """Refuses what is not this player's to do. Returns the characters for whom it must wait for an answer."""
        player.require_own(self.subjects)
        return frozenset()


@record
class Move(Action):
    """An action that the rules work out, as against a hand edit or an undo. It checks all it can before it rolls."""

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

    def each(self, draft: Draft, part: type[Part]) -> Iterator[Character]:
        """G4: everyone named, each once, in play and with this part."""
        if twice := repeated(self.subjects):
            raise Refusal(f"{draft.character(twice).name} is named twice.", "G4")
        return (draft.in_play(id, part) for id in self.subjects)


@record
class Choice(Extensible):
    """G3: what the one who is hit decides. Each game adds what there is to choose."""

    auto: bool = False

    @property
    def made(self) -> bool:
        return self != type(self)()


@record
class Hit(OnGroup):
    """Anyone may send one. For someone else's character it waits, as the choice is not the sender's."""

    choices: Annotated[dict[Id, Choice], at_most(MAX_CHARACTERS)] = field(default_factory=dict)
    """A separate choice for any of those hit."""
    attacker: Id | None = None
    replaces: Id | None = None
    """A hit that waits for the one who is hit. This takes its place, and its attacker."""

    def shared_choice(self, id: str) -> Choice:
        return self.book.choice()

    def choice(self, id: str) -> Choice:
        return self.choices.get(id) or self.shared_choice(id)

    def authorise(self, player: Player) -> frozenset[str]:
        if self.replaces:
            raise only_gm("change a hit that waits")
        player.require_own([self.attacker] if self.attacker else [])
        others = frozenset(self.subjects) - player.mine
        for id in others:
            if self.choice(id).made:
                raise Forbidden(f"How {player.name_of(id)} takes a hit is not your choice: send it without one.")
        return others
