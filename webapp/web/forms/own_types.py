"""The GM's own damage types and harm types."""

from typing import Any, ClassVar

from wtforms import BooleanField

from webapp.engine.refusal import Overtaken
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import unopposed
from webapp.play.paths import Missing, value_at
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Choice, Fields, Pick, name_field, options_of, phrase_field


class TypeForm(ActionForm):
    """Adds a type, or changes the one that `item` names."""

    gm_only: ClassVar[bool] = True
    on_own_sheet: ClassVar[bool] = False
    follows_store: ClassVar[bool] = True
    listed_in: ClassVar[str]
    verb = "Add"

    def type_fields(self) -> Fields:
        raise NotImplementedError

    def fields(self) -> Fields:
        self.old: Document = {}
        if name := self.scope.item:
            try:
                self.old = value_at(document(self.settings), [self.listed_in, name])
            except Missing:
                raise Overtaken("That type is no longer at the table.") from None
            self.title, self.verb, self.help = f"Change “{name}”", "Save", ""
        return self.type_fields()

    def stored(self, name: str) -> Any:
        try:
            return value_at(self.old, name.split("."))
        except Missing:
            return self[name].default

    def action(self) -> Document:
        if self.old:
            return {"do": "edit", "set": {f"settings.{self.listed_in}.{self.scope.item}": self.values()}}
        return {"do": "add", "to": f"settings.{self.listed_in}", "item": self.values()}


class DamageTypeForm(TypeForm):
    name = "new_damage_type"
    listed_in = "damage_types"
    title = "New damage type"
    rule = "T10"

    def type_fields(self) -> Fields:
        free = unopposed([kind for kind in self.settings.damage_types if kind.name != self.scope.item])
        opposites = dict.fromkeys(filter(None, (self.old.get("opposite"), *free)))
        return {
            "name": name_field("Name", most=40),
            "aspect": Pick("It damages", options_of(Aspect), default="body"),
            "short": name_field("Short form for stat blocks", False, 4, "Li"),
            "opposite": Choice("Its opposite", [("", "None"), *options_of(opposites)]),
        }


class HarmTypeForm(TypeForm):
    name = "new_harm_type"
    listed_in = "harm_types"
    title = "New harm type or side-effect"
    help = "Name a new type, or one of the game's that has no side-effect yet."
    rule = "M6"

    def type_fields(self) -> Fields:
        return {
            "name": name_field("Harm type"),
            "side_effect.name": name_field("Its side-effect on a 6, if any", False, hint="deafened"),
            "side_effect.text": phrase_field("What that does"),
            "side_effect.lasting": BooleanField("It lasts until shaken off or the scene ends"),
        }

    def values(self) -> Document:
        kind = super().values()
        return kind if any(kind["side_effect"].values()) else kind | {"side_effect": None}
