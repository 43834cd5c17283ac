"""A screen that stays open, and takes what comes down its stream as the browser's script does."""

import json
import re
from urllib.parse import urlencode

from tests.web.visitor import parsed


def contents(page):
    """All that updates must keep true. The bar has its own news, and an open form asks to be drawn again."""
    html = page.css_first("#page").html
    for node in page.css(".kept, form[data-form]"):
        html = html.replace(node.html, "")
    return re.sub(r' data-(revision|shown)="\w*"|(?<=>)\s+(?=<)', "", html).split("><")


class OpenScreen:
    def __init__(self, visitor, path):
        self.visitor, self.path, self.events = visitor, visitor.base + path, []
        self.page = parsed(visitor.client.get(self.path))
        screen = self.page.css_first("#screen")
        self.state = [int(screen.attributes["data-revision"]), screen.attributes["data-shown"]] if screen else [0, ""]
        where = urlencode({"at": self.path, "revision": self.state[0], "shown": self.state[1]})
        self.reply = visitor.client.get(f"{visitor.base}/events?{where}")
        self._stream = iter(self.reply.response)
        self.first = self.take()

    def take(self):
        """The ids of the elements in the next update, or the name of any other event."""
        self.events.append(event := next(self._stream).decode())
        if event.startswith("event: "):
            return event.split()[1]
        self.update = json.loads(event.partition("data: ")[2])
        assert self.update["from"] == self.state
        self.state = self.update["to"]
        sent = type(self.page)(self.update["html"] or "").css("body > *")
        ids = [each.id for each in sent]
        for each in sent:
            if "data-live" in each.attributes and (target := self.page.css_first(f"[id='{each.id}']")):
                target.replace_with(each)
        return ids

    def close(self):
        self.reply.close()
