"""R6: putting tags on characters, and ending them as time passes."""

from collections.abc import Iterable
from typing import ClassVar

from webapp.engine.action import OnGroup
from webapp.engine.draft import Draft
from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import Character
from webapp.engine.tags import MAX_TAGS, Tag, Until
from webapp.engine.values import Name, match_key, record, swapped, without


def _take_off(draft: Draft, who: Character, tags: Iterable[Tag]) -> None:
    for tag in tags:
        draft.change(who, tags=without(draft.characters[who.id].tags, tag.id))
        draft.tell_openly(who, f"{who.name} loses the tag “{tag.name}”.", "R6")


def end_tags(draft: Draft, everyone: Iterable[Character], until: Until) -> None:
    for who in everyone:
        _take_off(draft, who, (tag for tag in who.tags if tag.until == until))


@record
class AddTag(OnGroup):
    """For someone who has a tag of that name, it changes when that one ends."""

    do: ClassVar[str] = "tag"
    name: Name
    until: Until | None = None

    def apply(self, draft: Draft) -> None:
        for who in map(draft.character, dict.fromkeys(self.who)):
            old = next((tag for tag in who.tags if match_key(tag.name) == match_key(self.name)), None)
            if not old and len(who.tags) >= MAX_TAGS:
                raise Refusal(f"{who.name} has {MAX_TAGS} tags, which is the most. Take one off first.", "R6")
            tag = Tag(id=old.id if old else draft.context.new_id(), name=self.name, until=self.until)
            draft.change(who, tags=swapped(who.tags, tag) if old else (*who.tags, tag))
            draft.tell_openly(who, f"{who.name} is tagged “{tag.name}”, {tag.lasts}.", "R6")


@record
class Untag(OnGroup):
    do: ClassVar[str] = "untag"
    name: Name

    def apply(self, draft: Draft) -> None:
        for who in map(draft.character, dict.fromkeys(self.who)):
            _take_off(draft, who, (tag for tag in who.tags if match_key(tag.name) == match_key(self.name)))
        if not draft.steps:
            raise Overtaken(f"The tag “{self.name}” is no longer there.", "R6")
