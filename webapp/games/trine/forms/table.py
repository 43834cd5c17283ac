"""Its house rules and damage types, and what it says of an imported character."""

from webapp.engine.sheet import Character
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import unopposed
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine
from webapp.web.forms import importing, table
from webapp.web.forms.fields import Choice, Fields, Pick, name_field, options_of
from webapp.web.forms.own_types import TypeForm


class HouseRulesForm(table.HouseRules):
    def settings_fields(self) -> dict[str, Fields]:
        rounding = Pick("With Attributes missing, round damage", [("down", "Down"), ("nearest", "To the nearest")])
        return super().settings_fields() | {Trine.key: {"rounding": rounding}}


class ImportCharacter(importing.ImportCharacter):
    def counts(self, who: Character) -> dict[str, int]:
        trine = who.part(Trine) or Trine()
        return super().counts(who) | {"armor piece": len(trine.armor), "weapon": len(trine.weapons)}


class DamageTypeForm(TypeForm):
    name = "new_damage_type"
    listed_in = "damage_types"
    title = "New damage type"
    rule = "T10"

    def type_fields(self) -> Fields:
        free = unopposed([kind for kind in HouseRules.of(self.settings).damage_types if kind.name != self.scope.item])
        opposites = dict.fromkeys(filter(None, (self.old.get("opposite"), *free)))
        return {
            "name": name_field("Name", most=40),
            "aspect": Pick("It damages", options_of(Aspect), default="body"),
            "short": name_field("Short form for stat blocks", False, 4, "Li"),
            "opposite": Choice("Its opposite", [("", "None"), *options_of(opposites)]),
        }
