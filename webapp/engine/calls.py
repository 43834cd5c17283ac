"""G8 and G11: a character's roll, and the GM's call for one."""

from dataclasses import replace
from typing import Any, ClassVar, Self

from webapp.engine.action import OnGroup, OnOne, Player
from webapp.engine.attacks import able, tell_attack
from webapp.engine.draft import Draft
from webapp.engine.fields import fields_of, ids_in
from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import Id, find, record, without


@record
class Called(Waiting):
    """A roll that the GM has called for. A game's subclass has that roll's `do` and fields, each None by default."""

    is_call: ClassVar[bool] = True

    def check(self, draft: Draft, who: Character) -> None:
        """Refuses a call that this character could never answer."""

    def without_lost_aids(self, draft: Draft, who: Character) -> Self:
        """Leaves out whatever it names as a help that has gone since the call."""
        return self


def answer_call(_draft: Draft, who: Character, called: Called, _given: object) -> None:
    """What a game gives as the landing of its calls."""
    raise Refusal(f"{who.name} answers {called.label} by rolling it.", "G11")


@record
class Call(OnGroup):
    do: ClassVar[str] = "call"
    gm_only: ClassVar[bool] = True
    roll: Called

    def apply(self, draft: Draft) -> None:
        if self.roll.attacker:
            able(draft, self.roll.attacker)
        for foe in map(draft.in_play, ids_in(replace(self.roll, attacker=None)).values()):
            if not foe.is_in_sight:
                raise Refusal(f"The players cannot see {foe.name}, so a call cannot name them.", "G11")
        for who in self.each(draft, self.roll.part):
            if self.roll.attacker == who.id:
                raise Refusal(f"{who.name} cannot attack themselves.", "G11")
            self.roll.check(draft, who)
            tell_attack(draft, who, self.roll)
            draft.say(who, f"The GM calls on {who.name} for {self.roll.label}.", "G11")
            draft.wait(who, self.roll)


@record
class RollOf(OnOne):
    """One character's roll. Its fields that name others are annotated `NAMES`."""

    waiting: Id | None = None
    """The call that it answers."""

    def authorise(self, player: Player) -> frozenset[str]:
        player.require_own(self.subjects)
        for id in ids_in(self).values():
            player.name_of(id)
        return player.others

    def as_called(self, draft: Draft) -> tuple[Self, Called | None]:
        """Takes its call off the sheet. Gives that call, and the roll with every field that the call gave."""
        if not self.waiting:
            return self, None
        who = draft.in_play(self.who)
        called = find(who.waiting, self.waiting)
        if not isinstance(called, Called) or vars(called)["do"] != self.do:
            raise Overtaken(f"No such roll is called for from {who.name}: it may have been made or dismissed.", "G11")
        draft.change(who, waiting=without(who.waiting, called.id))
        still_there = {id for id, each in draft.characters.items() if each.is_in_sight and each.can_act}
        standing = called.knowing_only(still_there).without_lost_aids(draft, who)
        terms = fields_of(type(self)).keys() - fields_of(Called).keys()
        given: dict[str, Any] = {name: value for name, value in vars(standing).items() if name in terms}
        return replace(self, **{name: value for name, value in given.items() if value is not None}), called
