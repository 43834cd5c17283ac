"""What the clock does to merits."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.engine.clock import Moment
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.sheet import Character
from webapp.engine.steps import Step, listed
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.placing import MeritChoice
from webapp.games.merits.rules.poisons import antidotes_for, tick
from webapp.games.merits.rules.side_effects import end_effect


def pass_time(draft: Draft, moment: Moment, everyone: Sequence[Character]) -> None:
    if moment in (Moment.FRESH_SCENE, Moment.CONTINUING_SCENE, Moment.CHAPTER_END):
        for aspect in Scene.of(draft.table).aspects:
            draft.announce(f"The scene aspect “{aspect.name}” ends.", "M7")
        draft.table = replace(Scene.of(draft.table), aspects=())
    holders = [who for who in everyone if any(merit.antidote for merit in Merits.of(who).tracks)]
    for who in everyone:
        if moment in (Moment.FRESH_SCENE, Moment.CHAPTER_END):
            _end_side_effects(draft, who)
        elif moment is Moment.NIGHT:
            _tick_poisons(draft, who, holders)
        elif moment is Moment.NEW_SESSION and Merits.of(who).injured_this_session:
            draft.change_part(who, Merits, injured_this_session=False)
            draft.say(who, f"{who.name} may take an injury again.", "M8")


def _end_side_effects(draft: Draft, who: Character) -> None:
    merits = Merits.of(who)
    for effect in merits.effects:
        end_effect(draft, who, effect)
    if merits.stripped:
        draft.change_part(who, Merits, stripped=())
        draft.say(who, f"{who.name}'s resistance to {listed(merits.stripped)} is no longer stripped.", "M6")


def _tick_poisons(draft: Draft, who: Character, holders: Sequence[Character]) -> None:
    for poison in Merits.of(who).poisons:
        if not poison.nightly:
            continue
        if poison.coming and poison.coming[0]:
            # A few names are a reminder. Hundreds, for each of hundreds of victims, would bury the log.
            able = [holder for holder in holders if antidotes_for(holder, poison)][:6]
            for holder in able:
                text = f"{holder.name} holds an antidote for {who.name}'s {poison.name}."
                draft.steps.append(Step(text, "M11", Audience.SHEET, (who.id, holder.id)))
        tick(draft, draft.characters[who.id], poison, MeritChoice())
