"""The headlines and scars of Stress and Conditions."""

from collections.abc import Iterator

from webapp.engine.aftermath import tell_state
from webapp.engine.draft import Draft
from webapp.engine.headlines import DEATH, FALL, HEALING, RETURN, Happening
from webapp.engine.scars import Scar, When
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.games.pulp.rules.house_rules import HouseRules, house
from webapp.games.pulp.rules.part import Pulp

CONDITION = Happening("condition", "bandage", "bad", "Condition", is_remembered=True)
SACRIFICE = Happening("sacrifice", "flame", "bad", is_remembered=True)
LEAVING = Happening("leaving", "flag", is_remembered=True)
ADVANCE = Happening("advance", "chevrons-up", "good", is_remembered=True)
MANIFESTATION = Happening("manifestation", "sparkles", "cool", is_remembered=True)
ROLL = Happening("ability_roll", "dices")
HAPPENINGS = (CONDITION, SACRIFICE, LEAVING, ADVANCE, MANIFESTATION, ROLL)


def wounds(who: Character, settings: Settings) -> Iterator[Scar]:
    for condition, suffered in Pulp.of(who).conditions.items():
        name, when = HouseRules.of(settings).condition_names.of(condition), When(session=suffered.session or None)
        yield Scar(kind=CONDITION.key, name=name, story=suffered.note, when=when, source=condition.value)


def tell_advance(draft: Draft, who: Character) -> None:
    draft.headline(who, ADVANCE, f"{who.name} earns an Advance", "Advance")
    draft.scar(who, ADVANCE, "Earned an Advance")


def _tell_new_state(draft: Draft, before: Character, who: Character) -> None:
    was, now = Pulp.of(before), Pulp.of(who)
    if now.state == "dead":
        tell_state(draft, before, now, DEATH, "dies")
        draft.scar(who, DEATH, "Died")
    elif now.state == "dying":
        tell_state(draft, before, now, FALL, "is dying")
    elif now.state == "retired":
        tell_state(draft, before, now, LEAVING, "retires")
        draft.scar(who, LEAVING, "Retired")
    elif was.state == "dying":
        tell_state(draft, before, now, RETURN, "is spared")
        draft.scar(who, RETURN, "Spared at death's door")
    elif was.state in was.final_states:
        tell_state(draft, before, now, RETURN, "returns")
        draft.scar(who, RETURN, "Came back from death" if was.state == "dead" else "Came out of retirement")
    elif now.state == "conceded":
        tell_state(draft, before, now, LEAVING, "concedes")
    elif now.state == "taken_out":
        tell_state(draft, before, now, FALL, "is Taken Out")
    else:
        tell_state(draft, before, now, RETURN, "is back in")


def _tell_conditions(draft: Draft, was: Pulp, who: Character) -> None:
    now, names = Pulp.of(who), house(draft).condition_names
    for name in (names.of(each) for each in now.conditions if each not in was.conditions):
        draft.headline(who, CONDITION, f"{who.name} takes a Condition: {name}", name)
    if healed := [names.of(each) for each in was.conditions if each not in now.conditions]:
        draft.headline(who, HEALING, f"{who.name} is no longer {listed(healed, 'or')}", listed(healed, "or"))


def tell(draft: Draft, before: Character, who: Character) -> None:
    was, now = Pulp.of(before), Pulp.of(who)
    if now.sacrifice_used and not was.sacrifice_used:
        if who.id not in draft.stories:  # Its box was marked by hand, so no roll has told of it.
            draft.headline(who, SACRIFICE, f"{who.name} makes a Sacrifice", "Sacrifice")
        draft.scar(who, SACRIFICE, "Made a Sacrifice")
        if now.may_push_on and now.state == "taken_out":
            draft.headline(who, FALL, f"{who.name} stays Taken Out", "stays Taken Out")
    if now.state != was.state:
        _tell_new_state(draft, before, who)
    if now.manifestations > was.manifestations or (now.manifestation_used and not was.manifestation_used):
        draft.headline(who, MANIFESTATION, f"{who.name} manifests", f"{who.name} manifests")
        draft.scar(who, MANIFESTATION, "Manifested")
    if now.advanced and not was.advanced:
        tell_advance(draft, who)
    _tell_conditions(draft, was, who)
