"""Characters joining and leaving a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Annotated, Any, ClassVar

from webapp.engine import invariants, references
from webapp.engine.action import Move, OnGroup, OnOne, Player
from webapp.engine.audiences import only_gm_may
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import OTHER, Headline
from webapp.engine.refusal import only_gm
from webapp.engine.settings import PartKey, Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import listed, listed_in_short
from webapp.engine.table import Clock
from webapp.engine.values import MAX_CHARACTERS, MAX_NAME, at_most, between, match_key, record

Copies = Annotated[int, between(1, 50)]
Parts = Annotated[tuple[PartKey, ...], at_most(50)]


def _series(name: str, taken: set[str]) -> tuple[str, int]:
    """What its copies are called before their number, and the first number to try.

    The 2 of "Wolf 2" counts wolves, but the 731 of "Unit 731" is part of the name.
    """
    if numbered := re.fullmatch(r"(.+) ([1-9][0-9]{0,2})", name):
        stem, number = numbered[1], int(numbered[2])
        if match_key(stem) in taken and number <= MAX_CHARACTERS:
            return stem, 2
        if number < 10 or any(match_key(f"{stem} {near}") in taken for near in (number - 1, number + 1)):
            return stem, number + 1
    return name, 2


def _unused_names(name: str, taken: Iterable[str]) -> Iterator[str]:
    keys = set(map(match_key, taken))
    stem, first = _series(name, keys)
    names = (f"{stem[: MAX_NAME - len(f' {number}')].rstrip()} {number}" for number in count(first))
    return (each for each in names if match_key(each) not in keys)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name that a copy would get."""
    return next(_unused_names(name, taken))


def as_new(who: Character) -> Character:
    """With nothing that has happened to them."""
    return replace(who.with_each_part(lambda part: part.unhurt()), waiting=(), scars=(), tags=())


def _seat_copies(draft: Draft, original: Character, copies: int) -> list[Character]:
    taken = (who.name for who in draft.characters.values() if who.company == original.company)
    names = islice(_unused_names(original.name, taken), copies)
    seated = [replace(original, id=draft.context.new_id(), name=name, waiting=(), scars=()) for name in names]
    for who in seated:
        _seat(draft, who)
    return seated


def _seat(draft: Draft, who: Character) -> None:
    draft.characters[who.id] = who
    draft.say(who, f"{who.name} {'waits on the bench' if who.benched else 'joins the table'}.")


def _tell_together(draft: Draft, seated: list[Character]) -> None:
    if len(seated) > 1:
        names, ids = listed_in_short([who.name for who in seated]), tuple(who.id for who in seated)
        text = f"{names} {'wait on the bench' if seated[0].benched else 'join the table'}"
        draft.headlines.append(Headline(text, audience=Audience.SHEET, about=ids, kind=OTHER.key))


@record
class AddCharacter(Move):
    do: ClassVar[str] = "add_character"
    character: Character
    parts: Parts | None = None
    """Blank parts to add. Left out, a character who brings none gets the table's (G1)."""
    count: Copies = 1
    numbered: bool = False
    """Whether one alone is numbered too, if the name is taken."""

    def authorise(self, player: Player) -> frozenset[str]:
        is_seen = self.character.portrait in player.table.portraits
        for what in only_gm_may(None, replace(self.character, portrait="") if is_seen else self.character):
            raise only_gm(what)
        if self.count > 1:
            raise only_gm("make copies")
        return frozenset()

    def arrived(self, draft: Draft, who: Character) -> None:
        """A game may extend this action, and do more to the new sheet before it is copied."""

    def _arriving(self, draft: Draft) -> Character:
        session = draft.table.clock.session
        return self.character.with_each_part(lambda part: part.redated(session, session))

    def _named(self, draft: Draft, who: Character) -> Character:
        # A player character's number would tell the players of a hidden namesake.
        everyone = [each for each in draft.characters.values() if each.company == who.company]
        taken = [each.name for each in everyone if not who.is_pc or each.is_in_sight]
        if (self.numbered or self.count > 1) and match_key(who.name) in map(match_key, taken):
            return replace(who, name=unused_name(who.name, taken))
        return who

    def apply(self, draft: Draft) -> None:
        who, parts = self._named(draft, self._arriving(draft)), self.parts
        if parts is None:
            parts = () if who.parts else draft.settings.parts
        blanks: dict[str, Any] = {key: self.book.games[key].part() for key in parts if key not in who.parts}
        who = replace(who, **blanks)
        alone = references.respelt(draft.table.with_only(who))
        invariants.check(alone)
        _seat(draft, invariants.settled(alone).character(who.id))
        self.arrived(draft, who)
        first = draft.characters[who.id]
        _tell_together(draft, [first, *_seat_copies(draft, first, self.count - 1)])


@record
class ImportCharacter(AddCharacter):
    """A character from another table, with the house rules and the clock that their sheet was kept under."""

    do: ClassVar[str] = "import_character"
    gm_only: ClassVar[bool] = True
    parts: Parts | None = ()
    settings: Settings | None = None
    clock: Clock | None = None
    """Either, if left out, is this table's."""

    def _arriving(self, draft: Draft) -> Character:
        settings, clock = self.settings or draft.settings, self.clock or draft.table.clock
        home = references.respelt(replace(draft.table.with_only(self.character), settings=settings))
        invariants.check(home)
        who, session = home.characters[0], draft.table.clock.session
        draft.settings, told = references.with_types_for(who, home.settings, draft.settings)
        draft.table = replace(draft.table, settings=draft.settings)
        for text in told:
            draft.announce(text, "G6")
        # The seats that sent these, and the characters that they name, are at the other table.
        who = replace(who, waiting=tuple(replace(each, sender=None) for each in who.knowing_only(()).waiting))
        who = who.with_each_part(lambda part: part.redated(clock.session, session))
        return invariants.settled(replace(draft.table, characters=(who,))).characters[0]


@record
class Copy(OnOne):
    do: ClassVar[str] = "copy"
    gm_only: ClassVar[bool] = True
    count: Copies = 1
    fresh: bool = False

    def apply(self, draft: Draft) -> None:
        who = draft.character(self.who)
        _tell_together(draft, _seat_copies(draft, as_new(who) if self.fresh else who, self.count))


@record
class Delete(OnGroup):
    do: ClassVar[str] = "delete"

    def apply(self, draft: Draft) -> None:
        leaving = [draft.character(id) for id in dict.fromkeys(self.who)]
        for who in leaving:
            del draft.characters[who.id]
            draft.mention(who, f"{who.name} is removed from the table.")
        draft.table = draft.table.naming_only(draft.characters)
        draft.warnings.append(f"This deletes {listed(who.name for who in leaving)}. The log can undo it.")
