"""The manual's links lead somewhere, and its buttons are the app's."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("webapp/games/*/rules.md")]


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|<img src="([^"]+)"', page.read_text("utf-8"))
    return [link.partition("#")[::2] for link in map("".join, found) if not link.startswith("http")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    def is_broken(target, anchor):
        return not target.exists() or (anchor and anchor not in anchors(target))

    every = [(page, path, anchor) for page in PAGES for path, anchor in links(page)]
    assert len(every) > 50
    assert [(page, path, at) for page, path, at in every if is_broken(page.parent / (path or page.name), at)] == []


def test_every_picture_is_on_some_page():
    shown = {Path(path).name for page in PAGES for path, _ in links(page) if path.endswith(".png")}
    assert {picture.name for picture in ROOT.glob("docs/pictures/*")} == shown


@pytest.mark.parametrize("page", ["players.md", "gm.md"])
def test_whatever_is_in_bold_is_written_somewhere_in_the_app(page):
    patterns = ("templates/**/*.html", "webapp/**/*.py", "static/scripts/*.js")
    source = "".join(path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern))
    text = " ".join((ROOT / "docs" / page).read_text("utf-8").split())
    names = {name.removeprefix("+ ") for name in re.findall(r"\*\*(.+?)\*\*", text)} - {"⋯"}
    assert len(names) > 30
    assert {name for name in names if name not in source} == set()
