"""R6: states that no rule knows, such as "Invisible"."""

from typing import Literal

from webapp.engine.fields import WithName
from webapp.engine.values import Id, Name, record

MAX_TAGS = 30
Until = Literal["scene", "session"]


@record
class Tag:
    id: WithName[Id] = ""
    name: WithName[Name]
    until: WithName[Until | None] = None

    @property
    def lasts(self) -> str:
        return f"for this {self.until}" if self.until else "until it is taken off"
