"""A table's own types, through the forms: renaming them, and taking them to another table."""

import json

import pytest

from tests.web.cases import at

EVE = {
    "name": "Eve",
    "trine": {"armor": [{"name": "Cloak", "against": {"brûlure": 2}}]},
    "pulp": {"xp": 5, "conditions": {"bruised": {"session": 2}}},
}
FILE = {"name": "Eve", "settings": {"damage_types": ["brûlure"]}, "clock": {"session": 2}, "characters": [EVE]}


def test_a_type_renamed_in_its_form_is_renamed_on_the_sheets(screen):
    screen.form("new_damage_type").submit({"name": "Dragon’s breth", "opposite": "slashing"})
    screen.form("new_harm_type").submit({"name": "St. Vitus"})
    uses = {"trine.armor.robe.against": {"dragon’s breth": 1}, "merits.resists": ["st. vitus"]}
    screen.api.do("edit", who="ada", set=uses)
    assert screen.form("new_damage_type", item="dragon's breth").submit({"name": "Dragon’s breath"}).closed
    assert screen.form("new_harm_type", item="st. vitus").submit({"name": "Dancing"}).closed
    ada = screen.api.sheet("ada")
    assert (at(ada, "trine.armor.robe.against"), ada["merits"]["resists"]) == ({"dragon's breath": 1}, ["dancing"])


def test_an_imported_character_brings_their_type_and_heals_in_this_tables_next_session(seated_at):
    screen, file = seated_at({"name": "New"}), json.dumps(FILE).encode()
    shown = screen.form("import_character").preview({"file": file})
    assert "The damage type Brûlure is added to this table." in shown.steps
    assert shown.submit({"file": file}).closed
    eve = at(screen.api.table(), "characters.Eve.id")
    screen.api.do("new_session")
    screen.api.do("advance", who=eve)
    screen.api.do("end_chapter")
    assert screen.api.sheet(eve)["pulp"]["conditions"] == {}


@pytest.mark.parametrize("path", ["log.md", "log"])
def test_what_else_scarbook_gives_out_is_no_file_to_import(screen, path):
    back = screen.form("import_character").submit({"file": screen.get(f"{screen.base}/{path}").data})
    assert back.errors["file"].startswith("This is no Scarbook file")
