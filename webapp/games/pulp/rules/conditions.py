"""P5: the Conditions."""

from enum import StrEnum
from typing import Annotated

from webapp.engine.fields import Fact, OnSheet, Public
from webapp.engine.values import Name, Phrase, Tally, record
from webapp.games.pulp.rules.abilities import Ability


class Condition(StrEnum):
    """Lowest first."""

    BAMBOOZLED = "bamboozled"
    BRUISED = "bruised"
    BLOODIED = "bloodied"
    BATTERED = "battered"
    BROKEN = "broken"


KNACKS = (Condition.BAMBOOZLED, Condition.BROKEN)


@record
class ConditionNames:
    bamboozled: Public[Name] = "Bamboozled"
    bruised: Public[Name] = "Bruised"
    bloodied: Public[Name] = "Bloodied"
    battered: Public[Name] = "Battered"
    broken: Public[Name] = "Broken"

    def of(self, condition: Condition) -> str:
        return str(getattr(self, condition))


@record
class Suffered:
    """A marked Condition."""

    session: OnSheet[Tally | None] = None
    """Left out of a file, it is the current session. 0 is before this table's first."""
    impairs: OnSheet[Annotated[Ability | None, Fact(gm_edits="pick an Impairment", goes_with_item=True)]] = None
    note: OnSheet[Phrase] = ""
