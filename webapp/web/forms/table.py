"""House rules, the clock, notes and dice."""

from wtforms import BooleanField

from webapp.engine.dice import Roll
from webapp.engine.refusal import Refusal
from webapp.engine.steps import titled
from webapp.engine.table import Clock
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Fields, Number, name_field, range_of
from webapp.web.forms.story import notes_fields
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


class TitlesEditor(Editor):
    name = "titles"
    within = "clock.titles"
    gm_only = True
    on_own_sheet = False
    title = "Titles"
    help = "Everyone sees them, and they head the log and the recap."

    def fields(self) -> Fields:
        clock = self.view.table.clock
        units = ("scene", "session", "chapter")
        return {unit: name_field(f"{titled(unit)} {getattr(clock, unit)}", required=False) for unit in units}


class TableNotes(Editor):
    name = "table_notes"
    gm_only = True
    on_own_sheet = False
    title = "The table’s notes"
    help = "Players read the first on their Party screen."

    def fields(self) -> Fields:
        return notes_fields(self.gm, rows=6)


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
        return {"do": "roll", "dice": "pool", "secret": bool(self.asked("secret"))} | self.values()
