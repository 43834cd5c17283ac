"""R1: what the GM keeps of an encounter. Its foes are those whose `encounter` is its name."""

from typing import Annotated

from webapp.engine.fields import UNQUOTED, Secret
from webapp.engine.values import MAX_NAME, Id, Line, Name, Text, record

MAX_ENCOUNTERS = 200
EncounterName = Annotated[str, Line(max_length=MAX_NAME)]
"""Empty for none."""


@record
class Encounter:
    id: Secret[Id] = ""
    name: Secret[Name] = "Encounter"
    notes: Secret[Annotated[Text, UNQUOTED]] = ""
