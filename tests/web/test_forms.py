"""Every form, from opening it to what is stored."""

import json

import pytest

from tests.web.cases import CASES, FORMS, at, busy_table
from tests.web.visitor import button, parsed
from webapp.games import BOOK
from webapp.play.actions import actions_in


@pytest.mark.parametrize("name", FORMS)
def test_a_form_stores_what_was_filled_in_as_one_log_entry(screen, name):
    case = CASES[name]
    done = case.apply(case.open(screen, name))
    assert (done.status, done.closed) == (200, name != "house_rules"), done.errors
    table = screen.api.table()
    assert (at(table, case.path), table["revision"]) == (case.stored, 1)


@pytest.mark.parametrize("name", [name for name, form in FORMS.items() if form.previews and name != "new_foe"])
def test_a_preview_saves_nothing_and_shows_the_steps_that_applying_then_logs(screen, name):
    case = CASES[name]
    shown = case.open(screen, name).preview(case.typed)
    assert screen.api.table()["revision"] == 0
    case.apply(shown)
    assert shown.steps == screen.api.get("/log").json["entries"][0]["steps"]


@pytest.mark.parametrize("name", ["damage", "answer", "new_merit", "new_hero"])
def test_a_form_that_is_sent_twice_is_applied_once(screen, name):
    case = CASES[name]
    form = case.open(screen, name).preview(case.typed)
    assert [form.submit().closed for _ in range(2)] == [True, True]
    assert screen.api.table()["revision"] == 1


def test_every_action_has_a_button_or_a_form_that_the_screens_lead_to(screen, seated_at):
    pages = [parsed(reply) for reply in screen.crawl().values()]
    playing = seated_at(busy_table())
    for action in ({"do": "hand"}, *[{"do": "commit", "auto": True}] * 2):
        playing.api.do(who=["ada", "bram"], **action)
        playing.api.do("edit", who="ada", set={"trine.spent.STR": 1})
        pages.append(parsed(playing.get(playing.base)))
    playing.api.do("drop_hand")
    playing.api.do("turn", who="ada")
    playing.api.do("tag", who="ada", name="Prone")
    pages += [parsed(playing.get(playing.base + path)) for path in ("", "/forms/tags?who=ada")]
    tapped = {json.loads(node.attributes["data-do"])["do"] for page in pages for node in page.css("[data-do]")}
    reached = {node.attributes["action"].partition("?")[0].split("/")[-1] for p in pages for node in p.css("form")}
    assert reached >= set(FORMS)
    for name, case in CASES.items():
        other = seated_at(busy_table())
        case.apply(case.open(other, name))
        tapped.add(other.api.get("/log").json["entries"][0]["do"])
    assert playing.form("new_foe").submit({"like": "here.eel"}).closed
    tapped.add(playing.api.get("/log").json["entries"][0]["do"])
    assert set(actions_in(BOOK)) - tapped - {"undo"} == set()
    screen.tap({"do": "roll"})
    screen.press(button(screen.get(f"{screen.base}/log"), "Undo entry 1"))
    assert screen.api.get("/log").json["entries"][0]["do"] == "undo"


def test_every_enabled_button_on_a_sheet_sends_an_action_that_is_allowed(seated_at):
    screen = seated_at(busy_table())
    for id in ("ada", "bram", "cosima", "dov", "esme"):
        sheet = parsed(screen.get(f"{screen.base}/sheet/{id}"))
        for each in sheet.css("button[data-do]:enabled, [data-do] button:enabled:not([tabindex])"):
            reply = screen.press(each)
            assert reply.status_code == 200, (id, each.html, reply.text)
            if undo := parsed(reply).css_first("#undo"):
                assert screen.press(undo).status_code == 200


def test_a_new_merit_can_be_a_vial_or_an_antidote(screen):
    vial = screen.form("new_merit", "ada").preview({"name": "Hemlock", "kind": "vial"})
    vial.submit({"boxes": "2", "poison.pattern": "countdown", "poison.harm": "cold"})
    screen.form("new_merit", "ada").preview({"name": "Chalk", "kind": "antidote"}).submit()
    *_, hemlock, chalk = screen.api.sheet("ada")["merits"]["tracks"]
    venom = {"name": "Hemlock", "pattern": "countdown", "boxes": 4, "trigger": "night", "harm": "cold", "effect": ""}
    assert (hemlock["poison"], hemlock["boxes"], hemlock["temporary"]) == (venom, 2, True)
    assert (chalk["antidote"], chalk["temporary"]) == (True, True)


