"""The scars and headlines that an action leaves. They are read from the sheets, so a hand edit leaves them too."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import Happening
from webapp.engine.scars import MAX_STORY, Scar
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Part
from webapp.engine.table import Table
from webapp.engine.values import swapped


def scar_of(who: Character, wound: Scar) -> Scar | None:
    return next((scar for scar in reversed(who.scars) if scar.is_of(wound)), None)


def wounds_of(who: Character, settings: Settings) -> list[Scar]:
    """What is on the sheet now, and has yet to heal."""
    return [wound for key in who.parts for wound in who.book.games[key].wounds(who, settings)]


def is_unhealed(scar: Scar, wounds: Sequence[Scar]) -> bool:
    return any(map(scar.is_of, wounds))


def scars_of(who: Character, settings: Settings) -> list[Scar]:
    """Newest first. A wound that came with the sheet has no stored scar until it changes, and is listed with no id."""
    unrecorded = (wound for wound in wounds_of(who, settings) if not scar_of(who, wound))
    return sorted((*unrecorded, *who.scars), key=lambda scar: scar.when.scene is not None)[::-1]


def _retold(story: str, old: str, new: str) -> str:
    """The words on a wound are the last line of its scar's story, which keeps whatever else it says."""
    own = f"\n{story}".removesuffix(f"\n{old}").strip()
    return (own if own.endswith(f"\n{new}") or own == new else f"{own}\n{new}".strip())[:MAX_STORY]


def _follow_wounds(draft: Draft, who: Character, before: Sequence[Scar], after: Sequence[Scar]) -> None:
    for wound in after:
        if not is_unhealed(wound, before):
            draft.leave(who, replace(wound, when=draft.now, story=wound.story or draft.stories.get(who.id, "")))
    for old in before:
        who = draft.characters[who.id]
        scar, new = scar_of(who, old), next(filter(old.is_of, after), None)
        if scar and new:
            name = scar.name if new.name == old.name else new.name
            story = scar.story if new.story == old.story else _retold(scar.story, old.story, new.story)
            draft.change(who, scars=swapped(who.scars, replace(scar, name=name, story=story)))
        elif scar:
            draft.change(who, scars=swapped(who.scars, replace(scar, healed=draft.now)))
        elif new != old:
            draft.leave(who, new or replace(old, healed=draft.now))


def tell_state(draft: Draft, before: Character, part: Part, kind: Happening, words: str) -> None:
    """The headline for a part's new state. Those who see only the name get it if their word for it changes too."""
    after = draft.characters[before.id]
    is_shown = before.is_in_sight and after.is_in_sight
    is_their_word = not after.states if part.is_active else after.faring == part.state_in_words
    is_first = not any(each.about == (after.id,) and each.audience is Audience.NAME for each in draft.headlines)
    is_open = is_shown and is_their_word and is_first and before.faring != after.faring
    text = f"{after.name} {words}"
    draft.headline(after, kind, text, text, Audience.NAME if is_open else Audience.SHEET)


def follow(draft: Draft, earlier: Table) -> None:
    """Each game looks at the characters whose part of its own has changed."""
    for before in earlier.characters:
        after = draft.characters.get(before.id, before)
        for key in () if after is before else before.parts:
            if key in after.parts and after.parts[key] != before.parts[key]:
                game = earlier.book.games[key]
                was, now = list(game.wounds(before, draft.settings)), list(game.wounds(after, draft.settings))
                game.aftermath(draft, before, after)
                if was != now:
                    _follow_wounds(draft, after, was, now)
