"""M6 and M7: the facts of the scene."""

from dataclasses import replace
from typing import ClassVar

from webapp.rules.action import Move, OnOne
from webapp.rules.merits.side_effects import end_effect
from webapp.rules.merits.tracks import merits_of
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.steps import listed, sentence
from webapp.rules.table import SceneAspect
from webapp.rules.turn import Turn
from webapp.rules.values import Key, find, record, spelt_as_in


@record
class ShakeOff(OnOne):
    do: ClassVar[str] = "shake_off"
    effect: Key

    def apply(self, turn: Turn) -> None:
        who = turn.in_play(self.who, Part.MERITS)
        if not (effect := spelt_as_in(merits_of(who).effects, self.effect)):
            raise Refusal(f"{who.name} has no side-effect “{self.effect}” to shake off.", "M6")
        end_effect(turn, who, effect)


@record
class AddAspect(Move, SceneAspect):
    do: ClassVar[str] = "aspect"
    gm_only: ClassVar[bool] = True

    def apply(self, turn: Turn) -> None:
        if find(turn.table.aspects, self.id):
            raise Refusal(f"The scene already has an aspect with the id “{self.id}”.", "M7")
        id, on = self.id or turn.context.new_id(), tuple(dict.fromkeys(self.on))
        aspect = SceneAspect(id=id, name=self.name, on=on, resists=self.resists, vulnerable=self.vulnerable)
        turn.table = replace(turn.table, aspects=(*turn.table.aspects, aspect))
        turn.announce(sentence("A new scene aspect", self.name), "M7")
        gifts = {"resistance": self.resists, "vulnerability": self.vulnerable}
        if given := [f"{gift} to {listed(types)}" for gift, types in gifts.items() if types]:
            turn.announce(f"It gives {', and '.join(given)}.", "M4")
        for who in map(turn.in_play, on):
            turn.mention(who, f"It is on {who.name}.", "M7")
