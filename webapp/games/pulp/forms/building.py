"""The guided step of a new hero's Abilities."""

from webapp.engine.steps import counted
from webapp.games.pulp.rules.abilities import STARTING_RANKS, Ability, Rank
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.part import Pulp
from webapp.web.forms.building import BuildStep, Total
from webapp.web.forms.fields import Choice, Fields


class Abilities(BuildStep[Pulp]):
    title = "Abilities"
    part = Pulp
    help = "Raise what you are known for. A ready-made hero has one Superb, one Great, two Good and two Fair."
    template = "games/pulp/build.html"

    def fields(self) -> Fields:
        ranks = [(str(rank), rank.label) for rank in STARTING_RANKS]
        return {f"pulp.abilities.{each}": Choice(each.label, ranks, default=str(Rank.POOR)) for each in Ability}

    def total(self, part: Pulp) -> Total:
        raised = part.ranks_above_poor
        boxes = counted(part.stress_boxes(HouseRules.of(self.form.settings)), "Stress box")
        return Total(raised, f"{'rank' if raised == 1 else 'ranks'} above Poor", f"Your Courage gives {boxes}")
