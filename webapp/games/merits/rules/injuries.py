"""M8, M9 and M15: living with an injury, and the words that it earns."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnOne, Player
from webapp.engine.draft import Draft
from webapp.engine.headlines import Happening
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import MAX_NAME, Id, Line, Name, record, spelt_as_in, swapped, without
from webapp.games.merits.rules.part import MAX_OWED, Merits
from webapp.games.merits.rules.side_effects import end_effect
from webapp.games.merits.rules.tracks import pick

LOST_WORD = Happening("lost-word", "feather", "good", is_remembered=True)


def cut(who: Character) -> int:
    return Merits.of(who).cut(who.is_pc)


def next_check_matters(who: Character) -> bool:
    """Whether it is cut, or ends a side-effect."""
    return bool(cut(who)) or "brutalized" in Merits.of(who).effects


def success_earns_word(who: Character) -> bool:
    return any(injury.invoked == "own" for injury in Merits.of(who).injuries)


def after_check(draft: Draft, who: Character, owing: bool = False) -> None:
    """Clears what the check has used up. If it is `owing`, a word that it earned is still to be named."""
    who = draft.characters[who.id]
    merits = Merits.of(who)
    if owing and success_earns_word(who):
        draft.change_part(who, Merits, words_owed=min(merits.words_owed + 1, MAX_OWED))
        draft.say(who, f"{who.name} succeeded despite their own injury, and earns a lost word.", "M15")
        draft.headline(who, LOST_WORD, f"{who.name} earns a lost word", "lost word")
    draft.change_part(who, Merits, injuries=tuple(replace(each, invoked=None) for each in merits.injuries))
    if "brutalized" in merits.effects:
        end_effect(draft, who, "brutalized")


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
        after_check(draft, who)


@record
class LostWord(OnOne):
    do: ClassVar[str] = "lost_word"
    word: Name

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        merits = Merits.of(who)
        if not merits.words_owed:
            raise Refusal(f"{who.name} is not owed a lost word.", "M15")
        if known := spelt_as_in(merits.lost_words, self.word):
            raise Refusal(f"{who.name} already has the word “{known}”. Name another.", "M15")
        draft.change_part(who, Merits, lost_words=(*merits.lost_words, self.word), words_owed=merits.words_owed - 1)
        draft.say(who, f"{who.name} names a lost word: “{self.word}”.", "M15")
        draft.headline(who, LOST_WORD, f"{who.name} finds a lost word: “{self.word}”", self.word)


@record
class Mend(OnOne):
    do: ClassVar[str] = "mend"
    injury: Id

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        injury = pick(who, Merits.of(who).injuries, "injury", self.injury)
        draft.change_part(who, Merits, injuries=without(Merits.of(who).injuries, injury.id))
        draft.say(who, f"{who.name}'s {injury.name} is mended.", "M8")
