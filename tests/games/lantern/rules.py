"""Lantern, a game that only the tests play: gusts burn a lamp's oil, and its bearer may shutter it once."""

from typing import Annotated, ClassVar, Literal

from webapp.engine.action import Choice, Hit
from webapp.engine.fields import ForPlayer, OnSheet, Public
from webapp.engine.refusal import Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import Part, Waiting
from webapp.engine.steps import Step
from webapp.engine.values import Phrase, between, record

OIL = 6
Strength = Annotated[int, between(1, OIL)]


@record
class Lantern(Part):
    key: ClassVar[str] = "lantern"
    label: ClassVar[str] = "Lantern"
    burnt: OnSheet[Annotated[int, between(0, OIL)]] = 0
    shuttered: OnSheet[bool] = False
    wish: ForPlayer[Phrase] = ""
    curse: Phrase = ""  # It names no audience.

    @property
    def share_lost(self):
        return self.burnt / OIL

    def unhurt(self):
        return Lantern(wish=self.wish, curse=self.curse)


@record
class HouseRules(Settings):
    wind: Public[Annotated[int, between(0, 2)]] = 0


@record
class Shuttering(Choice):
    shutter: bool = False


@record
class WaitingGust(Waiting):
    part: ClassVar[type[Part]] = Lantern
    do: OnSheet[Literal["gust"]] = "gust"
    strength: OnSheet[Strength]

    @property
    def label(self):
        return f"a gust of {self.strength}"


def land(draft, who, gust, choice):
    lamp = Lantern.of(who)
    if choice.shutter and lamp.shuttered:
        raise Refusal(f"{who.name}'s lamp is already shuttered.", "L1")
    cost = 0 if choice.shutter else min(gust.strength + draft.settings.wind, OIL - lamp.burnt)
    draft.change_part(who, Lantern, burnt=lamp.burnt + cost, shuttered=lamp.shuttered or choice.shutter)
    draft.say(who, f"{who.name} burns {cost} oil.", "L1")
    if lamp.curse:
        draft.steps.append(Step(f"The curse stirs: {lamp.curse}.", about=(who.id,)))  # Nor does this.


@record
class Gust(Hit):
    do: ClassVar[str] = "gust"
    strength: Strength

    def apply(self, draft):
        gust = WaitingGust(strength=self.strength)
        for who in self.each(draft, Lantern):
            if draft.is_held(who):
                draft.send(who, gust)
            else:
                land(draft, who, gust, self.choice(who.id))
