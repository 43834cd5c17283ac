"""Losing a contest."""

from webapp.engine.steps import titled
from webapp.games.pulp.rules.defeat import DEFEATS, Defeat
from webapp.games.pulp.rules.part import Pulp
from webapp.store.documents import Document
from webapp.web.forms.fields import Choice, Fields, Number, Pick, options_of, phrase_field, range_of
from webapp.web.forms.victims import HitForm


class DefeatForm(HitForm):
    name = do = "defeat"
    template = "games/pulp/defeat.html"
    part = Pulp
    tab = "Stress"
    rule = "P3"
    missing = "Tap how much they lost by."
    rare = ("stress", "story")

    def fields(self) -> Fields:
        return {
            "margin": Pick("Lost by", [(f"{rank} {n}", f"{titled(rank)}: {n} Stress") for rank, n in DEFEATS]),
            "stress": Number("Stress outright, whatever the margin", *range_of(Defeat, "stress"), True),
            "story": phrase_field("How they narrowly got away"),
        }

    def add_choices(self) -> None:
        offers = self.foresee(self.action()).offers
        if self.gm and self.only_victim and (abilities := offers.get(self.only_victim.id)):
            impair = Choice("The Ability that it impairs", [("", "Pick later"), *options_of(abilities)])
            self.add({"impair": impair}, self.sent)

    def hit(self) -> Document:
        margin, _, cost = (self["margin"].data or "").partition(" ")
        given = self["stress"].data
        size = {"margin": margin, "stress": cost} if given is None else {"stress": given}
        return size | {"story": self["story"].data, "impair": self["impair"].data if "impair" in self else None}

    @property
    def ready(self) -> bool:
        return bool(self["margin"].data) or self["stress"].data is not None
