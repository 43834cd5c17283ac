"""Keeping the GM's secrets, and each seat's sealed choices: everything that reaches a seat passes through here."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import starmap
from typing import ClassVar, TypeVar, cast

from sqlalchemy import Connection

from webapp.engine import seals
from webapp.engine.audiences import GRANTS, Grant, as_seen, document_as_seen
from webapp.engine.cached import cached_property
from webapp.engine.draft import Outcome
from webapp.engine.fields import Audience, place_of
from webapp.engine.refusal import Forbidden, Refusal, no_such_character
from webapp.engine.secret_types import without_secret_types
from webapp.engine.sheet import Character, Part, SomePart
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.engine.tags import Tag
from webapp.engine.values import find
from webapp.play.stamps import Stamps
from webapp.store import backstage, topics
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
    parts: tuple[str, ...] = ()
    """The keys of the parts that its sheet has. A refusal would tell them, and a player needs them to attack it."""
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
    cast: tuple[Character | Glimpse, ...]
    """All whom the seat knows of, with those on the bench."""
    everyone: tuple[Character | Glimpse, ...]
    """Those of them who are in the scene."""
    stamps: Stamps

    @cached_property
    def heroes(self) -> tuple[str, ...]:
        """The names of all the player characters."""
        return tuple([who.name for who in self.table.characters if who.kind == "pc"])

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
        return {who.portrait for who in self.cast if who.portrait}

    @property
    def others(self) -> frozenset[str]:
        return frozenset(who.id for who in self.cast) - self.mine

    def of_only(self, ids: Collection[str]) -> "View":
        """With nobody but these characters, and of the seat only whether it is the GM's or plays them."""
        cast = tuple(map(self.known, dict.fromkeys(ids)))
        seat = Seat("", self.seat.table_id, "", self.seat.is_gm, tuple(self.mine.intersection(ids)))
        table = replace(self.table, characters=tuple(who for who in cast if isinstance(who, Character)))
        narrowed = View(seat, 0, table, cast, tuple(who for who in self.everyone if who.id in ids), self.stamps)
        vars(narrowed)["landed"] = self.landed
        return narrowed

    def find(self, id: str | None) -> Character | Glimpse | None:
        return self.table.by_id.get(id or "") or find(self.everyone, id)

    def known(self, id: str) -> Character | Glimpse:
        if who := self.find(id):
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
        return self._file(table, [self._sheet(who, derived) for who in self.cast])

    def document_of(self, who: Character) -> Document:
        """A table of one character, with the house rules that their sheet may need. It is never on the bench."""
        who = replace(who, benched=False, encounter="", shown="nothing" if who.is_backstage else who.shown)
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
            known = {key: value for key, value in vars(who).items() if value and key not in ("granted", "parts")}
            parts = {key: self._seen(document(part), type(part), _NAME) for key, part in who.granted.items()}
            tags = {"tags": list(map(document, who.tags))} if who.tags else {}
            return known | {"kind": "npc", "shown": "name", "faring": who.faring.lower()} | tags | parts
        sheet = {key: value for key, value in document(who).items() if value is not None}
        sheet = self._seen(sheet, type(who), _grant(self.seat, who))
        for part, values in who.derived_values(self.table.settings).items() if derived else ():
            sheet[part] |= values
        return sheet


def playable(seat: Seat, table: Table) -> frozenset[str]:
    if seat.is_gm:
        return frozenset(table.by_id)
    return frozenset(id for id in seat.plays if id in table.by_id and table.by_id[id].is_pc)


def _grant(seat: Seat, who: Character) -> Grant:
    return GRANTS[Audience.PLAYER if who.is_pc and who.id in seat.plays else Audience.SHEET]


def _for_player(seat: Seat, who: Character, known: set[str]) -> Character | Glimpse:
    if who.shown_to_players == "name":
        granted, parts = who.known_with_name, tuple(who.parts)
        return Glimpse(who.id, who.name, who.faring, who.portrait, granted, who.tags, who.inert, parts)
    seen = who.as_seen(_grant(seat, who))
    return seen.knowing_only(known) if seen.waiting else seen


