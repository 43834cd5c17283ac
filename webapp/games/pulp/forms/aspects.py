"""Writing a hero's Aspects."""

from typing import get_args

from wtforms import BooleanField

from webapp.games.pulp.rules.aspects import AspectKind
from webapp.games.pulp.rules.part import Pulp
from webapp.web.forms.adding import Adder
from webapp.web.forms.editor import ItemEditor
from webapp.web.forms.fields import Fields, Pick, options_of, phrase_field


def _fields() -> Fields:
    return {
        "name": phrase_field("The phrase", True, hint="Cannot refuse a wager"),
        "kind": Pick("Kind", options_of(get_args(AspectKind)), default="supporting"),
    }


class NewAspect(Adder):
    name = "new_hero_aspect"
    part = Pulp
    title = "New Aspect"
    rule = "P14"
    opens_in = "new_hero_aspect"
    among = "pulp.aspects"

    def fields(self) -> Fields:
        return _fields()


class AspectEditor(ItemEditor):
    name = "hero_aspect"
    template = "forms/item.html"
    part = Pulp
    title = "Aspect"
    among = "pulp.aspects"
    rule = "P14"

    def fields(self) -> Fields:
        return _fields() | {"used": BooleanField("Spent")}
