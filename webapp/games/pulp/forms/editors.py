"""Building the Stress & Conditions part, and its ways out of trouble."""

from typing import get_args

from wtforms import BooleanField

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.steps import listed, signed
from webapp.games.pulp.rules import growth, sacrifice
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.conditions import KNACKS, Condition, Suffered
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Foe, Pulp, State
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Pick, Stepper, options_of, phrase_field, range_of
from webapp.web.forms.victims import can_be_hit

RANKS = [(rank.value, rank.label) for rank in reversed(Rank)]
FATE_DICE = [("fate", "Four Fate dice"), ("d6-d6", "d6 − d6")]
_STATES = options_of(get_args(State))


def marked_condition(form: ActionForm) -> str:
    """The table's name for the Condition that a form is about."""
    if form.scope.item not in Pulp.of(form.who).conditions:
        raise Overtaken("That Condition is no longer marked.")
    return HouseRules.of(form.settings).condition_names.of(Condition(form.scope.item))


class Abilities(Editor):
    name = "abilities"
    template = "games/pulp/abilities.html"
    part = Pulp
    within = "pulp"
    title = "Abilities and Knacks"
    help = "Courage sets the number of Stress boxes."
    rule = "P1"
    opens_in = "pulp"

    def fields(self) -> Fields:
        names = HouseRules.of(self.settings).condition_names
        pulp = Pulp.of(self.who)
        conditions = [
            (each.value, names.of(each)) for each in Condition if each in (*pulp.ladder, pulp.defeat_condition)
        ]
        rare = {
            "stress": Stepper("Stress", *range_of(Pulp, "stress")),
            "surge": Number("Surge", *range_of(Pulp, "surge"), True),
            "power": Stepper("Power", *range_of(Pulp, "power")),
            "power_max": Stepper("Most Power", *range_of(Pulp, "power_max")),
            "manifestations": Stepper("Manifestations so far", *range_of(Pulp, "manifestations")),
            **(
                {"xp": Stepper("Experience", *range_of(Pulp, "xp")), "state": Choice("State", _STATES)}
                if self.gm
                else {}
            ),
            "defeat_condition": Choice("Condition from this defeat", [("", "None"), *conditions]),
            "narrow_escape": Number("Scene of an untold escape", *range_of(Pulp, "narrow_escape"), True),
            "concession_used": BooleanField("Concession used"),
            "sacrifice_used": BooleanField("Sacrifice used"),
            "manifestation_used": BooleanField("Manifestation used"),
            "may_push_on": BooleanField("May push on"),
            "advanced": BooleanField("Has bought an Advance this chapter"),
        }
        self.rare = tuple(rare)
        knacks = Chips("Knacks: extra Conditions", choices=[(each.value, names.of(each)) for each in KNACKS])
        return {f"abilities.{each}": Choice(each.label, RANKS) for each in Ability} | {"knacks": knacks} | rare


class FoeEditor(Editor):
    name = "foe"
    template = "games/pulp/foe.html"
    part = Pulp
    gm_only = True
    within = "pulp"
    title = "Rank and boxes"
    rule = "P16"
    opens_in = "pulp"

    def fields(self) -> Fields:
        if not Pulp.of(self.who).foe:
            raise Overtaken(f"{self.who.name} has Abilities now, and no rank.")
        return {
            "foe.rank": Choice("Rank", RANKS),
            "foe.stress_boxes": Stepper("Stress boxes", *range_of(Foe, "stress_boxes")),
            "state": Choice("State", _STATES),
        }


class ConditionEditor(Editor):
    name = "condition"
    template = "games/pulp/condition.html"
    part = Pulp
    rule = "P5"

    @property
    def within(self) -> str:
        return f"pulp.conditions.{self.scope.item}"

    @property
    def slot(self) -> str:
        return f"{self.who.id}-condition-{self.scope.item}"

    def fields(self) -> Fields:
        self.title = marked_condition(self)
        impairs = {"impairs": Choice("Impairs", [("", "Nothing yet"), *options_of(Ability)])} if self.gm else {}
        return (
            {"note": phrase_field("Its lasting consequence")}
            | impairs
            | {"session": Number("Suffered in session", *range_of(Suffered, "session"))}
        )


class Concede(ActionForm):
    name = do = "concede"
    part = Pulp
    title = verb = "Concede"
    help = "Do this on your own turn. You leave the scene on your terms, with no Condition and your Stress cleared."
    rule = "P8"

    def fields(self) -> Fields:
        return {"story": phrase_field(f"How {self.who.name} leaves, if you like")}


class Retire(ActionForm):
    name = do = "retire"
    part = Pulp
    title = verb = "Retire"
    help = "A retired hero is out of play for good."
    rule = "P7"

    def fields(self) -> Fields:
        return {"story": phrase_field(f"What becomes of {self.who.name}, if you like")}


class Sacrifice(ActionForm):
    name = do = "sacrifice"
    part = Pulp
    template = "games/pulp/sacrifice.html"
    title = "Sacrifice"
    rule = "P9"
    rare = ("dice", "modifier", "roll")

    def fields(self) -> Fields:
        self.verb = "Make the Sacrifice" if self.gm else "Offer it to the GM"
        courage = sacrifice.before_the_defeat(Pulp.of(self.who)).rank(Ability.COURAGE)
        self.help = (
            f"Give something up, and roll {courage.capitalize()} Courage ({signed(courage.bonus)}). "
            "On 0 or more you stay in. You lose what you gave up either way."
        )
        return {
            "story": phrase_field(f"What {self.who.name} gives up", True),
            "dice": Number("Your dice’s sum", *range_of(sacrifice.Sacrifice, "dice"), True, "−5 to 5"),
            "modifier": Number("Modifier", *range_of(sacrifice.Sacrifice, "modifier"), True),
            "roll": Pick("The dice", FATE_DICE, default="fate"),
        }


class Award(ActionForm):
    name = do = "award"
    gm_only = True
    on_own_sheet = False
    verb = "Award"
    rule = "P10"

    def fields(self) -> Fields:
        self.heroes = [who for who in self.scope.ticked_or_heroes() if can_be_hit(who, Pulp)]
        if not self.heroes:
            raise Refusal("Experience is for characters in play who have Stress & Conditions.", "P10")
        self.title, self.help = "Award experience", f"To {listed(who.name for who in self.heroes)}."
        return {"xp": Stepper("Experience each", *range_of(growth.Award, "xp"), default=1)}

    def action(self) -> Document:
        return {"do": self.do, "who": [who.id for who in self.heroes]} | self.values()
