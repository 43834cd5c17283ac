"""Whatever people type stays text."""

import json
import re

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from tests.web.cases import CASES, FORMS, busy_table
from tests.web.visitor import Visitor, parsed, words

TYPED = "zq'\"><x-bad x-bad=1>&amp; {{7*7}} a_b *b* [c](d) `e` \\ مريم 李雷 🎲"
WRITTEN_IN = {"name", "notes", "gm_notes", "text", "note", "frozen", "story", "effect", "trigger"}


def _typed_throughout(value):
    if isinstance(value, list):
        return [_typed_throughout(item) for item in value]
    if isinstance(value, dict):
        return {key: TYPED if key in WRITTEN_IN else _typed_throughout(item) for key, item in value.items()}
    return value


def hostile_table():
    table = busy_table()
    table["settings"] = {"harm_types": [{"name": "x", "side_effect": {"name": "y", "text": "z", "lasting": True}}]}
    table["characters"][0]["waiting"] += [{"do": "poison", "poison": {"name": "x"}}]
    table["characters"][2]["waiting"] += [{"do": "sacrifice", "story": "x"}]
    table = _typed_throughout(table)
    table["settings"]["condition_names"] = {"bruised": TYPED}
    table["characters"][1]["merits"] |= {"lost_words": [TYPED], "resists": [TYPED], "effects": [TYPED]}
    return table


def check_as_typed(html, where):
    """Returns how often it is there. A label may start it with a capital, and a path may end it with a full stop."""
    page = LexborHTMLParser(html)
    assert not page.css("x-bad, [x-bad]"), where
    for markdown in page.css("#recap-text"):  # It is escaped for a chat, and has a test of its own.
        markdown.decompose()
    texts = [page.root.text()]
    for name, value in (pair for node in page.css("*") for pair in node.attributes.items() if pair[1]):
        if name in ("data-do", "data-values") or value.startswith("{"):
            value = json.dumps(json.loads(value), ensure_ascii=False).replace('\\"', '"').replace("\\\\", "\\")
        texts += [] if name in ("hx-get", "action", "href", "hx-headers") else [value]
    text = " ".join(texts).replace("Zq'", "zq'")
    text = re.sub("[\u2068\u2069]", "", text)  # The unseen marks that keep right-to-left words in their place.
    text = text.replace(TYPED.replace('"', '""'), TYPED)  # A stat block doubles the quotes in a name.
    broken = text.replace(TYPED, "")
    assert "zq'" not in broken and "zq&" not in broken, (where, broken[broken.find("zq") - 60 :][:200])
    return text.count(TYPED)


def test_every_screen_and_form_shows_it_as_typed(app, seated_at):
    screen = seated_at(hostile_table())
    player = Visitor(app, screen.api.seat(TYPED, "ada"))
    player.tap({"do": "mark", "who": "ada", "merit": "cloak", "by": 1})
    invitation = screen.invitation()
    pages = [*screen.crawl().items(), *player.crawl().items(), ("start", screen.get("/"))]
    pages += [("join", Visitor(app).get(invitation)), ("news", screen.get(f"{screen.base}/news"))]
    assert sum(check_as_typed(reply.text, path) for path, reply in pages if reply.mimetype == "text/html") > 500


@pytest.mark.parametrize("name", FORMS)
def test_a_forms_reply_shows_it_as_typed(seated_at, name):
    screen, case = seated_at(hostile_table()), CASES[name]
    if len(case.who) == 3:
        screen.load(f"{screen.base}/sheet/{case.who}")
    form = case.open(screen, name)
    for reply in (form.preview(case.typed).reply, case.apply(form).reply):
        assert reply.status_code == 200
        check_as_typed(reply.text, name)


def test_the_markdown_log_renders_it_as_typed(app, seated_at):
    screen = seated_at(hostile_table())
    Visitor(app, screen.api.seat(TYPED, "ada")).tap({"do": "mark", "who": "ada", "merit": "cloak", "by": 1})
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    html = markdown.render(screen.get(f"{screen.base}/log.md").text)
    assert check_as_typed(html, "log.md") == 4
    assert [words(node) for node in LexborHTMLParser(html).css("h1, strong, em, a, code")] == [TYPED, TYPED]


def test_ids_in_any_script_work_in_addresses(seated_at):
    screen = seated_at({"name": "T", "characters": [{"id": "李雷", "name": "李雷", "trine": {}}]})
    assert {reply.status_code for path, reply in screen.crawl().items() if "who=" in path or "/sheet/" in path} == {200}
    screen.load(f"{screen.base}/sheet/李雷")
    done = screen.form("damage", "李雷").preview({"deals.body": "1"}).submit()
    assert parsed(done.reply).css_first("#STR b").text() == "2/3"
