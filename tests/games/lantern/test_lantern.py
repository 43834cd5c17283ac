"""A fourth game, which lies wholly in this folder, plays beside the three."""

from dataclasses import replace

import pytest

from tests.games.lantern.game import GAME
from tests.games.lantern.rules import Lantern
from tests.printing.reading import Pdf
from tests.tables import ApiSeat, example
from tests.web.visitor import Visitor, button, parsed, words
from webapp import create_app
from webapp.engine.fields import OnSheet
from webapp.engine.values import record
from webapp.games import GAMES


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(tmp_path_factory.mktemp("lantern"), games=(*GAMES, GAME))


@pytest.fixture
def gm(app):
    table = example()
    table["characters"][0]["lantern"] = {"burnt": 1, "wish": "To see the sea", "curse": "Moths follow"}
    table["characters"] += [{"id": "wisp", "name": "Wisp", "kind": "npc", "lantern": {"wish": "To drown them"}}]
    return ApiSeat.at_new_table(app.test_client(), table)


def flame(reply):
    return words(parsed(reply).css_first(".flame"))


def test_it_is_built_hit_answered_and_undone_on_the_screens(app, gm):
    ann, ben = Visitor(app, gm.seat("Ann", "ada")), Visitor(app, gm.seat("Ben", "bram"))
    assert flame(ben.press(button(ben.load(ben.address), "Add Lantern"))) == "0 burnt."
    assert ben.form("lantern", "bram").submit({"burnt": "2"}).closed
    gm.do("edit", set={"settings.wind": 1})
    assert ann.form("hit", "bram", part="lantern").preview({"strength": "2"}).submit().closed
    answered = ben.press(button(ben.load(ben.address), "Take it"))
    assert flame(answered) == "5 burnt."
    assert flame(ben.press(button(answered, "Undo mine"))) == "2 burnt."
    gm.do("answer", who="bram", waiting=gm.sheet("bram")["waiting"][0]["id"], shutter=True)
    assert gm.sheet("bram")["lantern"] == {"burnt": 2, "shuttered": True, "wish": "", "curse": ""}


def test_it_is_on_the_dashboard_in_the_styles_and_on_the_rules_screen(app, gm):
    screen = Visitor(app, gm)
    dashboard = parsed(screen.load(screen.base))
    assert words(dashboard.css_first("#card-ada .flame")) == "1 burnt"
    assert ".flame" in screen.get(dashboard.css_first("link[rel=stylesheet]").attributes["href"]).text
    assert "Burning oil" in words(parsed(screen.get(f"{screen.base}/rules?of=lantern")).css_first("#L1"))


def test_each_field_and_step_reaches_only_its_audience(app, gm):
    ann, ben = gm.seat("Ann", "ada"), gm.seat("Ben", "bram")
    told = str(ann.do("gust", who=["ada"], strength=1))
    gm.do("edit", who="ada", set={"lantern.wish": "To see the sea again", "lantern.curse": "Moths follow her"})
    secrets = {"2 burnt", "see the sea", "Moths", "curse stirs", "drown them", "Wisp"}

    def known_to(seat, more=""):
        replies = (*Visitor(app, seat).crawl().values(), seat.get(), seat.get("/log"))
        everything = more + "".join(reply.text for reply in replies)
        return {secret for secret in secrets if secret in everything}

    assert known_to(gm) == secrets
    assert known_to(ann, told) == {"2 burnt", "see the sea"}
    assert known_to(ben) == {"2 burnt"}


def test_it_is_exported_imported_and_printed(app, gm):
    screen = Visitor(app, gm)
    again = ApiSeat.at_new_table(app.test_client(), screen.get(f"{screen.base}/export.json").json)
    assert again.sheet("ada")["lantern"] == gm.sheet("ada")["lantern"]
    assert (
        screen.form("import_character").submit({"file": screen.get(f"{screen.base}/export.json?who=wisp").data}).closed
    )
    assert gm.table()["characters"][-1]["lantern"]["wish"] == "To drown them"
    assert not Pdf(again.get("/print.pdf?who=ada")).lacks("Lantern", "5 oil left")
    assert not Pdf(again.get("/print.pdf?summary=1")).lacks("Oil left 5")


def test_a_new_field_with_a_default_leaves_old_entries_undoable(tmp_path):
    @record
    class Later(Lantern):
        wicks: OnSheet[int] = 3

    gm = ApiSeat.at_new_table(create_app(tmp_path, games=[GAME]).test_client(), {"name": "Trial"})
    entries = [
        gm.do("add_character", character={"id": "ada", "name": "Ada"}, parts=["lantern"])["entry"],
        gm.do("gust", who=["ada"], strength=2)["entry"],
        gm.do("edit", who="ada", set={"lantern": None})["entry"],
    ]
    gm.client = create_app(tmp_path, games=[replace(GAME, part=Later)]).test_client()
    gm.do("undo", entry=entries.pop())
    assert [gm.sheet("ada")["lantern"][name] for name in ("burnt", "wicks")] == [2, 3]
    for entry in reversed(entries):
        gm.do("undo", entry=entry)
    assert gm.table()["characters"] == []


def test_a_players_edit_of_the_whole_part_neither_reads_nor_loses_its_secret(gm):
    ann = gm.seat("Ann", "ada")
    stale = ann.attempt("edit", who="ada", set={"lantern": {}}, was={"lantern": {"burnt": 3}})
    assert (stale.status_code, "see the sea" in stale.text, "Moths" in stale.text) == (409, True, False)
    ann.do("edit", who="ada", set={"lantern": {"burnt": 2}})
    assert gm.sheet("ada")["lantern"]["curse"] == "Moths follow"
