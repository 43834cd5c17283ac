"""Telling how a hero got away, and what a Condition leaves them with."""

from webapp.games.pulp.forms.editors import marked_condition
from webapp.games.pulp.rules.part import Pulp
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields, phrase_field

_READY_TO_TYPE = {"data-first": True}


class GetAway(ActionForm):
    name = do = "get_away"
    part = Pulp
    title = "A narrow escape"
    verb = "Tell it"
    help = "Everyone who sees this sheet can read it in the log."
    rule = "P3"

    def fields(self) -> Fields:
        hint = "caught a gargoyle on the way down"
        return {"story": phrase_field(f"How {self.who.name} got away", True, hint=hint, render_kw=_READY_TO_TYPE)}


class Consequence(ActionForm):
    name = do = "consequence"
    part = Pulp
    gm_only = True
    verb = "Tell it"
    help = "Everyone who sees this sheet can read it. It goes in the log, and is the story of the scar."
    rule = "P5"

    def fields(self) -> Fields:
        self.title = f"{self.who.name} is {marked_condition(self)}"
        hint = "a limp that the cold makes worse"
        return {"note": phrase_field("Its lasting consequence", True, hint=hint, render_kw=_READY_TO_TYPE)}

    def action(self) -> Document:
        return super().action() | {"condition": self.scope.item}
