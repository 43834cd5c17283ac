"""R1: the bench, and what the players may know of it."""

import pytest

from tests.printing.reading import Pdf
from tests.tables import ApiSeat
from tests.web.visitor import Visitor
from webapp.cache import forget_everything


def foe(id, name, **fields):
    return {"id": id, "name": name, "kind": "npc", "trine": {}} | fields


@pytest.fixture
def gm(app):
    stressed = {"abilities": {"courage": "good"}, "stress": 1}
    cast = [
        {"id": "ada", "name": "Ada", "trine": {"spent": {"STR": 1}}, "pulp": stressed},
        {"id": "bo", "name": "Bo", "trine": {}},
        foe("imp", "Imp"),
        foe("bat", "Bat", benched=True, encounter="Belfry", shown="everything"),
        foe("eel", "Eel", benched=True, encounter="Crypt"),
    ]  # fmt: skip
    return ApiSeat.at_new_table(app.test_client(), {"name": "Abbey", "characters": cast})


@pytest.fixture
def player(gm):
    return gm.seat("Ann", "bo")


def cast(seat):
    return {who["id"]: who for who in seat.get("").json["characters"]}


def read(seat, query=""):
    return [step for entry in seat.get(f"/log{query}").json["entries"] for step in entry["steps"]]


def test_the_clock_and_the_end_of_a_conflict_pass_the_bench_by(gm):
    gm.do("bench", who="ada")
    before = cast(gm)["ada"]
    for do in ("scene", "rest", "night", "new_session", "end_chapter", "end_conflict"):
        gm.do(do)
    assert cast(gm)["ada"] == before
    gm.do("enter", who="ada")
    gm.do("scene")
    assert cast(gm)["ada"]["pulp"]["stress"] == 0


def test_an_action_that_names_a_benched_hero_works_and_a_hit_still_waits_for_them(gm, player):
    gm.do("bench", who="ada")
    player.do("damage", who="ada", deals={"body": 1})
    assert len(cast(player)["ada"]["waiting"]) == 1
    assert player.attempt("damage", who="ada", deals={"body": 1}, auto=True).status_code == 403


def test_an_encounter_enters_whatever_its_case_and_is_shown_by_name(gm, player):
    assert set(cast(player)) == {"ada", "bo"}
    gm.do("enter", encounter="belfry")
    assert cast(player)["bat"] == {"id": "bat", "name": "Bat", "faring": "unhurt", "kind": "npc", "shown": "name"}
    assert read(player) == ["Bat enters the scene."]


@pytest.mark.parametrize("given", [{}, {"who": "imp"}, {"encounter": "Attic"}, {"who": "bat", "encounter": "Crypt"}])
def test_an_entrance_needs_someone_on_the_bench(gm, given):
    assert gm.attempt("enter", **given).status_code == 422


def test_the_dead_can_be_benched(gm):
    gm.do("edit", who="ada", set={"pulp.state": "dead"})
    gm.do("bench", who="ada")
    assert cast(gm)["ada"]["benched"]


@pytest.mark.parametrize("shown", ["nothing", "name", "everything"])
def test_nothing_done_on_the_bench_changes_what_players_can_read(gm, player, shown):
    gm.do("damage", who="imp", deals={"body": 1}, auto=True)
    gm.do("edit", who="imp", set={"shown": shown})
    gm.do("damage", who="imp", deals={"body": 1}, auto=True)
    before = read(player)
    gm.do("bench", who="imp", encounter="Belfry")
    known = read(player)
    assert known == ([] if shown == "nothing" else ["Imp leaves the scene.", *before])
    filtered = player.get("/log?who=imp").json
    for action in (
        *({"do": "edit", "who": "imp", "set": {"shown": each}} for each in ("everything", "nothing", "name")),
        {"do": "edit", "who": "imp", "set": {"name": "Demon"}},
        {"do": "damage", "who": "imp", "deals": {"body": 1}, "auto": True},
        {"do": "bench", "who": "imp", "encounter": "Crypt"},
        {"do": "delete", "who": "imp"},
    ):
        entry = gm.do(**action)["entry"]
        assert (read(player), player.get("/log?who=imp").json) == (known, filtered), action
    gm.do("undo", entry=entry)
    assert read(player) == known


def test_what_was_done_on_the_bench_stays_secret_when_the_foe_is_shown(gm, player):
    gm.do("damage", who="eel", deals={"body": 1}, auto=True)
    gm.do("enter", who="eel", shown="everything")
    assert read(player) == ["Eel enters the scene."]
    assert "encounter" not in cast(player)["eel"]


