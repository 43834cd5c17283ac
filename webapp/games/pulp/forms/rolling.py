"""Rolling an Ability, and the GM's calls for a roll."""

from wtforms import BooleanField

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed, signed, titled
from webapp.engine.values import find
from webapp.games.pulp.forms.editors import FATE_DICE
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.hero import best_first, notable
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.ladder import Terms
from webapp.games.pulp.rules.part import Pulp
from webapp.games.pulp.rules.rolling import CalledAbility, RollAbility, attack_by, why_no_roll
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Choice, Fields, Number, Options, Pick, options_of, range_of
from webapp.web.forms.victims import can_be_hit
from webapp.web.screens.sides import Known, opponents

THE_REST = "the-rest"
"""The item of the tile that stands for every Ability which is simply Poor."""
_POWER = "+power"  # No Aspect's id can be spelt so.


def _ranked(who: Known) -> str:
    pulp = who.part(Pulp)
    return f"{who.name}\n{pulp.foe.rank.label if pulp and pulp.foe else titled(who.faring)}"


class RollForm(ActionForm):
    """Its item is an Ability, `THE_REST`, or the call that it answers. What a call has settled is not asked."""

    name = do = "roll_ability"
    template = "games/pulp/roll.html"
    part = Pulp
    previews = True
    verb = "Roll"
    rule = "P12"
    missing = "Tap the Ability to roll."
    rare = ("opposition", "modifier", "defending", "dangerous", "dice", "roll")

    def fields(self) -> Fields:
        if reason := why_no_roll(self.who):
            raise Refusal(reason, "P12")
        item = self.scope.item
        self.called = CalledAbility()
        if item and item not in (*Ability, THE_REST):
            self.called = self.item(each for each in self.who.waiting if isinstance(each, CalledAbility))
        self.ability = Ability(item) if item in tuple(Ability) else self.called.ability
        self.title = f"Roll {self.ability.label}" if self.ability else "Roll"
        self.targets = {who.id: who for who in opponents(self.view, self.who) if can_be_hit(who, Pulp)}
        asked = self._abilities() | self._opponents() | self._help()
        asked |= {
            "dice": Number("Your dice’s sum", *range_of(RollAbility, "dice"), True, "−5 to 5"),
            "modifier": Number("Modifier", *range_of(RollAbility, "modifier"), True),
            "opposition": Choice(
                "Opposition", [("", "The foe's, or Fair"), *((rank.value, rank.label) for rank in Rank)]
            ),
            "defending": BooleanField("Only defending, so a success harms nobody"),
            "dangerous": BooleanField("Dangerous, so a defeat costs Stress"),
            "roll": Pick("The dice", FATE_DICE, default="fate"),
        }
        return {name: field for name, field in asked.items() if getattr(self.called, name, None) is None}

    def _abilities(self) -> Fields:
        if self.ability:
            return {}
        pulp, is_rest = Pulp.of(self.who), self.scope.item == THE_REST
        offered = [each for each in best_first(pulp) if not (is_rest and each in notable(pulp))]
        chips = [(each.value, f"{each.label}\n{signed(pulp.rank(each).bonus)}") for each in offered]
        return {"ability": Pick("With", chips, default=None if is_rest else offered[0].value)}

    def _opponents(self) -> Fields:
        if not (self.targets or self.asked("against")) or self.called.defending:
            return {}
        chips = [("", "Nobody"), *((id, _ranked(who)) for id, who in self.targets.items())]
        return {"against": Pick("Against", chips, default=self.scope.target * (self.scope.target in self.targets))}

    def _help(self) -> Fields:
        pulp, bonus = Pulp.of(self.who), HouseRules.of(self.settings).aspect_bonus
        chips: Options = [
            *((each.id, each.name) for each in pulp.unused_aspects if not self.called.aspect),
            *([(_POWER, "Power: Legendary")] if pulp.power and self.called.power is None else []),
        ]
        label = f"Spend an Aspect for {signed(bonus)}, or Power" if pulp.unused_aspects else "Spend"
        return {"spend": Pick(label, [("", "Nothing"), *chips], default="")} if chips or self.asked("spend") else {}

    @property
    def ready(self) -> bool:
        return bool(self.ability or self["ability"].data)

    @property
    def terms(self) -> Terms | None:
        """None if Power buys it."""
        return self.result.offers.get(self.who.id) if self.result else None

    def action(self) -> Document:
        if not self.ready:
            raise Refusal(self.missing)
        given = {name: value for name, value in self.values().items() if value not in (None, "")}
        if spent := given.pop("spend", None):
            given |= {"power": True} if spent == _POWER else {"aspect": spent}
        return {"do": self.do, "who": self.who.id, "ability": self.ability, "waiting": self.called.id or None} | given


class CallForm(ActionForm):
    name = "call_ability"
    do = "call"
    gm_only = True
    on_own_sheet = False
    title = "Call for a roll"
    verb = "Call for it"
    rule = "G11"

    def fields(self) -> Fields:
        self.heroes = list(filter(_can_roll, self.scope.ticked_or_heroes()))
        if not self.heroes:
            raise Refusal("Only a hero who is in the scene, and has Abilities, can be called on to roll.", "P12")
        self.help = f"From {listed(who.name for who in self.heroes)}."
        return {
            "ability": Pick("Ability", [("", "Their choice"), *options_of(Ability)], default=""),
            "opposition": Pick("Opposition", options_of(tuple(Rank)[1:]), default=Rank.FAIR.value),
            "dangerous": BooleanField("Dangerous, so a defeat costs Stress"),
        }

    def action(self) -> Document:
        roll = {"do": RollAbility.do} | self.values() | {"ability": self["ability"].data or None}
        return {"do": self.do, "who": [who.id for who in self.heroes], "roll": roll}


def _can_roll(who: Known) -> bool:
    return isinstance(who, Character) and can_be_hit(who, Pulp) and not why_no_roll(who)


class FoeAttack(ActionForm):
    """It has no fields: a tap on a hero sends the call, and the form itself sends it to them all."""

    name = "foe_attack"
    template = "games/pulp/foe_attack.html"
    part = Pulp
    gm_only = True
    verb = "Attack them all"
    rule = "P16"

    def fields(self) -> Fields:
        self.title = f"{self.who.name} attacks"
        heroes = [who for who in self.view.table.on_stage if who.is_pc and _can_roll(who)]
        self.heroes = [aimed] if (aimed := find(heroes, self.scope.target)) else heroes
        return {}

    def action(self) -> Document:
        return {"do": "call", "who": [who.id for who in self.heroes], "roll": attack_by(self.who)}
