"""The text of the Rules screen: the rules of some games, joined with the manual's common rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from webapp.engine.book import Rulebook
from webapp.resources import RULES_TEXT
from webapp.web.http.access import host

_HEADING = r'<h2 id="(\w+)">'


@dataclass(frozen=True)
class SettingDetails:
    """A game's adapter for a house rule whose value takes some sentences to explain."""

    name: str
    describe: Callable[[Any], Iterable[str]]


Outline = dict[str, dict[str, str]]
"""A page's texts, by section and by rule. What opens the page or a section is under an empty heading."""


def _under(marks: str, text: str) -> Iterator[tuple[str, str]]:
    pieces = ["", *re.split(rf"^{marks} (.+)$", text, flags=re.MULTILINE)]
    return zip(pieces[::2], pieces[1::2], strict=True)


def _outline(text: str) -> Outline:
    return {section: dict(_under("###", body)) for section, body in _under("##", text)}


def _number(heading: str) -> int:
    return int(found[1]) if (found := re.match(r"[A-Z]+(\d+) ", heading)) else 0


@cache
def rules_text(book: Rulebook, keys: frozenset[str]) -> str:
    """The games' own sections come first. What a game writes under a common heading follows the common text."""
    common = _outline(RULES_TEXT.read_text("utf-8"))
    del common["The games"]
    own = {"": common.pop("")}
    for file in (game.folder / "rules.md" for key, game in book.games.items() if key in keys):
        _, *sections = _outline(file.read_text("utf-8") if file.is_file() else "").items()
        for section, rules in sections:
            joined = common.get(section) or own.setdefault(section, {})
            joined |= {heading: joined.get(heading, "") + text for heading, text in rules.items()}
    return "".join(
        (f"### {heading}" if heading else f"## {section}" if section else "") + rules[heading]
        for section, rules in (own | common).items()
        for heading in sorted(rules, key=_number)
    )


@cache
def rules_html(book: Rulebook, keys: frozenset[str]) -> str:
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(rules_text(book, keys))
    html = re.sub(r"<h3>([A-Z]+\d+) ", r'<h3 id="\1"><span class="code">\1</span> ', html)
    html = re.sub(r"<h2>(\w+)", r'<h2 id="\1">\1', html)
    html = html.replace("<p><strong>Our ruling", '<p class="ruling"><strong>Our ruling')
    html = html.replace("<p><strong>House rule", '<p class="house"><strong>House rule')
    return html.replace('<a href="http', '<a rel="noreferrer" target="_blank" href="http')


@cache
def _names(book: Rulebook) -> dict[str, str]:
    return dict(re.findall(r"^### ([A-Z]+\d+) (.+)$", rules_text(book, frozenset(book.games)), re.MULTILINE))


def rule_name(code: str) -> str:
    return _names(host().book).get(code, code)


@cache
def own_sections(book: Rulebook, key: str) -> list[str]:
    """The sections of the manual that only this game has, as HTML."""
    common = re.findall(_HEADING, rules_html(book, frozenset()))
    sections = re.finditer(rf"{_HEADING}.*?(?=<h2|$)", rules_html(book, frozenset([key])), re.DOTALL)
    return [section[0] for section in sections if section[1] not in common]


@cache
def own_anchors(book: Rulebook, key: str) -> list[str]:
    return re.findall(r'<h[23] id="(\w+)"', "".join(own_sections(book, key)))


def rule_home(code: str) -> str | None:
    """The game whose page of the Rules screen has this rule. A common rule is on every page."""
    book = host().book
    return next((key for key in book.games if code in own_anchors(book, key)), None)
