"""The three parts, for the screens and the PDFs that still name them."""

from enum import StrEnum

from webapp.games import BOOK


class Part(StrEnum):
    TRINE = "trine"
    MERITS = "merits"
    PULP = "pulp"

    @property
    def label(self) -> str:
        return BOOK.games[self].part.label
