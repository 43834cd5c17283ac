import pytest

from tests.printing.reading import Pdf
from tests.tables import ApiSeat
from webapp.web.http.access import COOKIE_PREFIX


@pytest.fixture
def player(gm):
    return gm.seat("Player", "ada")


def browser_of(app, seat):
    browser = app.test_client()
    browser.set_cookie(COOKIE_PREFIX + seat.table_id, seat.key)
    return browser


def test_a_heros_sheet_never_has_the_gms_notes_whoever_prints_it(gm, player):
    for seat in (gm, player):
        for query in ("", "?who=ada"):
            assert Pdf(seat.get(f"/print.pdf{query}")).holds("Ada Quill", "Her brother", "Crypt eel") == ["Ada Quill"]


def test_only_the_gms_print_of_an_npc_has_the_gms_notes(app):
    npc = {"id": "door", "name": "Door", "kind": "npc", "shown": "everything", "notes": "Oak", "gm_notes": "A mimic"}
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "Crypt", "characters": [npc]})
    assert Pdf(gm.get("/print.pdf?who=door")).holds("Oak", "A mimic") == ["Oak", "A mimic"]
    assert Pdf(gm.seat("Player").get("/print.pdf?who=door")).holds("Oak", "A mimic") == ["Oak"]


def test_a_hidden_npc_is_refused_to_a_player_as_if_it_did_not_exist(player):
    for id in ("eel", "nobody"):
        reply = player.get(f"/print.pdf?who={id}")
        assert (reply.status_code, reply.json["detail"]) == (422, f"There is no character “{id}” at this table.")


@pytest.mark.parametrize(
    ("query", "status", "detail"),
    [
        ("who=abbot", 422, "The GM has not shown The Drowned Abbot's sheet, so it cannot be printed."),
        ("summary=1", 403, "Only the GM"),
        ("summary=1&who=ada", 422, "give “summary” or “who”, not both"),
        ("summary=perhaps", 422, "“summary” should be 1, 0, true or false, not “perhaps”."),
        ("paper=a3", 422, "“paper” should be a4 or letter, not “a3”."),
        ("who=%00", 422, "“who” should be an id"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(player, query, status, detail):
    reply = player.get(f"/print.pdf?{query}")
    assert reply.status_code == status
    assert detail in reply.json["detail"]


@pytest.mark.parametrize(("size", "detail"), [(0, "no player characters to print"), (61, "60 sheets at most, not 61")])
def test_a_party_of_none_or_of_more_than_60_is_refused(app, size, detail):
    file = {"name": "Crowd", "characters": [{"name": "Hero"}] * size}
    reply = ApiSeat.at_new_table(app.test_client(), file).get("/print.pdf")
    assert reply.status_code == 422
    assert detail in reply.json["detail"]


def test_a_seated_browser_prints_a_sheet_under_the_characters_name(app, player):
    pdf = Pdf(browser_of(app, player).get(f"/t/{player.table_id}/print.pdf?who=bram"))
    assert pdf.holds("Brother Bram", "Ada Quill") == ["Brother Bram"]
    assert pdf.disposition == 'inline; filename="Brother Bram.pdf"'


@pytest.mark.parametrize("path", ["/api/tables/{}/print.pdf", "/t/{}/print.pdf", "/t/{}/blank.pdf"])
def test_a_tables_prints_need_a_seat(app, gm, path):
    assert app.test_client().get(path.format(gm.table_id)).status_code == 401


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ("", ["Quickness", "Poisons", "Bamboozled"]),
        ("paper=letter", ["Quickness", "Poisons", "Bamboozled"]),
        ("parts=pulp&parts=trine", ["Quickness", "Bamboozled"]),
        ("parts=Merits&parts=merits", ["Poisons"]),
    ],
)
def test_anyone_gets_a_blank_page_of_the_parts_they_choose(app, query, marks):
    pdf = Pdf(app.test_client().get(f"/blank.pdf?{query}"))
    assert len(pdf.pages) == 1
    assert pdf.holds("Quickness", "Poisons", "Bamboozled", "Strength 3", "Charm Poor", "Power 3") == marks


def test_a_blank_sheet_of_an_unknown_part_is_refused(app):
    reply = app.test_client().get("/blank.pdf?parts=magic")
    assert reply.status_code == 422
    assert "“parts” should be trine, merits or pulp, not “magic”." in reply.text


def test_a_tables_blank_sheet_has_its_parts_and_house_rules(app):
    file = {"name": "Moor", "settings": {"parts": ["pulp"], "condition_names": {"battered": "Mortal"}}}
    gm = ApiSeat.at_new_table(app.test_client(), file)
    pdf = Pdf(browser_of(app, gm).get(f"/t/{gm.table_id}/blank.pdf?paper=letter"))
    assert pdf.holds("Moor", "Mortal", "Battered", "Quickness") == ["Moor", "Mortal"]
    assert pdf.sizes() == {(612, 792)}
    assert pdf.disposition == 'inline; filename="Blank sheet - Stress & Conditions.pdf"'
