"""A character: a part for any of the games, and whatever waits for an answer."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from webapp.engine.audiences import GRANTS, Grant, as_seen
from webapp.engine.cached import cached_property
from webapp.engine.encounters import EncounterName
from webapp.engine.fields import (
    ITEMISED,
    NAMES,
    UNQUOTED,
    Audience,
    Fact,
    Field,
    OnSheet,
    Secret,
    WithName,
    holds,
    ids_in,
    place_of,
)
from webapp.engine.items import MAX_ITEMS, Belonging
from webapp.engine.scars import MAX_SCARS, Scar
from webapp.engine.settings import Settings
from webapp.engine.tags import MAX_TAGS, Tag
from webapp.engine.values import Extensible, Id, Limit, Name, Phrase, Text, at_most, match_key, record

Shown = Literal["nothing", "name", "everything"]
Derived = Mapping[str, Callable[[Any, Any, Settings], Any]]
Digest = Annotated[str, Limit("a portrait is named by 32 hexadecimal digits", pattern=r"^([0-9a-f]{32})?$")]
MAX_WAITING = 100
ACTIVE = "active"
FARING = UNHURT, HURT, BADLY_HURT = "unhurt", "hurt", "badly hurt"
"""The words for someone who is still active."""


@record
class Part:
    """One game's part of a sheet."""

    key: ClassVar[str]
    label: ClassVar[str]
    derived: ClassVar[Derived] = {}
    """The values that follow from the part, its character and the house rules. They are never stored."""
    final_states: ClassVar[tuple[str, ...]] = ()
    """G5: the states that put a character out of play."""
    undecided_states: ClassVar[tuple[str, ...]] = ()
    """The states from which the GM may still spare them."""

    @property
    def state(self) -> str:
        return ACTIVE

    @property
    def state_in_words(self) -> str:
        return self.state.replace("_", " ")

    @property
    def is_active(self) -> bool:
        return self.state == ACTIVE

    @property
    def share_lost(self) -> float:
        raise NotImplementedError

    @property
    def is_hurt(self) -> bool:
        return self.share_lost > 0

    @property
    def rulings_due(self) -> int:
        """How many things the GM has to rule on, besides what waits."""
        return 0

    @property
    def is_at_odds(self) -> bool:
        """Whether its values contradict its state, as a hand edit may leave them and play never does."""
        return False

    @classmethod
    def of(cls, who: "Character") -> Self:
        part = who.part(cls)
        assert part
        return part

    def unhurt(self) -> Self:
        raise NotImplementedError

    def dated(self, session: int) -> Self:
        """With this session for whatever a file left undated."""
        return self

    def redated(self, theirs: int, ours: int) -> Self:
        """For a move from a table in session `theirs` to one in session `ours`."""
        return self


SomePart = TypeVar("SomePart", bound=Part)


def _goes_with_name(field: Field) -> bool:
    return field.audience is Audience.NAME


@record
class Waiting:
    """G3: something that waits on a sheet for an answer. Each kind has a field `do` that names it."""

    part: ClassVar[type[Part]]
    gm_answers: ClassVar[str] = ""
    """If the answer is not the player's to give, what they are told that only the GM can do."""
    is_call: ClassVar[bool] = False
    """Whether it is answered by a roll."""
    id: OnSheet[Id] = ""
    sender: OnSheet[Annotated[Id | None, UNQUOTED]] = None
    """The seat that sent it, which may also dismiss it."""
    attacker: OnSheet[Annotated[Id | None, NAMES]] = None
    weapon: OnSheet[Annotated[Phrase, UNQUOTED]] = ""
    """G9: the name of what the attacker struck with."""

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def short_label(self) -> str:
        """What a headline calls it."""
        return self.label

    def knowing_only(self, ids: Container[str]) -> Self:
        """Without whoever else it names. An attacker's weapon goes with them."""
        unknown: dict[str, Any] = {name: None for name, id in ids_in(self).items() if id not in ids}
        return replace(self, **unknown, **({"weapon": ""} if "attacker" in unknown else {})) if unknown else self

    @property
    def is_blow(self) -> bool:
        """Whether it has a suggested answer, as against a roll to make or a ruling to give."""
        return not (self.is_call or self.gm_answers)

    def is_stranded(self, who: "Character") -> bool:
        """Whether it has lost its point, so that their player may dismiss it."""
        return False


_KIND = Fact(gm_edits="set what kind of character this is", words={"pc": "player character", "npc": "NPC"})
# A typed digest could open the picture of a hidden foe.
_PORTRAIT = Fact(gm_edits="give a portrait by its digest", players_may=lambda _old, new: not new)
_WAITS = Fact(gm_edits="take away or add what waits", label="what waits")


