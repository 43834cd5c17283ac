"""M6 and M7: the facts of the scene."""

from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import Move, OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed, sentence
from webapp.engine.values import Key, find, record, spelt_as_in
from webapp.games.merits.rules.aspects import Scene, SceneAspect
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.side_effects import end_effect


@record
class ShakeOff(OnOne):
    do: ClassVar[str] = "shake_off"
    effect: Key

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        if not (effect := spelt_as_in(Merits.of(who).effects, self.effect)):
            raise Refusal(f"{who.name} has no side-effect “{self.effect}” to shake off.", "M6")
        end_effect(draft, who, effect)


@record
class AddAspect(Move, SceneAspect):
    do: ClassVar[str] = "aspect"
    gm_only: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        if find(Scene.of(draft.table).aspects, self.id):
            raise Refusal(f"The scene already has an aspect with the id “{self.id}”.", "M7")
        id, on = self.id or draft.context.new_id(), tuple(dict.fromkeys(self.on))
        aspect = SceneAspect(id=id, name=self.name, on=on, resists=self.resists, vulnerable=self.vulnerable)
        draft.table = replace(Scene.of(draft.table), aspects=(*Scene.of(draft.table).aspects, aspect))
        draft.announce(sentence("A new scene aspect", self.name), "M7")
        gifts = {"resistance": self.resists, "vulnerability": self.vulnerable}
        if given := [f"{gift} to {listed(types)}" for gift, types in gifts.items() if types]:
            draft.announce(f"It gives {', and '.join(given)}.", "M4")
        for who in map(draft.in_play, on):
            draft.mention(who, f"It is on {who.name}.", "M7")
