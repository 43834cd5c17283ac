"""The rules page of the manual, which is also the text of the Rules screen."""

import re
from functools import cache

from markdown_it import MarkdownIt

from webapp.resources import RULES_TEXT


@cache
def rules_html() -> str:
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(RULES_TEXT.read_text("utf-8"))
    html = re.sub(r"<h3>([A-Z]\d+) ", r'<h3 id="\1"><span class="code">\1</span> ', html)
    html = re.sub(r"<h2>(\w+)", r'<h2 id="\1">\1', html)
    html = html.replace("<p><strong>Our ruling", '<p class="ruling"><strong>Our ruling')
    html = html.replace("<p><strong>House rule", '<p class="house"><strong>House rule')
    return html.replace('<a href="http', '<a rel="noreferrer" target="_blank" href="http')


@cache
def _names() -> dict[str, str]:
    return dict(re.findall(r"^### ([A-Z]\d+) (.+)$", RULES_TEXT.read_text("utf-8"), re.MULTILINE))


def rule_name(code: str) -> str:
    return _names()[code]
