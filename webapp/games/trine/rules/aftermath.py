"""The headlines and scars of Attributes."""

from webapp.engine.aftermath import tell_state
from webapp.engine.draft import Draft
from webapp.engine.headlines import FALL, RETURN
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.games.trine.rules.part import Trine


def tell(draft: Draft, before: Character, who: Character) -> None:
    was, now = Trine.of(before), Trine.of(who)
    if emptied := [aspect.label for aspect in now.incapacitated if aspect not in was.incapacitated]:
        draft.scar(who, FALL, f"Incapacitated in {listed(emptied)}")
    if was.is_active and not now.is_active:
        tell_state(draft, before, now, FALL, "is Incapacitated" if who.is_pc else "falls")
    elif now.is_active and not was.is_active:
        tell_state(draft, before, now, RETURN, "is back in the fight")
