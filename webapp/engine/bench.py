"""R1: going to the bench, and coming on from it."""

from typing import ClassVar

from webapp.engine.action import Move, OnGroup
from webapp.engine.cast import unused_name
from webapp.engine.draft import Draft
from webapp.engine.encounters import EncounterName
from webapp.engine.fields import Audience
from webapp.engine.headlines import ENTRANCE, Headline
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Shown
from webapp.engine.steps import Step, listed, listed_in_short
from webapp.engine.values import Ids, match_key, record, spelt_as_in


@record
class Bench(OnGroup):
    do: ClassVar[str] = "bench"
    gm_only: ClassVar[bool] = True
    encounter: EncounterName = ""
    loose: bool = False
    """Whether, with no encounter named, they leave the one that they have."""

    def apply(self, draft: Draft) -> None:
        name = spelt_as_in(draft.table.encounter_names, self.encounter) or self.encounter
        for who in map(draft.character, dict.fromkeys(self.who)):
            draft.change(who, benched=True, encounter=name if name or self.loose else who.encounter)
            is_seen_to_go = who.is_in_sight and not who.benched
            if is_seen_to_go:
                draft.mention(who, f"{who.name} leaves the scene.", "R1")
            if name or not is_seen_to_go:
                where = f"in {name}" if name else "on the bench"
                draft.steps.append(Step(f"{who.name} waits {where}.", "R1", about=(who.id,)))


@record
class Enter(Move):
    do: ClassVar[str] = "enter"
    gm_only: ClassVar[bool] = True
    who: Ids = ()
    encounter: EncounterName = ""
    shown: Shown = "name"

    def _coming(self, draft: Draft) -> list[Character]:
        if bool(self.who) == bool(self.encounter):
            raise Refusal("Say either who comes on, or which encounter does.", "R1")
        if self.encounter:
            named = draft.table.members_of(self.encounter)
            lack = f"Nobody is on the bench in an encounter called “{self.encounter}”."
        else:
            named = list(map(draft.character, dict.fromkeys(self.who)))
            lack = f"{listed(who.name for who in named)} {'is' if len(named) == 1 else 'are'} already in the scene."
        if coming := [who for who in named if who.benched]:
            return coming
        raise Refusal(lack, "R1")

    def apply(self, draft: Draft) -> None:
        coming = self._coming(draft)
        there = {match_key(who.name) for who in draft.table.on_stage if not who.is_pc}
        taken = there | {who.name for who in coming}
        for who in coming:
            name = who.name
            if not who.is_pc and match_key(name) in there:
                taken.add(name := unused_name(name, taken))
            draft.change(who, name=name, benched=False, shown=who.shown if who.is_pc else self.shown)
            draft.mention(who, f"{name} enters the scene.", "R1")
        draft.headlines.append(entrance([draft.characters[who.id] for who in coming]))


def entrance(coming: list[Character]) -> Headline:
    """It names those whom the players see come on. If there are none, only the GM can read it."""
    named = [who for who in coming if who.is_in_sight] or coming
    names = listed_in_short([who.name for who in named])
    text = f"{names} {'enters' if len(named) == 1 else 'enter'} the scene"
    return Headline(text, "", Audience.NAME, tuple(who.id for who in named), kind=ENTRANCE.key, strong=names)
