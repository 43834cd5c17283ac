"""The headlines and scars of merits."""

from collections.abc import Iterator

from webapp.engine.aftermath import tell_state
from webapp.engine.draft import Draft
from webapp.engine.headlines import DEATH, FALL, HEALING, RETURN, Happening
from webapp.engine.scars import Scar
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.values import find
from webapp.games.merits.rules.checks import CHECK
from webapp.games.merits.rules.fortune import FORTUNE
from webapp.games.merits.rules.injuries import LOST_WORD
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.side_effects import GAME_EFFECTS, SIDE_EFFECT

INJURY = Happening("injury", "bandage", "bad", "Injury", is_remembered=True)
FROZEN = Happening("frozen", "snowflake", "cool")
POISONED = Happening("poisoned", "flask-conical", "bad", is_remembered=True)
HAPPENINGS = (INJURY, FROZEN, POISONED, SIDE_EFFECT, CHECK, FORTUNE, LOST_WORD)


def wounds(who: Character, _settings: Settings) -> Iterator[Scar]:
    return (Scar(kind=INJURY.key, name=each.name, source=each.id) for each in Merits.of(who).injuries)


def _tell_new_state(draft: Draft, before: Character, who: Character) -> None:
    was, now = Merits.of(before), Merits.of(who)
    if now.state == "dead":
        tell_state(draft, before, now, DEATH, "dies")
        draft.scar(who, DEATH, "Died")
    elif now.state == "unstable":
        tell_state(draft, before, now, DEATH, "is unstable")
        draft.scar(who, DEATH, "Became unstable")
    elif now.state == "defeated":
        tell_state(draft, before, now, FALL, "falls")
    elif was.state == "defeated":
        tell_state(draft, before, now, RETURN, "is back in the fight")
    else:
        tell_state(draft, before, now, RETURN, "returns")
        draft.scar(who, RETURN, "Came back from death" if was.state == "dead" else "Became stable again")


def _tell_side_effects(draft: Draft, was: Merits, who: Character) -> None:
    now = Merits.of(who)
    for effect in (each for each in now.effects if each not in was.effects):
        verb = "is" if effect in GAME_EFFECTS else "suffers a side-effect:"
        draft.headline(who, FROZEN if effect == "frozen" else SIDE_EFFECT, f"{who.name} {verb} {effect}", effect)
    for name in (each for each in now.stripped if each not in was.stripped):
        draft.headline(who, SIDE_EFFECT, f"{who.name} loses their resistance to {name}", f"resistance to {name}")


def tell(draft: Draft, before: Character, who: Character) -> None:
    was, now = Merits.of(before), Merits.of(who)
    if now.state != was.state:
        _tell_new_state(draft, before, who)
    for injury in (each for each in now.injuries if not find(was.injuries, each.id)):
        draft.headline(who, INJURY, f"{who.name} takes an injury: {injury.name}", injury.name)
    for injury in (each for each in was.injuries if not find(now.injuries, each.id)):
        draft.headline(who, HEALING, f"{who.name}'s {injury.name} is mended", injury.name)
    for poison in (each for each in now.poisons if not find(was.poisons, each.id)):
        draft.headline(who, POISONED, f"{who.name} is poisoned: {poison.name}", poison.name)
    _tell_side_effects(draft, was, who)
