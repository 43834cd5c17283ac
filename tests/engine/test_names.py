"""A name is the same name, however it is typed."""

import pytest

from webapp.engine.steps import Step, listed, sentence
from webapp.engine.values import match_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Widow’s kiss", "WIDOW'S  KISS "),
        ("Widow´s kiss", "widow`s\u00a0kiss"),
        ("the “Grey” rot", 'The "grey" rot'),
        ("hell–fire", "Hell-fire"),
        ("bru\u0302lure", "BRÛLURE"),
        ("Straße", "STRASSE"),
        ("ışık", "IŞIK"),
        ("ｆｉｒｅ", "ﬁre"),
        ("hem\u00adlock\u200b", "\u2068Hemlock\u2069"),
    ],
)
def test_two_ways_to_type_a_name_match(one, other):
    assert match_key(one) == match_key(other)


@pytest.mark.parametrize(("one", "other"), [("côte", "cote"), ("Wolf 2", "Wolf 3"), ("hemlock", "hemlok")])
def test_different_names_do_not_match(one, other):
    assert match_key(one) != match_key(other)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Ada marks 2 boxes of חרב: 2 of 5 marked.", "Ada marks 2 boxes of <חרב>: 2 of 5 marked."),
        ("דנה, by hand: name חרב ישנה → מגן.", "<דנה>, by hand: name <חרב ישנה> → <מגן>."),
        ("ذئب 2 joins the table.", "<ذئب 2> joins the table."),
        ("Mail (against אש 2 → 3).", "Mail (against <אש> 2 → 3)."),
        ("“שלום Bob: מה נשמע?”", "“<שלום Bob: מה נשמע?>”"),
        (f"Ada is hit for {listed(['2 אש', '3 קרח', '1 Cold'])}.", "Ada is hit for 2 <אש>, 3 <קרח> and 1 Cold."),
        (sentence("A new scene aspect", "ערפל: 3 Bob!"), "A new scene aspect: <ערפל: 3 Bob!>"),
        ("Ada spares חרב and takes 2.", "Ada spares חרב and takes 2."),
        ("A\u202eda takes 12 damage.", "Ada takes 12 damage."),
        ("Zoë’s 寺 “gate”: 3 → 1.", "Zoë’s 寺 “gate”: 3 → 1."),
    ],
)
def test_a_step_sets_right_to_left_words_apart_and_nothing_else(text, shown):
    assert Step(text).text == Step(Step(text).text).text == shown.replace("<", "\u2068").replace(">", "\u2069")
