"""The text of the Rules screen: the manual's common rules, with each game's own in place of the links to them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from webapp.engine.book import Rulebook
from webapp.engine.game import Game
from webapp.resources import RULES_TEXT
from webapp.web.http.access import host


@dataclass(frozen=True)
class SettingDetails:
    """A game's adapter for a house rule whose value takes some sentences to explain."""

    name: str
    describe: Callable[[Any], Iterable[str]]


def _sections(game: Game) -> str:
    """Its `rules.md`, if it has one, from the first `##` on."""
    file = game.folder / "rules.md"
    return "".join(f"\n{file.read_text('utf-8')}".partition("\n## ")[1:]) if file.is_file() else ""


@cache
def rules_text(book: Rulebook) -> str:
    before, after = re.split(r"\n## The games\n.*?(?=\n## )", RULES_TEXT.read_text("utf-8"), flags=re.DOTALL)
    return "".join((before, *map(_sections, book.games.values()), after))


@cache
def rules_html(book: Rulebook) -> str:
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(rules_text(book))
    html = re.sub(r"<h3>([A-Z]+\d+) ", r'<h3 id="\1"><span class="code">\1</span> ', html)
    html = re.sub(r"<h2>(\w+)", r'<h2 id="\1">\1', html)
    html = html.replace("<p><strong>Our ruling", '<p class="ruling"><strong>Our ruling')
    html = html.replace("<p><strong>House rule", '<p class="house"><strong>House rule')
    return html.replace('<a href="http', '<a rel="noreferrer" target="_blank" href="http')


@cache
def _names(book: Rulebook) -> dict[str, str]:
    return dict(re.findall(r"^### ([A-Z]+\d+) (.+)$", rules_text(book), re.MULTILINE))


def rule_name(code: str) -> str:
    return _names(host().book).get(code, code)
