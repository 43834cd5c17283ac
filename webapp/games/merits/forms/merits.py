"""Building the Merits part."""

from typing import get_args

from wtforms import BooleanField, Field

from webapp.engine.steps import titled
from webapp.engine.values import MAX_TEXT
from webapp.games.merits.forms.poisons import poison_fields
from webapp.games.merits.forms.toggles import type_options
from webapp.games.merits.rules.harm_types import Level, harm_type_names
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.making import check_poison, cure_for, kind_of, of_kind
from webapp.games.merits.rules.part import MAX_BOXES, Merit, Merits, State
from webapp.games.merits.rules.side_effects import lasting_effects
from webapp.store.documents import Document
from webapp.web.forms.adding import Adder
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor, ItemEditor
from webapp.web.forms.fields import Chips, Choice, Fields, Pick, Stepper, Words, name_field, options_of, text_field

_KINDS = [("merit", "Merit"), ("vial", "Vial of poison"), ("antidote", "Antidote")]
_ANY_POISON = "Leave it empty for an antidote to every poison."


def defence_fields(form: ActionForm) -> Fields:
    types = harm_type_names(HouseRules.of(form.settings).harm_types)
    return {"resists": Words("Resists", types), "vulnerable": Words("Vulnerable to", types)}


def _attack_fields(form: ActionForm, attacks: bool, *types: str) -> Fields:
    fields: Fields = {"attack.level": Choice("Attack", [("", "It does not attack"), *options_of(Level)])}
    skills = [(each.id, each.name) for each in Merits.of(form.who).skills]
    if attacks:
        fields["attack.types"] = Chips("Of what kind", type_options(form, *types))
    if attacks and skills and form.who.is_pc:
        fields["skill"] = Choice("Usually rolled with", [("", "The best skill"), *skills])
    return fields


class NewMerit(Adder):
    name = "new_merit"
    template = "forms/reshaping.html"
    part = Merits
    title = "New merit"
    rule = "M1"
    opens_in = "merits"
    among = "merits.tracks"

    def fields(self) -> Fields:
        fields: Fields = {"name": name_field("Name", hint="An ability, gear or a companion")}
        kind = self.asked("kind")
        fields["boxes"] = Stepper(
            "Doses" if kind in ("vial", "antidote") else "Boxes", 1, MAX_BOXES, default=Merit.boxes
        )
        fields["kind"] = Pick("Kind", _KINDS, default="merit")
        if kind == "vial":
            return fields | {
                name: field for name, field in poison_fields(self, "poison.").items() if name != "poison.name"
            }
        if kind == "antidote":
            return fields | {"antidote": name_field("The poison that it cures", False, description=_ANY_POISON)}
        self.rare = ("text", "temporary", "resists", "vulnerable")
        return (
            fields
            | _attack_fields(self, bool(self.asked("attack.level")))
            | {"text": text_field("What it does", 2), "temporary": BooleanField("Temporary")}
            | defence_fields(self)
        )

    def new_item(self) -> Document:
        merit = self.values()
        if not merit.get("attack", {}).get("level"):
            merit["attack"] = None
        if (kind := merit.pop("kind")) == "vial":
            check_poison(merit["poison"])
        return merit | of_kind(kind, merit["name"], merit.get("poison"), merit.get("antidote", ""))


class MeritEditor(ItemEditor):
    name = "merit"
    template = "games/merits/merit.html"
    part = Merits
    title = "Merit"
    rule = "M2"
    among = "merits.tracks"

    def stored(self, name: str) -> object:
        if name == "kind":
            return kind_of(self.subject)
        if name == "skill":
            skill = Merits.of(self.who).skill(self.subject.skill)
            return skill and skill.id
        if name == "attack.level" and not self.subject.attack:
            return None
        value = super().stored(name)
        return None if name == "antidote" and value is True else value

    def fields(self) -> Fields:
        fields = {
            "name": name_field("Name"),
            "boxes": Stepper("Doses" if self.subject.holds_doses else "Boxes", 1, MAX_BOXES),
        }
        if self.subject.antidote:
            fields["antidote"] = name_field("The poison that it cures", False, description=_ANY_POISON)
        if not self.subject.holds_doses:
            attack = self.subject.attack
            fields |= _attack_fields(self, bool(attack), *(attack.types if attack else ()))
        rare = {
            "text": text_field("What it does", 2),
            "marked": Stepper("Marked", 0, MAX_BOXES),
            "burned": Stepper("Burned", 0, MAX_BOXES),
            "temporary": BooleanField("Temporary"),
            "kind": Choice("Kind", _KINDS),
        }
        rare |= defence_fields(self) | (poison_fields(self, "poison.") if self.subject.poison else {})
        self.rare = tuple(rare)
        return fields | rare

    def to_store(self, field: Field) -> Document:
        if field.name == "kind":
            kind = of_kind(field.data, self.subject.name)
            return {self.path(name): value for name, value in kind.items()}
        if field.name == "attack.level" and not (field.data and self.subject.attack):
            return {self.path("attack"): field.data and {"level": field.data}}
        if field.name == "antidote":
            return {self.path("antidote"): cure_for(field.data)}
        return super().to_store(field)


class MeritsEditor(Editor):
    name = "merits"
    template = "games/merits/merits.html"
    part = Merits
    within = "merits"
    title = "Resistances and injuries"
    rule = "M4"
    opens_in = "merits"

    def fields(self) -> Fields:
        merits = Merits.of(self.who)
        rare = {
            "effects": Words("Side-effects", lasting_effects(HouseRules.of(self.settings))),
            **{f"effect_notes.{e}": name_field(f"{titled(e)}: a note", False, MAX_TEXT) for e in merits.effects},
            "stripped": Words("Stripped resistances", ()),
            "injured_this_session": BooleanField("Has taken an injury this session"),
        }
        if self.gm:
            rare["state"] = Choice("State", options_of(get_args(State)))
        self.rare = tuple(rare)
        return defence_fields(self) | rare

    def to_store(self, field: Field) -> Document:
        effect, notes = field.name.removeprefix("effect_notes."), Merits.of(self.who).effect_notes
        if effect != field.name and "." in effect and effect not in notes:  # No path leads to a new key with a dot.
            return {self.path("effect_notes"): notes | {effect: field.data}}
        return super().to_store(field)
