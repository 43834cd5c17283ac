"""M6: what a hit does besides marking boxes."""

from webapp.engine.draft import Draft
from webapp.engine.headlines import Happening
from webapp.engine.sheet import Character
from webapp.engine.steps import sentence
from webapp.engine.values import MAX_KEYS, match_key, spelt_as_in
from webapp.games.merits.rules.house_rules import HouseRules, house
from webapp.games.merits.rules.part import Merits, WaitingHarm
from webapp.games.merits.rules.resistance import Defences

SIDE_EFFECT = Happening("side-effect", "zap", "cool")
THAWING = frozenset({"flame", "bludgeoning", "blast"})
WITH_SIDE_EFFECT = frozenset({"acidic", "blast", "bludgeoning", "cold", "hacking"})
GAME_EFFECTS = frozenset({"frozen", "brutalized"})
"""The game's own lasting side-effects. One that the GM names may be any kind of word."""


def lasting_effects(settings: HouseRules) -> list[str]:
    written = (kind.side_effect for kind in settings.harm_types)
    return [*sorted(GAME_EFFECTS), *(each.name for each in written if each and each.lasting)]


def is_brutalized_foe(who: Character) -> bool:
    return not who.is_pc and "brutalized" in (who.part(Merits) or Merits()).effects


def aiding_effects(who: Character) -> list[str]:
    """Those that anyone may use as an aspect. Being brutalized has a rule of its own."""
    return [effect for effect in Merits.of(who).effects if effect != "brutalized"]


def meaning(effect: str, who: Character, settings: HouseRules) -> str:
    """What a lasting side-effect does to this character."""
    if effect == "frozen":
        return "stuck fast"
    if effect == "brutalized":
        return "1 cut on their next action" if who.is_pc else "+1 aspect to whoever opposes their next action"
    written = (kind.side_effect for kind in settings.harm_types)
    return next((each.text for each in written if each and match_key(each.name) == match_key(effect)), "")


def end_effect(draft: Draft, who: Character, effect: str, lead: str = "") -> None:
    merits = Merits.of(draft.characters[who.id])
    notes = {name: note for name, note in merits.effect_notes.items() if name != effect}
    draft.change_part(who, Merits, effects=tuple(e for e in merits.effects if e != effect), effect_notes=notes)
    over = f"is no longer {effect}" if effect in GAME_EFFECTS else f"is rid of the side-effect “{effect}”"
    draft.say(who, f"{lead}{who.name} {over}.", "M6")


def follow(draft: Draft, who: Character, hit: WaitingHarm, before: Defences) -> None:
    """Thawing, and then the side-effect of each type that was not resisted before the hit."""
    if "frozen" in Merits.of(who).effects and THAWING.intersection(hit.types):
        end_effect(draft, who, "frozen", "The hit breaks the ice: ")
    written = {match_key(kind.name) for kind in house(draft).harm_types if kind.side_effect}
    for name in hit.types if hit.six else ():
        if name not in before.resists:
            _side_effect(draft, who, name, hit, before)
        elif match_key(name) in (WITH_SIDE_EFFECT - {"blast"}) | written:
            draft.say(who, f"{who.name} resists {name}, so it has no side-effect.", "M6")


def _side_effect(draft: Draft, who: Character, name: str, hit: WaitingHarm, before: Defences) -> None:
    if name == "bludgeoning":
        draft.say(who, f"Knockback: {who.name} is shoved to somewhere nearby.", "M6")
        draft.headline(who, SIDE_EFFECT, f"{who.name} is knocked back", "knocked back")
    elif name == "cold":
        _start_effect(draft, who, "frozen", hit.note)
    elif name == "hacking":
        _start_effect(draft, who, "brutalized")
    elif name == "acidic" and hit.strip:
        _strip(draft, who, hit.strip, before)
    for kind in house(draft).harm_types:
        if (effect := kind.side_effect) and match_key(kind.name) == match_key(name):
            if effect.lasting:
                _start_effect(draft, who, effect.name)
            else:
                draft.say(who, sentence(f"{who.name} suffers the side-effect “{effect.name}”", effect.text), "M6")
                draft.headline(who, SIDE_EFFECT, f"{who.name} suffers a side-effect: {effect.name}", effect.name)


def _start_effect(draft: Draft, who: Character, effect: str, note: str = "") -> None:
    merits = Merits.of(draft.characters[who.id])
    effect, notes = spelt_as_in(merits.effects, effect) or effect, dict(merits.effect_notes)
    if effect not in merits.effects and len(merits.effects) >= MAX_KEYS:  # G8: a six may not bring a refusal.
        draft.say(who, f"{who.name} has {MAX_KEYS} lasting side-effects, and no room for “{effect}”.", "M6")
        return
    if note:
        notes[effect] = "; ".join(filter(None, (notes.get(effect), note)))
    draft.change_part(who, Merits, effects=tuple(dict.fromkeys((*merits.effects, effect))), effect_notes=notes)
    details = ", ".join(filter(None, (meaning(effect, who, house(draft)), note)))
    still = "still " if effect in merits.effects else ""
    state = f"is {still}{effect}" if effect in GAME_EFFECTS else f"{still}has the lasting side-effect “{effect}”"
    draft.say(who, sentence(f"{who.name} {state}", details), "M6")


def _strip(draft: Draft, who: Character, resistance: str, before: Defences) -> None:
    if resistance not in before.resists:
        draft.say(who, f"{who.name} has no resistance to {resistance} for the acid to strip.", "M6")
        return
    draft.change_part(who, Merits, stripped=(*Merits.of(who).stripped, resistance))
    draft.say(who, f"The acid strips {who.name}'s resistance to {resistance} for this scene.", "M6")
