"""G9: attacking with a weapon, in one tap on whom or with what."""

from webapp.engine.attacks import takes_hits_at_once
from webapp.games.trine.rules.part import Trine
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields
from webapp.web.forms.victims import can_be_hit
from webapp.web.screens.sides import Known, opponents


class Attack(ActionForm):
    """It has only buttons: the targets for the weapon in its scope, or else the weapons for its target."""

    name = "strike"
    template = "games/trine/attack.html"
    part = Trine

    def fields(self) -> Fields:
        self.weapons = [each for each in Trine.of(self.who).weapons if each.amounts]
        self.target = self.view.known(self.scope.target) if self.scope.target else None
        self.weapon = None if self.target else self.item(self.weapons)
        self.title = f"Attack {self.target.name}" if self.target else f"{self.who.name} attacks"
        return {}

    @property
    def targets(self) -> list[Known]:
        return [who for who in opponents(self.view, self.who) if can_be_hit(who, Trine)]

    def blow(self, victim: Known) -> Document:
        """A player's hit lands at once by the rules, and the GM's has to ask for that."""
        auto = self.gm and takes_hits_at_once(self.view.table.character(victim.id), self.settings)
        return {"who": victim.id, "attacker": self.who.id, "auto": auto}