def test_a_type_of_the_gms_own_can_be_changed_while_gear_uses_it(screen):
    screen.form("new_damage_type").submit({"name": "Lightning", "short": "Li"})
    screen.api.do("paste", who="ada", text="Rod (Li2)")
    form = screen.form("new_damage_type", item="lightning")
    assert form.submit({"aspect": "spirit", "opposite": "piercing"}).closed
    stored = {"name": "lightning", "aspect": "spirit", "short": "Li", "opposite": "piercing"}
    assert at(screen.api.table(), "settings.damage_types.lightning") == stored
    assert screen.form("new_damage_type", item="lightning").values["opposite"] == "piercing"


def test_a_side_effect_can_be_rewritten_and_needs_a_name(screen):
    form = screen.form("new_harm_type").submit({"name": "St. Elmo", "side_effect.text": "Hair stands up"})
    assert form.errors == {"side_effect.name": "This cannot be empty."}
    form.submit({"side_effect.name": "glowing"})
    screen.form("new_harm_type", item="st. elmo").submit({"side_effect.lasting": True})
    effect = {"name": "glowing", "text": "Hair stands up", "lasting": True}
    assert screen.api.table()["settings"]["harm_types"] == [{"name": "st. elmo", "side_effect": effect}]


def test_a_blocked_undo_offers_to_undo_the_later_entries_too(screen):
    for _ in range(2):
        screen.api.do("mark", who="ada", merit="lungs", by=1)
    question = screen.tap({"do": "undo", "Entry": 1})
    assert "Undo what followed too?" in question.text
    assert "changed the same values" not in question.text
    screen.press(button(question, "Undo them together"))
    assert at(screen.api.table(), "characters.ada.merits.tracks.lungs.marked") == 0


def test_one_of_the_games_damage_types_is_taken_out_of_play_and_put_back(screen):
    def in_play():
        return "fire" in [kind["name"] for kind in screen.api.table()["settings"]["damage_types"]]

    for expected in (False, True):
        screen.press(button(screen.get(f"{screen.base}/table"), "Fire"))
        assert in_play() == expected


def test_gear_and_characters_are_reordered_from_their_editors(screen):
    screen.press(button(screen.form("armor", "ada", item="robe").reply, "Move up"))
    screen.press(button(screen.form("about", "ada").reply, "Move down"))
    bram, ada, *_ = screen.api.table()["characters"]
    assert (bram["id"], [armor["id"] for armor in ada["trine"]["armor"]]) == ("bram", ["robe", "brigandine", "vest"])


@pytest.mark.parametrize(("form", "among"), [("injury", "injuries"), ("poison_track", "poisons")])
def test_injuries_and_poisons_are_reordered_from_their_editors(screen, form, among):
    screen.api.do("edit", who="ada", set={f"merits.{among}": [{"id": id, "name": id} for id in ("first", "second")]})
    screen.press(button(screen.form(form, "ada", item="second").reply, "Move up"))
    assert [each["id"] for each in screen.api.sheet("ada")["merits"][among]] == ["second", "first"]


def test_a_player_is_not_offered_the_undo_of_someone_elses_later_entry(screen, player):
    for seat in (player, screen):
        seat.api.do("mark", who="ada", merit="lungs", by=1)
    answer = player.tap({"do": "undo", "entry": 1}).text
    assert "The GM can undo them together." in answer
    assert "Undo them together" not in answer


def test_a_types_form_does_not_put_back_what_another_device_has_changed(screen):
    screen.form("new_damage_type").submit({"name": "Lightning", "short": "Li"})
    form = screen.form("new_damage_type", item="lightning")
    screen.api.do("edit", set={"settings.damage_types.lightning.short": "Lg"})
    form.submit({"aspect": "spirit"})
    assert [at(screen.api.table(), f"settings.damage_types.lightning.{key}") for key in ("short", "aspect")] == [
        "Lg",
        "spirit",
    ]
