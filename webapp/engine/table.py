"""The whole game at one table."""

from collections.abc import Collection, Container, Iterable
from dataclasses import replace
from itertools import compress
from operator import is_not
from typing import Annotated, ClassVar, Self

from webapp.engine.audiences import rewritten
from webapp.engine.cached import cached_property
from webapp.engine.encounters import MAX_ENCOUNTERS, Encounter
from webapp.engine.fields import ITEMISED, UNQUOTED, Fact, Field, Public, Secret, set_by_moves
from webapp.engine.refusal import no_such_character
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.values import (
    MAX_CHARACTERS,
    MAX_NAME,
    Extensible,
    Id,
    Ids,
    Line,
    Name,
    Ordinal,
    Tally,
    Text,
    at_most,
    match_key,
    record,
)

MAX_SECRET_TYPES = 500
Title = Annotated[str, Line(max_length=MAX_NAME)]
TypeMark = Annotated[str, Line(max_length=2 * MAX_NAME)]


@record
class Titles:
    """R5: what the present chapter, session and scene are called. The log keeps the earlier titles."""

    chapter: Public[Annotated[Title, Fact(label="the chapter's title")]] = ""
    session: Public[Annotated[Title, Fact(label="the session's title")]] = ""
    scene: Public[Annotated[Title, Fact(label="the scene's title")]] = ""


@record
class Clock:
    chapter: Public[Annotated[Ordinal, Fact(same_as="titles.chapter")]] = 1
    session: Public[Annotated[Ordinal, Fact(same_as="titles.session")]] = 1
    scene: Public[Annotated[Ordinal, Fact(same_as="titles.scene")]] = 1
    titles: Public[Annotated[Titles, Fact(label="")]] = Titles()


@record
class Turns:
    """R2. It keeps the ids of the deleted, so that no turn stands in the way of undoing a deletion."""

    round: Public[Annotated[Tally, Fact(same_as="now")]] = 0
    now: Public[Annotated[Id | None, Fact(same_as="acted")]] = None
    acted: Public[Annotated[Ids, Fact(same_as="now")]] = ()

    def among(self, ids: Container[str]) -> "Turns":
        """As it is for someone who knows of only these characters."""
        if not self.round:
            return Turns()
        acted = tuple(id for id in self.acted if id in ids)
        return Turns(round=self.round, now=self.now if self.now and self.now in ids else None, acted=acted)

    def is_last_of(self, ids: Iterable[str]) -> bool:
        """Whether all of these will have acted, once whoever is up has."""
        return {self.now, *self.acted}.issuperset(ids)


def _names_characters(field: Field) -> bool:
    return field.names_characters


@record
class Table(Extensible):
    derived: ClassVar[tuple[str, ...]] = ("format", "id", "revision", "about", "$schema", "portraits")

    name: Public[Name]
    settings: Public[Annotated[Settings, Fact(label="")]] = Settings()
    clock: Public[Annotated[Clock, Fact(label="")]] = Clock()
    notes: Public[Annotated[Text, UNQUOTED]] = ""
    gm_notes: Secret[Annotated[Text, UNQUOTED, Fact(label="GM's notes")]] = ""
    turns: Public[Annotated[Turns, Fact(quiet=True)]] = Turns()
    characters: Public[Annotated[tuple[Character, ...], at_most(MAX_CHARACTERS)]] = ()
    encounters: Secret[Annotated[tuple[Encounter, ...], at_most(MAX_ENCOUNTERS), ITEMISED]] = ()
    secret_types: Secret[Annotated[tuple[TypeMark, ...], at_most(MAX_SECRET_TYPES), ITEMISED]] = ()
    """The house types that players cannot see yet, each as the house rule that lists it, a colon and its name."""

    @cached_property
    def by_id(self) -> dict[str, Character]:
        """In order. Never change it."""
        return {who.id: who for who in self.characters}

    def changed_from(self, before: "Table") -> list[Character]:
        """The sheets that are new, or not the very ones that were there."""
        if len(self.characters) == len(before.characters):
            # Nearly always, everyone is where they were, and this is much the quickest way past a large bench.
            moved: Iterable[Character] = compress(self.characters, map(is_not, self.characters, before.characters))
        else:
            moved = self.characters
        return [who for who in moved if before.by_id.get(who.id) is not who]

    @cached_property
    def on_stage(self) -> tuple[Character, ...]:
        """R1: everyone who is not on the bench."""
        return tuple([who for who in self.characters if not who.benched])

    def encounter(self, name: str) -> Encounter | None:
        """If it is listed."""
        return next((each for each in self.encounters if match_key(each.name) == match_key(name)), None)

    def members_of(self, encounter: str) -> list[Character]:
        key = match_key(encounter)
        return [who for who in self.characters if match_key(who.encounter) == key]

    @property
    def encounter_names(self) -> list[str]:
        """Those that are listed, and then any other that a character is in, each as it was first spelt."""
        names: dict[str, str] = {}
        for name in dict.fromkeys([each.name for each in self.encounters] + [who.encounter for who in self.characters]):
            names.setdefault(match_key(name), name)
        return [name for name in names.values() if name]

    @cached_property
    def parts_in_play(self) -> set[str]:
        usual = set[str](self.settings.parts)
        return usual if len(usual) == len(self.book.games) else usual.union(*[who.parts for who in self.characters])

    @cached_property
    def is_mid_play(self) -> bool:
        """Whether a game has something under way on the table, which any character's change may bear on."""
        return any(getattr(self, name) for name in set_by_moves(type(self)))

    @property
    def portraits(self) -> set[str]:
        return {who.portrait for who in self.characters if who.portrait}

    def character(self, id: str) -> Character:
        if character := self.by_id.get(id):
            return character
        raise no_such_character(id)

    @property
    def named(self) -> set[str]:
        """The ids in whatever lists characters."""
        found: set[str] = set()

        def noted(_field: Field, ids: tuple[str, ...], _twin: None) -> tuple[str, ...]:
            found.update(ids)
            return ids

        rewritten(replace(self, characters=()), _names_characters, noted)
        return found

    def naming_only(self, ids: Collection[str]) -> Self:
        """With every other character's id taken out of whatever lists characters."""
        head = replace(self, characters=()) if self.characters else self
        kept = rewritten(head, _names_characters, lambda _, named, __: tuple(id for id in named if id in ids))
        return self if kept is head else replace(kept, characters=self.characters)

    def with_only(self, *sheets: Character) -> Self:
        """The same house rules and clock with other characters, and nothing else that a game keeps at a table."""
        return type(self)(name=self.name, settings=self.settings, clock=self.clock, characters=sheets)
