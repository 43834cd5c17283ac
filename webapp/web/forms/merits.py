"""Building the Merits part, and living with injuries."""

from wtforms import BooleanField

from webapp.rules.merits.harm_types import harm_type_names
from webapp.rules.merits.injuries import cut
from webapp.rules.merits.part import MAX_BOXES, Merit
from webapp.rules.merits.tracks import merits_of
from webapp.rules.settings import Part
from webapp.rules.steps import titled
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import (
    Choice,
    Fields,
    Number,
    Pick,
    Words,
    name_field,
    options_of,
    phrase_field,
    text_field,
)
from webapp.web.forms.poisons import venom_fields

_ANY_POISON = "Leave it empty for an antidote to every poison."


def defence_fields(form: ActionForm) -> Fields:
    types = harm_type_names(form.settings.harm_types)
    return {"resists": Words("Resists", types), "vulnerable": Words("Vulnerable to", types)}


class NewMerit(ActionForm):
    name = "new_merit"
    template = "reshaping"
    part = Part.MERITS
    title = "New merit"
    verb = "Add"
    rule = "M1"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-merits"

    def fields(self) -> Fields:
        kinds = [("merit", "Merit"), ("vial", "Vial of poison"), ("antidote", "Antidote")]
        fields: Fields = {"name": name_field("Name", hint="An ability, gear or a companion")}
        fields |= {"kind": Pick("Kind", kinds, default="merit")}
        kind = self.asked("kind")
        fields["boxes"] = Number("Doses" if kind in ("vial", "antidote") else "Boxes", 1, MAX_BOXES, default=5)
        if kind == "vial":
            return fields | {
                name: field for name, field in venom_fields(self, "poison.").items() if name != "poison.name"
            }
        if kind == "antidote":
            return fields | {"antidote": name_field("The poison that it cures", False, description=_ANY_POISON)}
        self.rare = ("text", "temporary", "resists", "vulnerable")
        return (
            fields
            | {"text": text_field("What it does", 2), "temporary": BooleanField("Temporary")}
            | defence_fields(self)
        )

    def action(self) -> Document:
        merit = self.values()
        if (kind := merit.pop("kind")) == "vial":
            merit |= {"temporary": True, "poison": merit["poison"] | {"name": merit["name"]}}
        elif kind == "antidote":
            merit |= {"temporary": True, "antidote": merit["antidote"] or True}
        return {"do": "add", "who": self.who.id, "to": "merits.tracks", "item": merit}


class MeritEditor(Editor):
    name = template = "merit"
    part = Part.MERITS
    title = "Merit"
    rule = "M2"

    @property
    def merit(self) -> Merit:
        return self.item(merits_of(self.own).tracks)

    @property
    def within(self) -> str:
        return f"merits.tracks.{self.scope.item}"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-merit-{self.merit.id}"

    def stored(self, name: str) -> object:
        value = super().stored(name)
        return None if name == "antidote" and value is True else value

    def fields(self) -> Fields:
        fields = {
            "name": name_field("Name"),
            "boxes": Number("Doses" if self.merit.holds_doses else "Boxes", 1, MAX_BOXES),
        }
        if self.merit.antidote:
            fields["antidote"] = name_field("The poison that it cures", False, description=_ANY_POISON)
        rare = {
            "text": text_field("What it does", 2),
            "marked": Number("Marked", 0, MAX_BOXES),
            "burned": Number("Burned", 0, MAX_BOXES),
            "temporary": BooleanField("Temporary"),
        }
        rare |= defence_fields(self) | (venom_fields(self, "poison.") if self.merit.poison else {})
        self.rare = tuple(rare)
        return fields | rare

    def action(self) -> Document:
        action = super().action()
        if action["set"].get(path := f"{self.within}.antidote") == "":
            action["set"][path] = True
        return action


class MeritsEditor(Editor):
    name = template = "merits"
    part = Part.MERITS
    within = "merits"
    title = "Resistances and the rest"
    rule = "M4"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-merits"

    def fields(self) -> Fields:
        merits = merits_of(self.own)
        lasting = [k.side_effect.name for k in self.settings.harm_types if k.side_effect and k.side_effect.lasting]
        rare = {
            "effects": Words("Side-effects", ["frozen", "brutalized", *lasting]),
            **{f"effect_notes.{e}": phrase_field(f"{titled(e)}: a note") for e in merits.effects if "." not in e},
            "stripped": Words("Stripped resistances", ()),
            "injured_this_session": BooleanField("Has taken an injury this session"),
        }
        if self.gm:
            rare["state"] = Choice("State", options_of(("active", "dead", "unstable", "defeated")))
        self.rare = tuple(rare)
        return defence_fields(self) | rare


def _injury_fields() -> Fields:
    return {"name": name_field("The wound, in a phrase"), "severity": Number("Severity", 1, MAX_BOXES, default=1)}


class NewInjury(ActionForm):
    name = "new_injury"
    part = Part.MERITS
    title = "Write in an injury"
    verb = "Add"
    help = "An injury is usually taken in the Hit form, to spare a merit. This one is written in by hand."
    rule = "M8"

    def fields(self) -> Fields:
        return _injury_fields()

    def action(self) -> Document:
        return {"do": "add", "who": self.own.id, "to": "merits.injuries", "item": self.values()}


class InjuryEditor(Editor):
    name = template = "injury"
    part = Part.MERITS
    title = "Injury"
    rule = "M8"

    @property
    def within(self) -> str:
        return f"merits.injuries.{self.scope.item}"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-injury-{self.item(merits_of(self.own).injuries).id}"

    def fields(self) -> Fields:
        invoked = [("", "No"), ("other", "By another player"), ("own", "By its owner")]
        return _injury_fields() | {"invoked": Choice("Invoked", invoked)}


class NewWord(ActionForm):
    name = "new_word"
    part = Part.MERITS
    title = "Write in a lost word"
    verb = "Add"
    rule = "M9"

    def fields(self) -> Fields:
        return {"word": name_field("The word")}

    def action(self) -> Document:
        return {"do": "add", "who": self.own.id, "to": "merits.lost_words", "item": self["word"].data}


class Success(ActionForm):
    name = "success"
    part = Part.MERITS
    title = "A lost word"
    verb = "Record the success"
    rule = "M9"

    def fields(self) -> Fields:
        self.help = (
            f"{self.own.name} invoked their own injury and succeeded with {cut(self.own)} cut, which earns a word."
        )
        return {"word": name_field("The word")}

    def action(self) -> Document:
        return {"do": "check", "who": self.who.id, "success": True, "word": self["word"].data}
