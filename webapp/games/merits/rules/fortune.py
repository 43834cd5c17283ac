"""M16: a miss now is a die later."""

from dataclasses import replace

from webapp.engine.draft import Draft
from webapp.engine.headlines import Happening
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.skills import NOTCHES, Reaction

FORTUNE = Happening("fortune", "sparkles", "good", is_news=False)


def _notch(draft: Draft, who: Character, attribute: Reaction, by: int) -> None:
    fortune = Merits.of(draft.characters[who.id]).fortune
    draft.change_part(who, Merits, fortune=replace(fortune, **{attribute.value: fortune.of(attribute) + by}))


def spend(draft: Draft, who: Character, attribute: Reaction) -> None:
    if not Merits.of(who).fortune.of(attribute):
        raise Refusal(f"{who.name} has no Miss-Fortune under {titled(attribute)}.", "M16")
    _notch(draft, who, attribute, -1)
    draft.say(who, f"{who.name} erases a Miss-Fortune under {titled(attribute)}.", "M16")


def earn(draft: Draft, who: Character, under: Reaction | None) -> None:
    if not who.is_pc:
        return
    fortune = Merits.of(draft.characters[who.id]).fortune
    attribute = next((each for each in ([under] if under else Reaction) if fortune.of(each) < NOTCHES), None)
    if attribute is None:
        draft.say(who, f"There is no room for Miss-Fortune{f' under {titled(under)}' if under else ''}.", "M16")
        return
    _notch(draft, who, attribute, 1)
    text = f"{who.name} marks a Miss-Fortune under {titled(attribute)}"
    draft.say(who, f"{text}.", "M16")
    draft.headline(who, FORTUNE, text, "Miss-Fortune")
