"""Starting the turns, and tags."""

from webapp.engine.refusal import Refusal
from webapp.engine.tags import Tag
from webapp.engine.values import match_key
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm, names_or_count
from webapp.web.forms.fields import Fields, Pick, name_field

MOST_OFFERED = 8
MOST_WORN = 40
COMMON_TAGS = tuple(Tag(name=name, until="scene") for name in ("Prone", "Hiding", "Grappled", "Stunned"))
_UNTIL = [("scene", "This scene"), ("session", "This session"), ("lasting", "Until taken off")]


class FirstTurn(ActionForm):
    """It has only buttons."""

    name = "first_turn"
    template = "forms/first_turn.html"
    gm_only = True
    on_own_sheet = False
    title = "Who goes first?"
    help = "After that, whoever is up names who goes next."

    def action(self) -> Document:
        raise Refusal("Tap whoever goes first.")


class Tags(ActionForm):
    """For those ticked, or else for the heroes."""

    name = "tags"
    template = "forms/tags.html"
    on_own_sheet = False
    verb = "Add"
    rule = "R6"

    def fields(self) -> Fields:
        everyone = self.scope.ticked_or_heroes()
        if not everyone:
            raise Refusal("Tick the characters to tag first.")
        self.ids = [who.id for who in everyone]
        self.view.require_own(self.ids)
        self.title = f"Tags for {names_or_count(everyone)}"
        worn: dict[str, tuple[Tag, list[str]]] = {}
        for who in everyone:
            for tag in who.tags:
                worn.setdefault(match_key(tag.name), (tag, []))[1].append(who.id)
        self.worn = list(worn.values())[:MOST_WORN]
        on_all = {key for key, (_, ids) in worn.items() if len(ids) >= len(everyone)}
        offered: dict[str, Tag] = {}
        for tag in (*(tag for who in self.view.everyone for tag in who.tags), *COMMON_TAGS):
            offered.setdefault(match_key(tag.name), tag)
        self.offered = [tag for key, tag in offered.items() if key not in on_all][:MOST_OFFERED]
        return {"name": name_field("Another tag"), "until": Pick("It lasts", _UNTIL, default="scene")}

    def action(self) -> Document:
        until = None if self["until"].data == "lasting" else self["until"].data
        return {"do": "tag", "who": self.ids, "name": self["name"].data, "until": until}
