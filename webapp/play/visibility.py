"""Keeping the GM's secrets, and each seat's sealed choices: everything that reaches a seat passes through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, TypeVar, cast

from sqlalchemy import Connection

from webapp.engine import seals
from webapp.engine.audiences import GRANTS, Grant, as_seen, document_as_seen
from webapp.engine.draft import Outcome
from webapp.engine.fields import Audience, place_of
from webapp.engine.refusal import Forbidden, Refusal, no_such_character
from webapp.engine.sheet import Character, Part, SomePart
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.engine.tags import Tag
from webapp.engine.values import find
from webapp.store import tables, topics
from webapp.store.documents import Document, document
from webapp.store.seats import Seat
from webapp.store.tables import Stored

Told = TypeVar("Told", bound=Step)
_HEAD = GRANTS[Audience.EVERYONE]
_NAME = GRANTS[Audience.NAME]


@dataclass(frozen=True)
class Glimpse:
    """All that players know of an NPC who is shown by name."""

    id: str
    name: str
    faring: str
    portrait: str = ""
    granted: dict[str, Part] = field(default_factory=dict)
    """By key, the parts that have something to say `WithName`. Their other fields hold defaults, which mean nothing."""
    tags: tuple[Tag, ...] = ()
    inert: bool = False
    is_pc: ClassVar[bool] = False

    def part(self, kind: type[SomePart]) -> SomePart | None:
        return cast(SomePart | None, self.granted.get(kind.key))


@dataclass(frozen=True)
class View:
    """A table as one seat may see it. Every page, fragment, file and PDF is made from one of these."""

    seat: Seat
    revision: int
    table: Table
    """With only the characters whose sheets the seat may read."""
    everyone: tuple[Character | Glimpse, ...]

    @cached_property
    def mine(self) -> frozenset[str]:
        return playable(self.seat, self.table)

    @cached_property
    def landed(self) -> dict[tuple[str, str], Outcome | str]:
        """What has been worked out of what waits, since a page asks once for the card and again for the boxes."""
        return {}

    @property
    def portraits(self) -> set[str]:
        """The digests of those whose names the seat sees."""
        return {who.portrait for who in self.everyone if who.portrait}

    @property
    def others(self) -> frozenset[str]:
        return frozenset(who.id for who in self.everyone) - self.mine

    def known(self, id: str) -> Character | Glimpse:
        if who := find(self.everyone, id):
            return who
        raise no_such_character(id)

    def name_of(self, id: str) -> str:
        return self.known(id).name

    def require_own(self, ids: Iterable[str]) -> None:
        for who in map(self.known, ids):
            if who.id not in self.mine:
                raise Forbidden(f"You do not play {who.name}, so that is not yours to do.")

    def require_sheets(self, ids: Iterable[str]) -> None:
        for who in map(self.known, ids):
            if isinstance(who, Glimpse):
                raise Refusal(f"You cannot see {who.name}'s sheet, so you cannot name anything on it.")

    def document(self, derived: bool = False) -> Document:
        """Only with `derived` does it hold the seat's own sealed choices, since a file may be handed on."""
        table = seals.all_opened(self.table) if derived else self.table
        return self._file(table, [self._sheet(who, derived) for who in self.everyone])

    def document_of(self, who: Character) -> Document:
        """A table of one character, with the house rules that their sheet may need."""
        return self._file(replace(self.table.with_only(), name=who.name), [document(who)])

    def _file(self, table: Table, sheets: list[Document]) -> Document:
        head: Document = document_as_seen(
            document(replace(table, characters=())), place_of(type(table)), seals.is_sealed
        )
        del head["characters"]
        return self._seen(head, type(table), _HEAD) | {"characters": sheets}

    def _seen(self, written: Document, kind: type, grant: Grant) -> Document:
        return written if self.seat.is_gm else document_as_seen(written, place_of(kind), grant)

    def _sheet(self, who: Character | Glimpse, derived: bool = False) -> Document:
        if isinstance(who, Glimpse):
            known = {key: value for key, value in vars(who).items() if value and key != "granted"}
            parts = {key: self._seen(document(part), type(part), _NAME) for key, part in who.granted.items()}
            tags = {"tags": list(map(document, who.tags))} if who.tags else {}
            return known | {"kind": "npc", "shown": "name"} | tags | parts
        sheet = {key: value for key, value in document(who).items() if value is not None}
        sheet = self._seen(sheet, type(who), _grant(self.seat, who))
        for part, values in who.derived_values(self.table.settings).items() if derived else ():
            sheet[part] |= values
        return sheet


