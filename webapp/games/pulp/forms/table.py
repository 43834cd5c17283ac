"""Its house rules, and what it asks about a new foe."""

from wtforms import BooleanField

from webapp.engine.steps import titled
from webapp.games.pulp.rules.abilities import Rank
from webapp.games.pulp.rules.conditions import Condition
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Foe, Pulp
from webapp.store.documents import Document
from webapp.web.forms import characters, table
from webapp.web.forms.fields import Fields, Pick, Stepper, name_field, options_of, range_of


class HouseRulesForm(table.HouseRules):
    def settings_fields(self) -> dict[str, Fields]:
        fields = {
            **{f"condition_names.{each}": name_field(f"Name for {titled(each)}") for each in Condition},
            "concession_returns": Pick("The Concession returns each", options_of(("chapter", "scene"))),
            "impaired_courage_shrinks_stress": BooleanField("Impaired Courage leaves one Stress box"),
            "sacrifice_penalty": BooleanField("A Sacrifice rolls at −1 for each Condition"),
            "sacrifice_spares_condition": BooleanField("A successful Sacrifice spares the new Condition"),
            "advance_cost": Stepper("Experience for an Advance", *range_of(HouseRules, "advance_cost")),
            "aspect_bonus": Stepper("What an Aspect adds to a roll", *range_of(HouseRules, "aspect_bonus")),
        }
        return super().settings_fields() | {Pulp.key: fields}


class NewFoe(characters.NewFoe):
    def part_fields(self) -> Fields:
        ranks = options_of(rank for rank in Rank if rank is not Rank.TERRIBLE)
        own = {
            "foe_rank": Pick("Rank, which heroes roll against", ranks, default="fair"),
            "stress_boxes": Stepper("Stress boxes", *range_of(Foe, "stress_boxes"), default=1),
        }
        return super().part_fields() | (own if Pulp.key in self.parts else {})

    def foe(self) -> Document:
        if "foe_rank" not in self:
            return super().foe()
        foe = {"rank": self["foe_rank"].data, "stress_boxes": self["stress_boxes"].data}
        return super().foe() | {Pulp.key: {"foe": foe}}
