"""A name is the same name, however it is typed."""

import pytest

from webapp.rules.values import match_key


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