def playable(seat: Seat, table: Table) -> frozenset[str]:
    return frozenset(who.id for who in table.characters if seat.is_gm or (who.is_pc and who.id in seat.plays))


def _grant(seat: Seat, who: Character) -> Grant:
    return GRANTS[Audience.PLAYER if who.is_pc and who.id in seat.plays else Audience.SHEET]


def _for_player(seat: Seat, who: Character, known: set[str]) -> Character | Glimpse:
    if who.shown_to_players == "name":
        return Glimpse(who.id, who.name, who.faring, who.portrait, who.known_with_name, who.tags, who.inert)
    seen = who.as_seen(_grant(seat, who))
    return seen.knowing_only(known) if seen.waiting else seen


def view_of(seat: Seat, stored: Stored) -> View:
    table = seals.kept_from(seat.id, stored.table)
    known = {who.id for who in table.characters if seat.is_gm or who.shown_to_players != "nothing"}
    for game in table.book.games.values():
        table = game.knowing_only(table, known)
    if (turns := table.turns.among(known)) != table.turns:
        table = replace(table, turns=turns)
    if seat.is_gm:
        return View(seat, stored.revision, table, table.characters)
    everyone = tuple(_for_player(seat, who, known) for who in table.characters if who.id in known)
    head = as_seen(replace(table.naming_only(known), characters=()), _HEAD)
    sheets = tuple(who for who in everyone if isinstance(who, Character))
    return View(seat, stored.revision, replace(head, characters=sheets), everyone)


def with_secret_names(steps: Iterable[Told], *states: Table) -> tuple[Told, ...]:
    """A foe may be given another name before it is shown, and the log must not give the old one away."""
    hidden = {(who.id, who.name) for t in states for who in t.characters if who.shown_to_players == "nothing"}

    def noted(step: Told) -> Told:
        names = {(id, name) for id, name in hidden if id in step.about}
        return replace(step, secret_names=tuple(sorted(names.union(step.secret_names)))) if names else step

    return tuple(map(noted, steps))


class Visibility:
    """Which steps a seat may read, by what is shown now and not when they were written."""

    def __init__(self, connection: Connection, seat: Seat, *states: Table) -> None:
        self._connection, self._seat = connection, seat
        everyone = [] if seat.is_gm else [who for table in states for who in table.characters]
        self._shown = {who.id: who.shown_to_players for who in everyone}
        self._played = {who.id for who in everyone if who.is_pc and who.id in seat.plays}
        self._names = {(who.id, who.name) for who in everyone if who.shown_to_players != "nothing"}

    @cached_property
    def _deleted(self) -> dict[str, str]:
        return dict(tables.deleted_characters(self._connection, self._seat.table_id))

    def _shown_of(self, id: str) -> str:
        return self._shown.get(id) or self._deleted.get(id, "nothing")

    def knows_of(self, ids: Iterable[str]) -> bool:
        return self._seat.is_gm or all(self._shown_of(id) != "nothing" for id in ids)

    def _may_read(self, step: Step) -> bool:
        if step.audience is Audience.GM or not (
            self.knows_of(step.about) and self._names.issuperset(step.secret_names)
        ):
            return False
        if step.audience is Audience.PLAYER and not self._played.issuperset(step.about):
            return False
        return step.audience in (Audience.EVERYONE, Audience.NAME) or all(
            self._shown_of(id) == "everything" for id in step.about
        )

    def topics(self, about: str | None) -> list[str]:
        """Between them they hold every entry with a step that this player may read, on one character or on all."""
        names = dict(self._names)
        found = [] if about else [topics.EVERYONE]
        for id in [about] if about else self._deleted | self._shown:
            depths = {"everything": (False, True), "name": (False,)}.get(self._shown_of(id), ())
            found += {topics.told(id, of_sheet, name) for of_sheet in depths for name in ("", names.get(id, ""))}
        return found

    def steps(self, steps: Sequence[Told]) -> tuple[Told, ...]:
        return tuple(steps if self._seat.is_gm else filter(self._may_read, steps))