@record
class Character(Extensible):
    """The rulebook adds a field for each game's part, under the game's key."""

    derived: ClassVar[tuple[str, ...]] = ("faring",)

    id: WithName[Id] = ""
    name: WithName[Name]
    kind: WithName[Annotated[Literal["pc", "npc"], _KIND]] = "pc"
    shown: WithName[Annotated[Shown, _KIND, Fact(label="shown to players", quiet=True)]] = "nothing"
    benched: OnSheet[Annotated[bool, Fact(gm_edits="bench anyone, or bring them on", label="on the bench")]] = False
    encounter: Secret[Annotated[EncounterName, Fact(gm_edits="put anyone in an encounter")]] = ""
    inert: WithName[Annotated[bool, Fact(gm_edits="say who takes no turns", label="takes no turns")]] = False
    """R2: a door or a goal, for which no round waits."""
    tags: WithName[Annotated[tuple[Tag, ...], at_most(MAX_TAGS), ITEMISED]] = ()
    concept: OnSheet[Phrase] = ""
    portrait: WithName[Annotated[Digest, UNQUOTED, _PORTRAIT]] = ""
    """The digest of a picture that the table stores, or empty."""
    items: OnSheet[Annotated[tuple[Belonging, ...], at_most(MAX_ITEMS), ITEMISED]] = ()
    notes: OnSheet[Annotated[Text, UNQUOTED]] = ""
    gm_notes: Secret[Annotated[Text, UNQUOTED, Fact(label="GM's notes", gm_edits="write the GM's notes")]] = ""
    waiting: OnSheet[Annotated[tuple[Waiting, ...], at_most(MAX_WAITING), ITEMISED, _WAITS]] = ()
    scars: OnSheet[Annotated[tuple[Scar, ...], at_most(MAX_SCARS), ITEMISED]] = ()
    """Oldest first."""

    @property
    def is_pc(self) -> bool:
        return self.kind == "pc"

    @cached_property
    def shown_to_players(self) -> Shown:
        return "everything" if self.is_pc else "nothing" if self.benched else self.shown

    @property
    def is_in_sight(self) -> bool:
        """Whether the players know of them, by name at least."""
        return self.shown_to_players != "nothing"

    @cached_property
    def is_backstage(self) -> bool:
        """R1: an NPC on the bench. Nothing that happens to them there ever reaches a player."""
        return self.benched and not self.is_pc

    @property
    def company(self) -> str | None:
        """Those of one company are told apart by numbers. No number that players see may count anyone backstage."""
        return match_key(self.encounter) if self.is_backstage else None

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {key: part for key in self.book.games if (part := getattr(self, key))}

    @cached_property
    def _as_seen(self) -> dict[Grant, Self | None]:
        return {}

    def as_seen(self, grant: Grant) -> Self:
        """Remembered, since every request of a player's asks it of every sheet, and most sheets have not changed."""
        if grant not in self._as_seen:
            seen = as_seen(self, grant)
            self._as_seen[grant] = None if seen is self else seen  # Or only the garbage collector could free it.
        return self._as_seen[grant] or self

    @cached_property
    def known_with_name(self) -> dict[str, Part]:
        """Each part with only its `WithName` fields. One that sets none of them is left out, and so stays unknown."""
        granting = (part for part in self.parts.values() if holds(place_of(type(part)), _goes_with_name))
        seen = (as_seen(part, GRANTS[Audience.NAME]) for part in granting)
        return {part.key: part for part in seen if part != type(part)()}

    def part(self, kind: type[SomePart]) -> SomePart | None:
        found: SomePart | None = getattr(self, kind.key)
        return found

    def with_part(self, part: Part) -> Self:
        changed: dict[str, Any] = {part.key: part}
        return replace(self, **changed)

    def with_each_part(self, changed: Callable[[Part], Any]) -> Self:
        return replace(self, **{key: changed(part) for key, part in self.parts.items()})

    def derived_values(self, settings: Settings) -> dict[str, dict[str, Any]]:
        return {
            key: {name: derive(part, self, settings) for name, derive in part.derived.items()}
            for key, part in self.parts.items()
        }

    @property
    def states(self) -> list[str]:
        """Every way in which they are not simply active, in words."""
        return list(dict.fromkeys(part.state_in_words for part in self.parts.values() if not part.is_active))

    @cached_property
    def out_of_play(self) -> str | None:
        """G5: the word for why they are out, if they are."""
        return next((part.state for part in self.parts.values() if part.state in part.final_states), None)

    @property
    def can_act(self) -> bool:
        """G9: whether they may attack."""
        return all(part.is_active for part in self.parts.values())

    @property
    def has_room_to_wait(self) -> bool:
        """G8: a roll asks this before its dice, or a refusal would depend on them."""
        return len(self.waiting) < MAX_WAITING

    def knowing_only(self, ids: Container[str]) -> Self:
        """With nobody else named in what waits."""
        waiting = tuple(each.knowing_only(ids) for each in self.waiting)
        return self if waiting == self.waiting else replace(self, waiting=waiting)

    @property
    def beaten(self) -> bool:
        return any(part.state not in (ACTIVE, *part.undecided_states) for part in self.parts.values())

    @cached_property
    def share_lost(self) -> float:
        """Of the part that has suffered most."""
        return max((part.share_lost for part in self.parts.values()), default=0)

    @cached_property
    def faring(self) -> str:
        """One word for how they are doing, which gives away no number."""
        if states := self.states:
            return self.out_of_play or states[0]
        if not any(part.is_hurt for part in self.parts.values()):
            return UNHURT
        return HURT if self.share_lost < 0.5 else BADLY_HURT
