"""Scene aspects."""

from webapp.games.merits.forms.merits import defence_fields
from webapp.games.merits.rules.aspects import Scene
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Fields, name_field


def _aspect_fields(form: ActionForm) -> Fields:
    everyone = [(who.id, who.name) for who in form.scope.sheets(*form.view.table.named)]
    on = Chips("Who it is on", choices=everyone, default=list(form.scope.ids))
    form.rare = ("resists", "vulnerable")
    return {"name": name_field("A fact of the scene", hint="Deep water"), "on": on} | defence_fields(form)


class NewAspect(ActionForm):
    name = "new_aspect"
    gm_only = True
    on_own_sheet = False
    title = "New scene aspect"
    verb = "Add"
    rule = "M7"

    def fields(self) -> Fields:
        return _aspect_fields(self)

    def action(self) -> Document:
        return {"do": "aspect"} | self.values()


class AspectEditor(Editor):
    name = "aspect"
    template = "games/merits/aspect.html"
    gm_only = True
    on_own_sheet = False
    title = "Scene aspect"
    rule = "M7"

    @property
    def within(self) -> str:
        return f"aspects.{self.item(Scene.of(self.view.table).aspects).id}"

    def fields(self) -> Fields:
        return _aspect_fields(self)
