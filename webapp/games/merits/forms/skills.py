"""Building skills and attributes."""

from webapp.engine.steps import titled
from webapp.games.merits.rules.part import MAX_OWED, Merits
from webapp.games.merits.rules.skills import MAX_ATTRIBUTE, MAX_SKILL, Reaction
from webapp.web.forms.adding import Adder
from webapp.web.forms.editor import Editor, ItemEditor
from webapp.web.forms.fields import Choice, Fields, Stepper, name_field, options_of


def _skill_fields() -> Fields:
    return {
        "name": name_field("Name", hint="Brawl"),
        "level": Stepper("Level", 0, MAX_SKILL, default=1),
        "attribute": Choice("A miss marks Miss-Fortune under", [("", "The first with room"), *options_of(Reaction)]),
    }


def attribute_fields(within: str = "") -> Fields:
    return {f"{within}attributes.{each}": Stepper(titled(each), 0, MAX_ATTRIBUTE, default=0) for each in Reaction}


class NewSkill(Adder):
    name = "new_skill"
    part = Merits
    title = "New skill"
    rule = "M13"
    opens_in = "skills"
    among = "merits.skills"

    def fields(self) -> Fields:
        return _skill_fields()


class SkillEditor(ItemEditor):
    name = "skill"
    template = "forms/item.html"
    part = Merits
    title = "Skill"
    rule = "M13"
    among = "merits.skills"

    def fields(self) -> Fields:
        return _skill_fields()


class ReactionsEditor(Editor):
    name = "reactions"
    part = Merits
    within = "merits"
    title = "What they react with"
    rule = "M13"
    rare = ("words_owed",)
    opens_in = "skills"

    def fields(self) -> Fields:
        return attribute_fields() | {"words_owed": Stepper("Lost words owed", 0, MAX_OWED)}
