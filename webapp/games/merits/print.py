"""What is printed of the Merits part."""

from collections.abc import Mapping

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed
from webapp.engine.table import Table
from webapp.engine.text import isolated_whole
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.injuries import cut
from webapp.games.merits.rules.part import Merit, Merits, Poison, PoisonDescription
from webapp.games.merits.rules.resistance import defences, with_sources
from webapp.games.merits.rules.side_effects import meaning
from webapp.printing.pdf import Data

_INVOKED = {None: "", "own": "invoked by its owner", "other": "invoked"}


def merits_data(who: Character, table: Table) -> Data:
    merits, own = Merits.of(who), defences(who, Scene.of(table).aspects)
    return {
        "tracks": [_track(merit) for merit in merits.tracks],
        "resists": _sourced(own.resists) + [f"not {isolated_whole(name)} (stripped)" for name in merits.stripped],
        "vulnerable": _sourced(own.vulnerable),
        "effects": [_effect(name, who, table.settings) for name in merits.effects],
        "injuries": [
            {"name": each.name, "severity": each.severity, "invoked": _INVOKED[each.invoked]}
            for each in merits.injuries
        ],
        "injury_slots": table.settings.injury_slots if who.is_pc else 0,
        "injured": merits.injured_this_session,
        "cut": cut(who),
        "lost_words": merits.lost_words,
        "poisons": [_poison(poison) for poison in merits.poisons],
    }


def _sourced(sources: Mapping[str, str]) -> list[str]:
    return with_sources({isolated_whole(name): isolated_whole(source) for name, source in sources.items()})


def _joined(*facts: object) -> str:
    return " · ".join(str(fact) for fact in facts if fact)


def _effect(name: str, who: Character, settings: Settings) -> str:
    facts = filter(None, (meaning(name, who, settings), Merits.of(who).effect_notes.get(name)))
    detail = ", ".join(isolated_whole(" ".join(fact.split())) for fact in facts)
    return f"{isolated_whole(name)} ({detail})" if detail else name


def _track(merit: Merit) -> Data:
    poison = merit.poison
    detail = _joined(
        merit.temporary and "temporary",
        merit.resists and f"resists {listed(map(isolated_whole, merit.resists))}",
        merit.vulnerable and f"vulnerable to {listed(map(isolated_whole, merit.vulnerable))}",
        poison and f"doses of {isolated_whole(poison.name)}: {counted(poison.boxes, 'tick')}, {_course(poison)}",
        merit.antidote and f"antidote to {'any poison' if merit.antidote is True else isolated_whole(merit.antidote)}",
    )
    # Burned boxes go last, so that a pencil works from the left.
    boxes = ["marked"] * merit.marked + ["open"] * merit.open + ["burned"] * merit.burned
    return {"name": merit.name, "text": merit.text, "detail": detail, "boxes": boxes}


def _course(poison: PoisonDescription) -> str:
    trigger = "each night" if poison.nightly else f"trigger: {isolated_whole(poison.trigger)}"
    harm = poison.harm and f"{isolated_whole(poison.harm)} harm"
    return ", ".join(filter(None, (poison.pattern, trigger, harm, poison.effect and isolated_whole(poison.effect))))


def _poison(poison: Poison) -> Data:
    detail = _joined(
        _course(poison),
        poison.latest and f"latest tick: {poison.latest}",
        poison.blocked and f"{counted(poison.blocked, 'tick')} negated",
        not poison.coming and "has run its course",
    )
    return {
        "name": poison.name,
        "detail": detail,
        "boxes": ["marked"] * poison.ticks + ["open"] * len(poison.coming),
        "levels": [*poison.levels[: poison.ticks], *(level or "negated" for level in poison.coming)],
    }
