"""M8 and M9: living with an injury."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import MAX_NAME, Id, Line, record, swapped, without
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.side_effects import end_effect
from webapp.games.merits.rules.tracks import pick


def cut(who: Character) -> int:
    return Merits.of(who).cut(who.is_pc)


def next_check_matters(who: Character) -> bool:
    """Whether it is cut, or ends a side-effect."""
    return bool(cut(who)) or "brutalized" in Merits.of(who).effects


def success_earns_word(who: Character) -> bool:
    return any(injury.invoked == "own" for injury in Merits.of(who).injuries)


@record
class Invoke(OnOne):
    do: ClassVar[str] = "invoke"
    injury: Id
    own: bool = False

    def authorise(self, player: Player) -> frozenset[str]:
        (player.require_own if self.own else player.require_sheets)(self.subjects)
        return frozenset()

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        injuries = Merits.of(who).injuries
        injury = pick(who, injuries, "injury", self.injury)
        if injury.invoked:
            raise Refusal(f"{who.name}'s {injury.name} is already invoked for this check.", "M9")
        injury = replace(injury, invoked="own" if self.own else "other")
        who = draft.change_part(who, Merits, injuries=swapped(injuries, injury))
        done = f"{who.name} invokes their own {injury.name}" if self.own else f"{who.name}'s {injury.name} is invoked"
        draft.say(who, f"{done}: the next check takes {cut(who)} cut.", "M9")


@record
class Check(OnOne):
    do: ClassVar[str] = "check"
    success: bool
    word: Annotated[str, Line(max_length=MAX_NAME)] = ""

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        merits = Merits.of(who)
        taking = f", with {cut(who)} cut" if cut(who) else ""
        draft.say(who, f"{who.name} {'succeeds at' if self.success else 'fails'} the check{taking}.", "M9")
        if self.success and success_earns_word(who):
            if not self.word:
                raise Refusal(f"{who.name} has earned a lost word. Say which word it is.", "M9")
            draft.change_part(who, Merits, lost_words=(*merits.lost_words, self.word))
            draft.say(who, f"{who.name} earns a lost word: {self.word}.", "M9")
        draft.change_part(who, Merits, injuries=tuple(replace(each, invoked=None) for each in merits.injuries))
        if "brutalized" in merits.effects:
            end_effect(draft, who, "brutalized")


@record
class Mend(OnOne):
    do: ClassVar[str] = "mend"
    injury: Id

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        injury = pick(who, Merits.of(who).injuries, "injury", self.injury)
        draft.change_part(who, Merits, injuries=without(Merits.of(who).injuries, injury.id))
        draft.say(who, f"{who.name}'s {injury.name} is mended.", "M8")
