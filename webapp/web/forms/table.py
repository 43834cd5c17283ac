"""House rules, the clock and dice."""

from wtforms import BooleanField

from webapp.engine.dice import Roll
from webapp.engine.refusal import Refusal
from webapp.engine.steps import titled
from webapp.engine.table import Clock
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Fields, Number, name_field, range_of
from webapp.web.screens.games import dice_at


class HouseRules(Editor):
    name = "house_rules"
    template = "forms/house_rules.html"
    gm_only = True
    on_own_sheet = False
    slot = "house-rules"
    title = "House rules"

    def settings_fields(self) -> dict[str, Fields]:
        """Each game's, under its key."""
        return {}

    def fields(self) -> Fields:
        played = self.view.table.parts_in_play
        by_game = {key: fields for key, fields in self.settings_fields().items() if key in played}
        self.groups = {key: [f"settings.{name}" for name in fields] for key, fields in by_game.items()}
        own = {f"settings.{name}": field for fields in by_game.values() for name, field in fields.items()}
        at_once = BooleanField("Foes take the players' hits at once", description="Otherwise each waits for you.")
        return {"name": name_field("The table's name"), "settings.foes_take_hits": at_once} | own


class ClockEditor(Editor):
    name = within = "clock"
    gm_only = True
    on_own_sheet = False
    title = "Set the clock by hand"
    help = "This changes only the numbers. Nothing clears or heals."

    def fields(self) -> Fields:
        return {name: Number(titled(name), *range_of(Clock, name)) for name in ("chapter", "session", "scene")}


class Dice(ActionForm):
    name = "dice"
    template = "forms/dice.html"
    on_own_sheet = False
    title = "Roll dice into the log"
    verb = "Roll the pool"

    def fields(self) -> Fields:
        self.kinds = dice_at(self.view.table)
        if not self.kinds:
            raise Refusal("This table's game is played without dice.")
        return {"count": Number("A bigger pool", *range_of(Roll, "count"), default=7)} if "pool" in self.kinds else {}

    def action(self) -> Document:
        return {"do": "roll", "dice": "pool"} | self.values()
