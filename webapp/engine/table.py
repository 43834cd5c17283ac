"""The whole game at one table."""

from typing import Annotated, ClassVar

from webapp.engine.refusal import no_such_character
from webapp.engine.settings import Part, Settings
from webapp.engine.sheet import Character
from webapp.engine.values import MAX_CHARACTERS, Id, Ids, Keys, Name, Ordinal, at_most, find, record


@record
class Clock:
    chapter: Ordinal = 1
    session: Ordinal = 1
    scene: Ordinal = 1


@record
class SceneAspect:
    id: Id = ""
    name: Name
    on: Ids = ()
    resists: Keys = ()
    vulnerable: Keys = ()


@record
class Table:
    derived: ClassVar[tuple[str, ...]] = ("format", "id", "revision", "about", "$schema")

    name: Name
    settings: Settings = Settings()
    clock: Clock = Clock()
    aspects: Annotated[tuple[SceneAspect, ...], at_most(100)] = ()
    characters: Annotated[tuple[Character, ...], at_most(MAX_CHARACTERS)] = ()

    @property
    def parts_in_play(self) -> set[Part]:
        return {*self.settings.parts, *(part for who in self.characters for part in who.parts)}

    def character(self, id: str) -> Character:
        if character := find(self.characters, id):
            return character
        raise no_such_character(id)
