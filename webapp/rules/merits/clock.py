"""What the clock does to merits."""

from collections.abc import Sequence
from dataclasses import replace

from webapp.rules.action import Choice
from webapp.rules.merits.poisons import antidotes_for, tick
from webapp.rules.merits.side_effects import end_effect
from webapp.rules.merits.tracks import change_merits, merits_of
from webapp.rules.moments import Moment
from webapp.rules.sheet import Character
from webapp.rules.steps import Step, listed
from webapp.rules.turn import Turn


def pass_time(turn: Turn, moment: Moment, everyone: Sequence[Character]) -> None:
    if moment in (Moment.FRESH_SCENE, Moment.CONTINUING_SCENE, Moment.CHAPTER_END):
        for aspect in turn.table.aspects:
            turn.announce(f"The scene aspect “{aspect.name}” ends.", "M7")
        turn.table = replace(turn.table, aspects=())
    holders = [who for who in everyone if any(merit.antidote for merit in merits_of(who).tracks)]
    for who in everyone:
        if moment in (Moment.FRESH_SCENE, Moment.CHAPTER_END):
            _end_side_effects(turn, who)
        elif moment is Moment.NIGHT:
            _tick_poisons(turn, who, holders)
        elif moment is Moment.NEW_SESSION and merits_of(who).injured_this_session:
            change_merits(turn, who, injured_this_session=False)
            turn.say(who, f"{who.name} may take an injury again.", "M8")


def _end_side_effects(turn: Turn, who: Character) -> None:
    merits = merits_of(who)
    for effect in merits.effects:
        end_effect(turn, who, effect)
    if merits.stripped:
        change_merits(turn, who, stripped=())
        turn.say(who, f"{who.name}'s resistance to {listed(merits.stripped)} is no longer stripped.", "M6")


def _tick_poisons(turn: Turn, who: Character, holders: Sequence[Character]) -> None:
    for poison in merits_of(who).poisons:
        if not poison.nightly:
            continue
        if poison.coming and poison.coming[0]:
            # A few names are a reminder. Hundreds, for each of hundreds of victims, would bury the log.
            able = [holder for holder in holders if antidotes_for(holder, poison)][:6]
            for holder in able:
                text = f"{holder.name} holds an antidote for {who.name}'s {poison.name}."
                turn.steps.append(Step(text, "M11", reveals=(who.id, holder.id)))
        tick(turn, turn.characters[who.id], poison, Choice())
