"""G1 and G2."""

import pytest

from tests.playing import Game, armor, merits, named, npc, refusal_of_file


def test_new_sheets_get_all_three_parts_unless_the_table_chooses_one_or_two():
    assert Game().table.settings.parts == ("trine", "merits", "pulp")
    assert Game(settings={"parts": ["pulp"]}).table.settings.parts == ("pulp",)
    assert "at least one of the games" in refusal_of_file(settings={"parts": []})


@pytest.mark.parametrize(
    ("part", "do", "hit"),
    [
        ("trine", "damage", {"deals": {"body": 99}}),
        ("merits", "harm", {"level": "major", "merit": "wit"}),
        ("pulp", "defeat", {"stress": 3}),
    ],
)
def test_a_hit_changes_its_own_part_and_no_other(part, do, hit):
    game = Game(trine={}, merits=merits(), pulp={})
    before = game.ada.parts
    game.do(do, **hit)
    assert [name for name, now in game.ada.parts.items() if now != before[name]] == [part]


@pytest.mark.parametrize(
    ("label", "do", "given"),
    [
        ("Attributes", "damage", {"deals": {"body": 1}}),
        ("Attributes", "heal", {"points": {"STR": 1}}),
        ("Attributes", "heal_all", {}),
        ("Attributes", "paste", {"text": "Sabre (S2)"}),
        ("Merits", "harm", {"level": "medium"}),
        *(("Merits", do, {"merit": "wit", "by": 1}) for do in ("mark", "burn")),
        ("Merits", "restore", {"merit": "wit"}),
        ("Merits", "clear_marks", {}),
        ("Merits", "shake_off", {"effect": "frozen"}),
        *(("Merits", do, {"injury": "knee"}) for do in ("invoke", "mend")),
        ("Merits", "check", {"success": True}),
        ("Merits", "poison", {"poison": {"name": "Rot"}}),
        *(("Merits", do, {"poison": "rot"}) for do in ("tick", "purge")),
        ("Merits", "antidote", {"poison": "rot", "merit": "salts"}),
        ("Stress & Conditions", "defeat", {"stress": 1}),
        ("Stress & Conditions", "impair", {"condition": "bruised", "ability": "charm"}),
        ("Stress & Conditions", "rule_death", {"dead": True}),
        ("Stress & Conditions", "sacrifice", {"story": "My hat"}),
        ("Stress & Conditions", "award", {"xp": 1}),
        *(("Stress & Conditions", do, {}) for do in ("concede", "retire", "push_on", "use_surge", "advance")),
        ("Stress & Conditions", "manifest", {}),
    ],
)
def test_an_action_on_a_part_that_the_sheet_lacks_is_refused(label, do, given):
    assert Game().refused(do, **given) == f"Ada's sheet has no {label} part."


def test_the_steps_tell_how_a_result_came_about_and_by_which_rules():
    game = Game(trine={"armor": [armor("Cotton robe", heat=2)]})
    game.do("damage", deals={"cold": 1}, spread={"STR": 3})
    assert [(step.rule, step.text) for step in game.outcome.steps] == [
        ("T3", "Ada is hit for 1 Cold."),
        ("T4", "1 Cold, +2 for Cotton robe's Heat armor: 3 Body damage."),
        ("T7", "Ada takes the damage: Strength 3 → 0."),
    ]


def test_a_preview_has_the_steps_of_the_real_thing_and_changes_nothing():
    game = Game(merits=merits(vulnerable=["cold"]))
    hit = {"level": "medium", "types": ["cold"], "six": True, "auto": True}
    preview = game.preview("harm", **hit)
    assert game.marks() == {}
    game.do("harm", **hit)
    assert (preview.steps, preview.table) == (game.outcome.steps, game.table)


@pytest.mark.parametrize(
    ("do", "hit"),
    [
        ("damage", {"deals": {"cold": 2}}),
        ("harm", {"level": "high", "types": ["cold"], "six": True}),
        ("defeat", {"stress": 3}),
    ],
)
def test_the_steps_that_only_name_a_foe_read_the_same_whatever_is_on_its_sheet(do, hit):
    def public_steps(**sheet):
        outcome = Game(others=[npc("ghoul", **sheet)]).preview(do, who="ghoul", held=["ghoul"], **hit)
        return [step.text for step in outcome.steps if not step.reveals], outcome.offers, outcome.warning

    frail = public_steps(trine={"base": {"STR": 0}}, merits=merits(named("rags", boxes=1)), pulp={})
    tough = public_steps(trine={"armor": [armor(cold=9)]}, merits=merits(resists=["cold"]), pulp={"stress": 1})
    (said,), offers, warning = frail
    assert frail == tough
    assert (said.startswith("Sent to Ghoul: "), offers, warning) == (True, {}, "")


def test_every_step_of_a_hit_that_lands_counts_as_revealing_its_victim():
    ghoul = npc("ghoul", merits=merits(vulnerable=["cold"]))
    outcome = Game(others=[ghoul]).preview("harm", who="ghoul", level="high", types=["cold"], six=True, auto=True)
    assert {step.reveals for step in outcome.steps} == {("ghoul",)}
