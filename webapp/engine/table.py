"""The whole game at one table."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, ClassVar, Self

from webapp.engine.audiences import rewritten
from webapp.engine.fields import Fact, Field, Public, set_by_moves
from webapp.engine.refusal import no_such_character
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.values import MAX_CHARACTERS, Extensible, Name, Ordinal, at_most, find, record


@record
class Clock:
    chapter: Public[Ordinal] = 1
    session: Public[Ordinal] = 1
    scene: Public[Ordinal] = 1


def _names_characters(field: Field) -> bool:
    return field.names_characters


@record
class Table(Extensible):
    derived: ClassVar[tuple[str, ...]] = ("format", "id", "revision", "about", "$schema", "portraits")

    name: Public[Name]
    settings: Public[Annotated[Settings, Fact(label="")]] = Settings()
    clock: Public[Annotated[Clock, Fact(label="")]] = Clock()
    characters: Public[Annotated[tuple[Character, ...], at_most(MAX_CHARACTERS)]] = ()

    @property
    def parts_in_play(self) -> set[str]:
        return {*self.settings.parts, *(part for who in self.characters for part in who.parts)}

    @property
    def is_mid_play(self) -> bool:
        """Whether a game has something under way on the table, which any character's change may bear on."""
        return any(getattr(self, name) for name in set_by_moves(type(self)))

    @property
    def portraits(self) -> set[str]:
        return {who.portrait for who in self.characters if who.portrait}

    def character(self, id: str) -> Character:
        if character := find(self.characters, id):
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
        head = replace(self, characters=())
        kept = rewritten(head, _names_characters, lambda _, named, __: tuple(id for id in named if id in ids))
        return self if kept is head else replace(kept, characters=self.characters)

    def with_only(self, *sheets: Character) -> Self:
        """The same house rules and clock with other characters, and nothing else that a game keeps at a table."""
        return type(self)(name=self.name, settings=self.settings, clock=self.clock, characters=sheets)
