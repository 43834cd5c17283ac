"""G3: what everything that waits on a sheet has in common."""

from typing import ClassVar

from webapp.engine.values import Id, record


@record
class Pending:
    part: ClassVar[str]
    id: Id = ""
    sender: Id | None = None
    """The seat that sent it, which may also dismiss it."""
