from pathlib import Path

from tests.games.lantern.rules import OIL, Gust, HouseRules, Lantern, Shuttering, WaitingGust, land
from webapp.engine.game import Game
from webapp.printing.paper import Paper, boxes
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Number, phrase_field
from webapp.web.forms.victims import HitForm
from webapp.web.screens.games import Screens

FOLDER = Path(__file__).parent


class GustForm(HitForm):
    name = do = "gust"
    part = Lantern

    def fields(self):
        return {"strength": Number("Strength of the gust", 1, OIL, default=1)}


class LampEditor(Editor):
    name = within = "lantern"
    template = "forms/part_editor.html"
    part = Lantern
    title = "Lamp"

    def fields(self):
        return {"burnt": Number("Oil burnt", 0, OIL), "wish": phrase_field("Wish")}


def on_paper(who, table):
    return {"oil": boxes(who.lantern.burnt, OIL), "left": OIL - who.lantern.burnt}


GAME = Game(
    title="Lantern",
    folder=FOLDER,
    part=Lantern,
    extends=(HouseRules, Shuttering),
    moves=(Gust,),
    waiting={WaitingGust: land},
    adapters=(Screens(hit=GustForm, forms=(LampEditor,)), Paper(template=FOLDER / "print.typ", data=on_paper)),
)
