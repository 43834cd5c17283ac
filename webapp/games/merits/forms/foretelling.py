"""Harm that has not landed, in one line."""

from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed
from webapp.engine.text import isolated
from webapp.engine.values import find
from webapp.games.merits.rules.part import Merits
from webapp.web.forms.waiting import Foretold


def _besides(who: Character, was: Merits, now: Merits) -> str:
    left = [effect for effect in now.effects if effect not in was.effects]
    left += [now.state] * (now.state != was.state)
    left += [f"with no resistance to {name}" for name in now.stripped if name not in was.stripped]
    return f"and leave {isolated(who.name)} {listed(left)}" if left else ""


def foretell(who: Character, after: Character) -> Foretold:
    was, now = Merits.of(who), Merits.of(after)
    more = _besides(who, was, now)
    if after.out_of_play:
        return Foretold("take", "the last open box", more)
    if injury := next((each for each in now.injuries if not find(was.injuries, each.id)), None):
        return Foretold("be an injury:", f"{isolated(injury.name)}, severity {injury.severity}", more)
    if poison := next((each for each in now.poisons if not find(was.poisons, each.id)), None):
        return Foretold("start", f"{counted(poison.boxes, 'tick')} of {isolated(poison.name)}", more)
    for before, merit in zip(was.tracks, now.tracks, strict=True):
        if marks := merit.marked - before.marked:
            return Foretold("mark", f"{counted(marks, 'box')} of {isolated(merit.name)}", more)
    return Foretold("mark", "nothing", more)
