"""What has left its mark on a character. Each game says what does, and a scar outlasts its healing."""

from dataclasses import replace
from typing import Annotated

from webapp.engine.fields import UNQUOTED, OnSheet
from webapp.engine.values import Id, Key, Limit, Name, Ordinal, Phrase, record

MAX_STORY = 1000
SCARS_KEPT = 200
"""Play then makes room for a new one."""
MAX_SCARS = 300
"""More than are kept, so that an undo can bring some back."""

Story = Annotated[str, Limit(max_length=MAX_STORY)]


@record
class When:
    """A time on the table's clock, as far as it is known."""

    chapter: OnSheet[Ordinal | None] = None
    session: OnSheet[Ordinal | None] = None
    scene: OnSheet[Ordinal | None] = None

    @property
    def words(self) -> str:
        return ", ".join(f"{unit} {number}" for unit, number in vars(self).items() if number)


@record
class Scar:
    id: OnSheet[Id] = ""
    kind: OnSheet[Key]
    """The key of a `Happening`."""
    name: OnSheet[Name]
    story: OnSheet[Annotated[Story, UNQUOTED]] = ""
    when: OnSheet[When] = When()
    healed: OnSheet[When | None] = None
    source: OnSheet[Annotated[Phrase, UNQUOTED]] = ""
    """For something that stays on the sheet until it heals, which one of its kind it is."""

    @property
    def healed_when(self) -> str:
        """As "in session 4, scene 2". It names the chapter only if that is another."""
        if not self.healed:
            return ""
        if self.healed == self.when and self.when.scene:
            return "in the same scene"
        chapter = None if self.healed.chapter == self.when.chapter else self.healed.chapter
        words = replace(self.healed, chapter=chapter).words
        return words and f"in {words}"

    @property
    def key(self) -> str:
        """What a screen knows it by. A wound that came with the sheet has no id."""
        return self.id or f"{self.kind}-{self.source}"

    def is_of(self, wound: "Scar") -> bool:
        return (self.kind, self.source) == (wound.kind, wound.source) and not self.healed