def test_undoing_an_entrance_hides_it_again(gm, player):
    gm.do("undo", entry=gm.do("enter", who="eel")["entry"])
    assert read(player) == []


def test_a_players_undo_does_not_reach_the_bench(gm, player):
    gm.do("edit", who="imp", set={"shown": "name"})
    entry = player.do("damage", who="imp", deals={"body": 1})["entry"]
    gm.do("bench", who="imp")
    assert player.attempt("undo", entry=entry).status_code == 403


def test_numbers_count_nobody_on_the_bench_and_namesakes_are_told_apart_as_they_enter(gm):
    gm.do("copy", who="bat", count=2)
    gm.do("add_character", character=foe("new", "Bat"), count=2)
    assert [who["name"] for who in cast(gm).values() if "Bat" in who["name"]] == [
        "Bat",
        "Bat 2",
        "Bat 3",
        "Bat",
        "Bat 2",
    ]
    gm.do("enter", encounter="Belfry")
    assert sorted(who["name"] for who in cast(gm).values() if "Bat" in who["name"]) == [
        "Bat", "Bat 2", "Bat 3", "Bat 4", "Bat 5",
    ]  # fmt: skip


def test_the_remembered_bench_is_always_the_stored_one(gm):
    for action in (
        {"do": "edit", "who": "eel", "set": {"notes": "Long"}},
        {"do": "bench", "who": "imp"},
        {"do": "edit", "who": "bat", "set": {"kind": "pc"}},
        {"do": "copy", "who": "eel"},
        {"do": "enter", "who": "imp"},
        {"do": "delete", "who": "eel"},
        {"do": "undo", "entry": 6},
    ):
        gm.do(**action)
        remembered = cast(gm)
        forget_everything()
        assert cast(gm) == remembered, action


def test_renaming_an_encounter_takes_its_notes_and_its_foes_along_and_undoes_as_one(gm, player):
    gm.do("prepare", encounter="belfry", notes="The bell falls")
    entry = gm.do("prepare", encounter="Belfry", name="Tower")["entry"]
    assert [(each["name"], each["notes"]) for each in gm.table()["encounters"]] == [("Tower", "The bell falls")]
    assert cast(gm)["bat"]["encounter"] == "Tower"
    assert gm.attempt("prepare", encounter="Tower", name="crypt").status_code == 422
    gm.do("undo", entry=entry)
    assert (gm.table()["encounters"][0]["name"], cast(gm)["bat"]["encounter"]) == ("Belfry", "Belfry")
    assert (read(player), "encounters" in player.table()) == ([], False)


def test_deleting_an_encounter_deletes_only_its_foes_on_the_bench(gm, player):
    gm.do("bench", who=["ada", "imp"], encounter="Belfry")
    gm.do("enter", who="imp")
    known = read(player)
    gm.do("delete_encounter", encounter="Belfry")
    assert {id: who["encounter"] for id, who in cast(gm).items()} == {"ada": "", "bo": "", "imp": "", "eel": "Crypt"}
    assert read(player) == known


def test_a_benched_hero_leaves_the_dashboard_the_strip_and_the_partys_pdf(app, gm, player):
    gm.do("bench", who="ada")
    ann = Visitor(app, player)
    assert ("card-bo" in (party := ann.get(ann.base).text), "card-ada" in party) == (True, False)
    assert "/sheet/ada" not in ann.get(f"{ann.base}/sheet/bo").text
    assert "On the bench" in ann.get(f"{ann.base}/sheet/ada").text
    text = "".join(page.extract_text() for page in Pdf(ann.get(f"{ann.base}/print.pdf")).pages)
    assert ("Bo" in text, "Ada" in text) == (True, False)


def test_the_forms_can_empty_an_encounters_notes_and_take_a_foe_out_of_it(app, gm):
    gm.do("prepare", encounter="Belfry", notes="The bell falls")
    screen = Visitor(app, gm)
    assert screen.form("encounter", item="Belfry").submit({"notes": ""}).closed
    assert screen.form("bench", "bat").submit({"encounter": ""}).closed
    assert (gm.table()["encounters"][0]["notes"], cast(gm)["bat"]["encounter"]) == ("", "")


def test_a_foe_goes_back_to_its_own_encounter(gm):
    gm.do("enter", encounter="Belfry")
    gm.do("bench", who="bat")
    assert cast(gm)["bat"]["encounter"] == "Belfry"