def view_of(seat: Seat, stored: Stored) -> View:
    table = seals.kept_from(seat.id, stored.table)
    in_sight = () if seat.is_gm else [who for who in table.characters if who.is_in_sight]
    known = set(table.by_id) if seat.is_gm else {who.id for who in in_sight}
    for game in table.book.games.values():
        table = game.knowing_only(table, known)
    turns = table.turns.among(known)
    if seat.is_gm:
        table = table if turns == table.turns else replace(table, turns=turns)
        return View(seat, stored.revision, table, table.characters, table.on_stage, Stamps(stored))
    seen = tuple([_for_player(seat, who, known) for who in in_sight])
    head = as_seen(without_secret_types(replace(table, characters=(), turns=turns)).naming_only(known), _HEAD)
    sheets = tuple([who for who in seen if isinstance(who, Character)])
    everyone = tuple([who for who in seen if isinstance(who, Glimpse) or not who.benched])
    return View(seat, stored.revision, replace(head, characters=sheets), seen, everyone, Stamps(stored))


def for_the_log(steps: Iterable[Told], before: Table, after: Table) -> tuple[Told, ...]:
    """What is said of a foe who stays backstage is the GM's for good.

    And a hidden foe may be given another name before it is shown, so the log must not give the old one away.
    """

    def noted(step: Told) -> Told:
        names: set[tuple[str, str]] = set()
        for id in step.about:
            was, now = before.by_id.get(id), after.by_id.get(id)
            if (was or now) and all(who.is_backstage for who in (was, now) if who):
                return replace(step, audience=Audience.GM)
            spoken_of = (None if was and was.is_backstage else was, now)
            names |= {(id, who.name) for who in spoken_of if who and who.shown_to_players == "nothing"}
        return replace(step, secret_names=tuple(sorted(names.union(step.secret_names)))) if names else step

    return tuple(map(noted, steps))


class Visibility:
    """Which steps a seat may read, by what is shown now and not when they were written.

    For the deleted and those backstage, it goes by what was shown when they left.
    """

    def __init__(self, absent: Connection | dict[str, backstage.LastKnown], seat: Seat, *states: Table) -> None:
        """`absent` is what was last known of those, or where to read it."""
        self._source, self._seat = absent, seat
        everyone = [] if seat.is_gm else [who for table in states for who in table.characters if not who.is_backstage]
        self._shown = {who.id: who.shown_to_players for who in everyone}
        self._played = {who.id for who in everyone if who.is_pc and who.id in seat.plays}
        self._names = {(who.id, who.name) for who in everyone if who.shown_to_players != "nothing"}

    @cached_property
    def _absent(self) -> dict[str, backstage.LastKnown]:
        source = self._source
        found = source if isinstance(source, dict) else backstage.known_of_the_absent(source, self._seat.table_id)
        return {id: known for id, known in found.items() if id not in self._shown}

    @cached_property
    def _names_backstage(self) -> dict[str, str]:
        return {id: known.name for id, known in self._absent.items() if known.backstage}

    def _shown_of(self, id: str) -> str:
        return self._shown.get(id) or (self._absent[id].shown if id in self._absent else "nothing")

    def _knows_name(self, id: str, name: str) -> bool:
        return (id, name) in self._names or (id not in self._shown and self._names_backstage.get(id) == name)

    def may_change(self, ids: Collection[str]) -> bool:
        """Whether the seat's undo may touch them all. One that reached backstage could tell what was done there."""
        return self._seat.is_gm or (
            self.knows_of(ids) and all(id in self._shown or id not in self._names_backstage for id in ids)
        )

    def knows_of(self, ids: Iterable[str]) -> bool:
        return self._seat.is_gm or all(self._shown_of(id) != "nothing" for id in ids)

    def _may_read(self, step: Step) -> bool:
        if step.audience is Audience.GM or not (
            self.knows_of(step.about) and all(starmap(self._knows_name, step.secret_names))
        ):
            return False
        if step.audience is Audience.PLAYER and not self._played.issuperset(step.about):
            return False
        return step.audience in (Audience.EVERYONE, Audience.NAME) or all(
            self._shown_of(id) == "everything" for id in step.about
        )

    def topics(self, about: str | None) -> list[str]:
        """Between them they hold every entry with a step that this player may read, on one character or on all."""
        names = self._names_backstage | dict(self._names)
        found = [] if about else [topics.EVERYONE]
        for id in [about] if about else (*self._absent, *self._shown):
            depths = {"everything": (False, True), "name": (False,)}.get(self._shown_of(id), ())
            found += {topics.told(id, of_sheet, name) for of_sheet in depths for name in ("", names.get(id, ""))}
        return found

    def steps(self, steps: Sequence[Told]) -> tuple[Told, ...]:
        return tuple(steps if self._seat.is_gm else filter(self._may_read, steps))
