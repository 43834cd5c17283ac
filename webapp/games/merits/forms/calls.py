"""The GM calls for a check, or has a foe attack."""

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.engine.values import find
from webapp.games.merits.forms.toggles import position_field, trouble_field
from webapp.games.merits.rules.checks import RollCheck
from webapp.games.merits.rules.making import call_for
from webapp.games.merits.rules.part import Merit, Merits
from webapp.games.merits.rules.skills import Reaction
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Chips, Fields, Pick, Stepper, range_of


def _able_to_roll(form: ActionForm) -> list[Character]:
    return [who for who in form.scope.sheets() if who.part(Merits) and who.can_act]


class CallForm(ActionForm):
    name = "call_check"
    template = "games/merits/call.html"
    gm_only = True
    on_own_sheet = False
    title = "Call for a check"
    verb = "Call for it"
    rule = "G11"
    rare = ("bonus", "cut")

    def fields(self) -> Fields:
        able = [who for who in _able_to_roll(self) if who.is_pc or who.id in self.scope.ids]
        usual = [who.id for who in able if who.id in self.scope.ids or not self.scope.ids]
        ids = self.sent.getlist("who") if self.sent else usual
        sheets = [Merits.of(who) for who in able if who.id in ids]
        shared = [each.name for one in sheets[:1] for each in one.skills if all(m.skill(each.name) for m in sheets)]
        bases = [(f"attribute.{each}", titled(each)) for each in Reaction] + [(f"skill.{n}", n) for n in shared]
        return {
            "who": Chips("Who rolls", [(who.id, who.name) for who in able], default=usual),
            "basis": Pick("With", [("any.", "Their choice"), *dict.fromkeys(bases)], default="any."),
            "position": position_field(self),
            "trouble": trouble_field(self),
            "bonus": Stepper("Dice to add or take", *range_of(RollCheck, "bonus"), True, default=0),
            "cut": Stepper("Cut", *range_of(RollCheck, "cut"), True, default=0),
        }

    def action(self) -> Document:
        roll = {name: value for name, value in self.values().items() if value}
        who, (kind, _, named) = roll.pop("who", []), roll.pop("basis", "").partition(".")
        return {"do": "call", "who": who, "roll": {"do": RollCheck.do} | roll | ({kind: named} if named else {})}


class FoeAttack(ActionForm):
    """A tap on a hero attacks them. Its own button attacks them all, with the first of its weapons."""

    name = "merit_attack"
    template = "games/merits/foe_attack.html"
    part = Merits
    gm_only = True
    verb = "Attack them all"
    rule = "G11"

    def fields(self) -> Fields:
        merits = Merits.of(self.who)
        self.weapons = [each for each in merits.weapons if self.scope.item in ("", each.id)]
        heroes = [who for who in _able_to_roll(self) if who.is_pc and who.id != self.who.id]
        self.heroes = [aimed] if (aimed := find(heroes, self.scope.target)) else heroes
        if not self.weapons:
            raise Refusal(f"{self.who.name} has no usable merit with that attack.", "G9")
        self.title = f"{self.who.name} attacks"
        return {}

    def call(self, weapon: Merit) -> Document:
        return call_for(self.who, weapon)

    def action(self) -> Document:
        return {"do": "call", "who": [who.id for who in self.heroes], "roll": self.call(self.weapons[0])}
