"""The Rules screen gives the rules as this table plays them, to every seat."""

from tests.web.visitor import parsed, words


def rules(visitor, game="merits"):
    return parsed(visitor.load(f"{visitor.base}/rules?of={game}"))


def house_rules(screen, **settings):
    screen.api.do("edit", set={f"settings.{name}": value for name, value in settings.items()})


def harm_table(page):
    return [words(cell) for cell in page.css("#numbers-harm_boxes td")]


def test_the_table_of_harm_has_the_boxes_in_force(screen, player):
    house_rules(screen, harm_boxes={"high": 3, "major": 8})
    page = rules(player)
    assert harm_table(page) == ["limited", "0", "medium", "1", "high", "3", "major", "8"]
    assert "major 5" not in words(page.body)


def test_a_type_of_the_gms_own_is_given_in_full_and_as_text(seated_at):
    damage_types = ["fire", {"name": "dread", "aspect": "spirit", "short": "Dr", "opposite": "hope"}, "hope", "acid"]
    effect = {"name": "glowing", "text": r"<i>Seen</i> from afar \1", "lasting": True}
    harm_types = [{"name": "radiant", "side_effect": effect}, "psychic"]
    gm = seated_at({"name": "T", "settings": {"damage_types": damage_types, "harm_types": harm_types}})
    assert words(rules(gm, "trine").css_first("#setting-damage_types")) == (
        "At this table: Fire, Dread, Hope and Acid. Dread (Dr) damages the Spirit, and its opposite is Hope. "
        "Hope damages the Body, and its opposite is Dread. Acid damages the Body, and has no opposite."
    )
    assert words(rules(gm).css_first("#setting-harm_types")) == (
        r"At this table: Radiant and Psychic. Radiant has the lasting side-effect “glowing”: <i>Seen</i> from afar \1. "
        "Psychic has no side-effect."
    )


def test_an_open_rules_screen_is_sent_a_changed_house_rule_and_nothing_for_a_tap(screen, player):
    rules(player)
    screen.api.do("mark", who="ada", merit="otter", by=1)
    assert not parsed(player.get(f"{player.base}/news")).css(".setting")
    house_rules(screen, harm_boxes={"major": 8}, injury_slots=5)
    news = parsed(player.get(f"{player.base}/news"))
    assert (harm_table(news)[-1], words(news.css_first("#setting-injury_slots"))) == ("8", "At this table: 5.")
    assert not news.css("#manual")


def test_an_open_rules_screen_loses_the_rules_of_a_game_that_goes(seated_at):
    screen = seated_at({"name": "T"})
    assert rules(screen).css("#M1")
    screen.api.do("remove", path="settings.parts.merits")
    news = parsed(screen.get(f"{screen.base}/news"))
    assert news.css("#manual #T1") and not news.css("#M1")


def test_the_screens_lead_to_one_games_rules_at_a_time(screen):
    def found(page):
        return [code for code in ("T1", "M1", "P1", "Basics") if page.css(f"#{code}")]

    def follow(page, selector):
        return parsed(screen.load(page.css_first(selector).attributes["href"].partition("#")[0]))

    screen.api.do("defeat", who="ada", stress=1)
    log = parsed(screen.load(f"{screen.base}/log"))
    first = follow(log, "#top a[href*=rules]")
    assert found(first) == ["T1", "Basics"]
    assert found(follow(first, ".pages a + a")) == ["M1", "Basics"]
    assert found(follow(log, ".rule-links a")) == ["P1", "Basics"]
    assert found(rules(screen, "no such game")) == ["T1", "Basics"]
