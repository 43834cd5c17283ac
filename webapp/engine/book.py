"""The rulebook: the records and the moves that a list of games adds up to, and the one way to work a move out."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import MISSING, field, make_dataclass, replace
from enum import StrEnum
from functools import reduce
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin

from webapp.engine import (
    aftermath,
    attacks,
    bench,
    calls,
    clock,
    dice,
    foes,
    preparing,
    secret_types,
    tagging,
    turns,
    waiting,
)
from webapp.engine import cast as characters
from webapp.engine.action import Choice, Move
from webapp.engine.draft import Context, Draft, NotRolledYet, Outcome
from webapp.engine.fields import Audience, Fact, Field, fields_of, holds, place_of
from webapp.engine.game import Game
from webapp.engine.headlines import HAPPENINGS, OTHER, Happening
from webapp.engine.settings import PartKey, Settings
from webapp.engine.sheet import Character, Waiting
from webapp.engine.table import Table
from webapp.engine.values import OneOf

Kind = TypeVar("Kind", bound=type)

# fmt: off
_TABLE_MOVES: tuple[type[Move], ...] = (
    clock.Scene, clock.Rest, clock.Night, clock.NewSession, clock.EndChapter, waiting.Answer, waiting.Dismiss,
    dice.Roll, characters.AddCharacter, characters.ImportCharacter, characters.Copy, characters.Delete,
    bench.Bench, bench.Enter, foes.AddFoe, foes.ImportEncounter, turns.Turn, turns.EndTurns, tagging.AddTag,
    preparing.Prepare, preparing.DeleteEncounter, tagging.Untag, waiting.AnswerAll,
)
# fmt: on
_PART = Fact(audience=Audience.SHEET, label="", asks_first=True)


def _cannot_be_withheld(each: Field) -> bool:
    return each.default is MISSING and each.audience.value > Audience.SHEET.value


class Rulebook:
    """Its records are subclasses of the engine's, with every game's fields. Each of them knows its `book`."""

    def __init__(self, games: Sequence[Game]) -> None:
        self.games = {game.key: game for game in games}
        self.landings = {kind: land for game in games for kind, land in game.waiting.items()}
        self.happenings = {each.key: each for each in (*HAPPENINGS, *(h for game in games for h in game.happenings))}
        self._extensions = [each for game in games for each in game.extends]
        keys = cast(Any, StrEnum)("Part", {key.upper(): key for key in self.games})
        self._ours: dict[Any, Any] = {PartKey: keys, Waiting: Annotated[reduce(operator.or_, self.landings), OneOf()]}
        self.choice = self._ours[Choice] = self._composed(Choice)
        usual = [game for game in games if game.by_default] or games
        self.settings = self._ours[Settings] = self._composed(Settings, parts=tuple(keys(game.key) for game in usual))
        parts = [(game.key, Annotated[game.part | None, _PART], None) for game in games]
        self.character = self._ours[Character] = self._composed(Character, parts)
        self.table = self._composed(Table, settings=self.settings())
        moves = (*(move for game in games for move in game.moves), *_TABLE_MOVES)
        if called := [kind for kind in self.landings if kind.is_call]:
            self._ours[calls.Called] = Annotated[reduce(operator.or_, called), OneOf()]
            moves += (calls.Call,)
        self.moves = {move.do: self._composed(move) for move in moves}
        if len(self.moves) < len(moves) or len(self.games) < len(games):
            raise TypeError("Two games have the same key, or two moves the same name.")
        if holds(place_of(self.table), _cannot_be_withheld):
            raise TypeError("A field that players may not see needs a default, which is what they are given.")

    def happening(self, key: str) -> Happening:
        """A file may hold a scar of any kind."""
        return self.happenings.get(key, OTHER)

    def _swapped(self, hint: Any) -> Any:
        """The type with this book's records in place of the engine's."""
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            return Annotated[(self._swapped(inner[0]), *inner[1:])]
        if origin in (Union, UnionType):
            return reduce(operator.or_, map(self._swapped, inner))
        return origin[tuple(map(self._swapped, inner))] if origin in (tuple, dict) else self._ours.get(hint, hint)

    def _composed(self, kind: Kind, added: Iterable[tuple[str, Any, Any]] = (), **defaults: Any) -> Kind:
        extensions = [each for each in reversed(self._extensions) if issubclass(kind, each.__bases__[0])]
        # A subclass of the extended record goes first, so that what it overrides stays overridden.
        bases: Any = (*extensions, kind) if any(issubclass(each, kind) for each in extensions) else (kind, *extensions)
        declared = list(added)
        for each in fields_of(kind).values():
            if (hint := self._swapped(each.hint)) != each.hint or each.name in defaults:
                default = defaults.get(each.name, each.default)
                given: Any = field(default_factory=dict) if default == {} else field(default=default)
                declared.append((each.name, hint, given))
        namespace = {"book": self, "__doc__": kind.__doc__}
        return cast(
            Kind, make_dataclass(kind.__name__, declared, bases=bases, namespace=namespace, frozen=True, kw_only=True)
        )


def resolve(table: Table, move: Move, context: Context) -> Outcome:
    """The table after the move, with the steps that led there. Raises `Refusal` if the rules forbid it."""
    draft = Draft(table, context)
    try:
        waiting.make_way(draft, move)
        move.apply(draft)
    except NotRolledYet as stop:
        draft.announce(str(stop))
        return draft.outcome(awaits_dice=True)
    aftermath.follow(draft, table)
    attacks.tell_faring(draft)
    return draft.outcome()


def kept_up(outcome: Outcome, context: Context) -> Outcome:
    """With what each game keeps on the table following the characters, after any move, hand edit or undo.

    That may depend on a sealed choice, so no preview includes it.
    """
    draft = Draft(outcome.table, context)
    for game in outcome.table.book.games.values():
        game.upkeep(draft)
    secret_types.upkeep(draft)
    if not draft.steps:
        return outcome
    more = draft.outcome()
    steps, headlines = outcome.steps + more.steps, outcome.headlines + more.headlines
    return replace(outcome, table=more.table, steps=steps, headlines=headlines)
