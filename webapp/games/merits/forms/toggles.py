"""The fields that the forms of a check share."""

import re
from typing import Any

from wtforms import HiddenField

from webapp.engine.refusal import Refusal
from webapp.engine.steps import counted, titled
from webapp.games.merits.rules.harm_types import Level, harm_type_names
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.pool import SIDES
from webapp.store.coercion import quoted
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Chips, Options, TypedText, options_of


class Toggle(HiddenField):
    """At most one of a row of buttons. A second tap lets it go, and so does its being no longer on offer."""

    def __init__(self, label: str, choices: Options, **kwargs: Any) -> None:
        super().__init__(label, filters=[lambda value: value if value in dict(choices) else None], **kwargs)
        self.choices = choices


class Faces(TypedText):
    """Dice as `6 4 1`, `6, 4, 1` or `641`."""

    def read(self, text: str) -> list[int] | None:
        faces = re.sub(r"[\s,.;]", "", text)
        if wrong := re.search(f"[^1-{SIDES}]", faces):
            raise Refusal(f"A die shows 1 to {SIDES}, so {quoted(wrong[0])} cannot be one")
        return list(map(int, faces)) or None

    def written(self) -> str:
        return " ".join(map(str, self.data or ()))


def level_options(form: ActionForm) -> Options:
    boxes = HouseRules.of(form.settings).harm_boxes
    return [(each, f"{titled(each)}\n{counted(boxes.of(each), 'box')}") for each in Level]


def type_options(form: ActionForm, *others: str) -> Options:
    return options_of(dict.fromkeys((*harm_type_names(HouseRules.of(form.settings).harm_types), *others)))


def position_field(form: ActionForm) -> Toggle:
    return Toggle("Harm risked on a glance or a miss", level_options(form))


def trouble_field(form: ActionForm) -> Chips:
    return Chips("Of what kind", type_options(form))
