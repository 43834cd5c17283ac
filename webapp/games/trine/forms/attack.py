"""G9: attacking with a weapon, in one tap on whom or with what."""

from webapp.games.trine.rules.part import Trine
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields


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
