"""R7: the things that a character carries, which no rule knows."""

from typing import Annotated

from webapp.engine.fields import UNQUOTED, OnSheet
from webapp.engine.values import Id, Name, Tally, Text, record

MAX_ITEMS = 200


@record
class Belonging:
    id: OnSheet[Id] = ""
    name: OnSheet[Name]
    count: OnSheet[Tally] = 1
    text: OnSheet[Annotated[Text, UNQUOTED]] = ""
