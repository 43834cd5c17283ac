"""The guided steps of a new hero's Abilities and Aspects."""

from typing import Any

from webapp.engine.steps import counted
from webapp.games.pulp.rules.abilities import STARTING_RANKS, Ability, Rank
from webapp.games.pulp.rules.aspects import USUAL_KINDS
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Pulp
from webapp.web.forms.building import BuildStep, Total
from webapp.web.forms.fields import Fields, Pick, options_of, phrase_field


class Abilities(BuildStep[Pulp]):
    title = "Abilities"
    part = Pulp
    help = "Raise what you are known for. Try one Superb, one Great, two Good and two Fair."
    template = "games/pulp/build.html"

    def fields(self) -> Fields:
        ranks = options_of(STARTING_RANKS)
        return {f"pulp.abilities.{each}": Pick(each.label, ranks, default=str(Rank.POOR)) for each in Ability}

    def total(self, part: Pulp) -> Total:
        raised = part.ranks_above_poor
        boxes = counted(part.stress_boxes(HouseRules.of(self.form.settings)), "Stress box")
        return Total(raised, f"{'rank' if raised == 1 else 'ranks'} above Poor", f"Your Courage gives {boxes}")


_ASKED = (
    ("Archetype: what you are", "Reckless aeronaut"),
    ("Mystery: what nobody can explain", "Something came back with me"),
    ("Flaw: what gets you into trouble", "Cannot refuse a wager"),
    ("A supporting Aspect", "No sky too high"),
    ("Another supporting Aspect", "A friend in every port"),
)


class Aspects(BuildStep[Pulp]):
    title = "Aspects"
    part = Pulp
    help = "Each is a phrase about you, which you can spend to help a roll. Any of them can wait until later."

    def fields(self) -> Fields:
        return {f"hero_aspect_{n}": phrase_field(label, hint=hint) for n, (label, hint) in enumerate(_ASKED)}

    def values(self) -> dict[str, Any]:
        written = zip(self, USUAL_KINDS, strict=True)
        return {"pulp.aspects": [{"name": field.data, "kind": kind} for field, kind in written if field.data]}
