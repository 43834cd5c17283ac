"""Reading a PDF back."""

import re
from io import BytesIO

from pypdf import PdfReader

from tests.tables import ApiSeat


def squeezed(text):
    """Without spaces, since where a line ends is the layout's business."""
    return "".join(re.sub("[\u200b\u2068\u2069]", "", text).split())


class Pdf:
    def __init__(self, reply):
        assert reply.status_code == 200, reply.text
        assert reply.headers["Content-Type"] == "application/pdf"
        self.disposition = reply.headers["Content-Disposition"]
        self.data = reply.data
        self.pages = PdfReader(BytesIO(reply.data)).pages
        self.texts = [page.extract_text() for page in self.pages]
        self.text = "\n".join(self.texts)

    def lacks(self, *phrases):
        """In any case, since small capitals read back as lower case."""
        whole = squeezed(self.text).lower()
        return [phrase for phrase in phrases if squeezed(phrase).lower() not in whole]

    def holds(self, *phrases):
        lacking = self.lacks(*phrases)
        return [phrase for phrase in phrases if phrase not in lacking]

    def sizes(self):
        return {(round(page.mediabox.width), round(page.mediabox.height)) for page in self.pages}

    def shapes(self, page=0):
        """How many strokes, and how many shapes filled with ink, the page draws."""
        strokes, solids, colour = 0, 0, None
        for operands, operator in self.pages[page].get_contents().operations:
            if operator in (b"scn", b"g"):
                colour = max(operands)
            strokes += operator == b"S"
            solids += operator == b"f" and colour < 0.1
        return strokes, solids


def printed(app, *characters, query="", **table):
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "Trial", "characters": characters} | table)
    return Pdf(gm.get(f"/print.pdf?{query}"))
