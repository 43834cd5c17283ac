"""The shapes of the API's replies. The views build these, and the OpenAPI document publishes them with their words."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict  # Before Python 3.12, pydantic cannot read the standard one.

Steps = Annotated[list[str], Field(description="What happened, in sentences for people. Their wording may change.")]
Dice = Annotated[dict[str, Any], Field(description="The result of a game's own roll: its `dice`, `outcome` and more.")]


class Health(TypedDict):
    ready: bool
    detail: NotRequired[str]


class SeatLink(TypedDict):
    """The key is shown only this once. Opening the `url` seats a browser."""

    key: str
    url: str


class NewTable(SeatLink):
    """The table's id, and the GM's seat. The key is shown only this once."""

    id: str


class Previewed(TypedDict):
    """What an action would do."""

    steps: Steps


class Applied(TypedDict):
    """What an action did. Its `entry` in the log has the number of the `revision` that it made."""

    entry: int
    revision: int
    steps: Steps
    roll: NotRequired[Dice]
    ids: NotRequired[Annotated[list[str], Field(description="The ids of the characters that it added, in order.")]]


class LogEntry(TypedDict):
    entry: int
    steps: Steps
    do: Annotated[str, Field(description="The action's name, or `portrait` for a new portrait.")]
    by: Annotated[str, Field(description="The name of the seat that sent it.")]
    at: Annotated[str, Field(json_schema_extra={"format": "date-time"})]
    undone: bool
    roll: NotRequired[Dice]


class LogPage(TypedDict):
    """The newest entries come first. Read on until a page is empty."""

    entries: list[LogEntry]


class Revision(TypedDict):
    revision: int


class Problem(TypedDict):
    title: str
    status: int
    detail: Annotated[str, Field(description="The cause, in a sentence for people. Its wording may change.")]
    rule: NotRequired[Annotated[str, Field(description="The label of the rule that forbids it.")]]
    later: NotRequired[Annotated[list[int], Field(description="The entries that are in an undo's way.")]]
    now: NotRequired[Annotated[dict[str, Any], Field(description="By path, what has changed since an edit's `was`.")]]
