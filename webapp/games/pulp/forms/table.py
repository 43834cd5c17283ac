"""Its house rules, and what it asks about a new foe."""

from wtforms import BooleanField

from webapp.engine.steps import titled
from webapp.games.pulp.rules.abilities import Rank
from webapp.games.pulp.rules.conditions import Condition
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Pulp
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
        }
        return super().settings_fields() | {Pulp.key: fields}


class NewFoe(characters.NewFoe):
    def part_fields(self) -> Fields:
        ranks = options_of(rank for rank in Rank if rank is not Rank.TERRIBLE)
        courage = Pick("Courage, which sets its Stress boxes", ranks, default="poor")
        return super().part_fields() | ({"courage": courage} if Pulp.key in self.parts else {})

    def foe(self) -> Document:
        part = {Pulp.key: {"abilities": {"courage": self["courage"].data}}} if "courage" in self else {}
        return super().foe() | part
