"""What is printed of the Merits part."""

from collections.abc import Iterator, Mapping

from webapp.engine.sheet import Character
from webapp.engine.steps import counted, listed, titled
from webapp.engine.table import Table
from webapp.engine.text import isolated_whole
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.house_rules import HouseRules, house
from webapp.games.merits.rules.injuries import cut
from webapp.games.merits.rules.part import Merit, Merits, Poison, PoisonDescription
from webapp.games.merits.rules.placing import TURNING_COST
from webapp.games.merits.rules.pool import MAX_POOL
from webapp.games.merits.rules.resistance import defences, with_sources
from webapp.games.merits.rules.side_effects import meaning
from webapp.games.merits.rules.skills import NOTCHES, Reaction
from webapp.printing.paper import Data, Paper, Reminders, boxes
from webapp.resources import TEMPLATES

_INVOKED = {None: "", "own": "invoked by its owner", "other": "invoked"}


def _data(who: Character, table: Table) -> Data:
    merits, own = Merits.of(who), defences(who, Scene.of(table).aspects)
    return {
        "is_pc": who.is_pc,
        "tracks": [_track(merit) for merit in merits.tracks],
        "skills": [{"name": each.name, "level": each.level} for each in merits.skills],
        "attributes": [
            {
                "name": titled(each),
                "level": merits.attributes.of(each),
                "notches": boxes(merits.fortune.of(each), NOTCHES),
            }
            for each in Reaction
        ],
        "rolls": merits.rolls,
        "words_owed": merits.words_owed,
        "resists": _sourced(own.resists) + [f"not {isolated_whole(name)} (stripped)" for name in merits.stripped],
        "vulnerable": _sourced(own.vulnerable),
        "effects": [_effect(name, who, house(table)) for name in merits.effects],
        "injuries": [
            {"name": each.name, "severity": each.severity, "invoked": _INVOKED[each.invoked]}
            for each in merits.injuries
        ],
        "injury_slots": house(table).injury_slots if who.is_pc else 0,
        "injured": merits.injured_this_session,
        "cut": cut(who),
        "lost_words": merits.lost_words,
        "poisons": [_poison(poison) for poison in merits.poisons],
    }


def _sourced(sources: Mapping[str, str]) -> list[str]:
    return with_sources({isolated_whole(name): isolated_whole(source) for name, source in sources.items()})


def _joined(*facts: object) -> str:
    return " · ".join(str(fact) for fact in facts if fact)


def _effect(name: str, who: Character, settings: HouseRules) -> str:
    facts = filter(None, (meaning(name, who, settings), Merits.of(who).effect_notes.get(name)))
    detail = ", ".join(isolated_whole(" ".join(fact.split())) for fact in facts)
    return f"{isolated_whole(name)} ({detail})" if detail else name


def _track(merit: Merit) -> Data:
    poison = merit.poison
    detail = _joined(
        merit.attack and f"attack: {isolated_whole(str(merit.attack))}",
        merit.temporary and "temporary",
        merit.resists and f"resists {listed(map(isolated_whole, merit.resists))}",
        merit.vulnerable and f"vulnerable to {listed(map(isolated_whole, merit.vulnerable))}",
        poison and f"doses of {isolated_whole(poison.name)}: {counted(poison.boxes, 'tick')}, {_course(poison)}",
        merit.antidote and f"antidote to {'any poison' if merit.antidote is True else isolated_whole(merit.antidote)}",
    )
    # Burned boxes go last, so that a pencil works from the left.
    states = boxes(merit.marked, merit.marked + merit.open) + ["solid"] * merit.burned
    return {"name": merit.name, "text": merit.text, "detail": detail, "boxes": states}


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


def _reminders(table: Table) -> Reminders:
    settings = house(table)
    levels = ", ".join(f"{level} {settings.harm_boxes.of(level)}" for level in Level)
    harm = (
        f"Boxes: {levels}. Resistance lowers it a step (medium to nothing); vulnerability raises medium or high. "
        f"It all goes on one merit, +{TURNING_COST} if turned from its target. A hero with no open box dies."
    )
    own = [
        f"{isolated_whole(kind.name)}: {isolated_whole(effect.name)}"
        + (f" ({isolated_whole(' '.join(effect.text.split()))})" if effect.text else "")
        for kind in settings.harm_types
        if (effect := kind.side_effect)
    ]
    standard = "Acidic strips a resistance, blast spreads, bludgeoning knocks back, cold freezes, hacking brutalizes"
    injury = [("Injury.", "Once a session, take one to spare a merit. Invoked, it cuts a check by its severity.")]
    cut = "the highest dice" if settings.cut_takes == "highest" else "dice from the pool"
    check = (
        f"A d6 for each level and aid, up to {MAX_POOL}. A cut takes {cut}. The best left hits on 6, glances on 4–5."
    )
    return [
        ("Check.", check),
        ("Harm.", harm),
        *(injury if settings.injury_slots else ()),
        ("On a 6.", "; ".join((standard, *own)) + "."),
    ]


def _in_scene(who: Character, table: Table) -> dict[str, list[str]]:
    return {"In this scene": [aspect.name for aspect in Scene.of(table).aspects if who.id in aspect.on]}


def _aspects(table: Table) -> Iterator[tuple[str, str, str]]:
    for aspect in Scene.of(table).aspects:
        on = [who.name for who in table.characters if who.id in aspect.on]
        facts = {"on": on, "resists": aspect.resists, "vulnerable to": aspect.vulnerable}
        said = (f"{lead} {listed(map(isolated_whole, names))}" for lead, names in facts.items() if names)
        yield "Scene aspect", aspect.name, _joined(*said)


PAPER = Paper(
    template=TEMPLATES / "games/merits/print.typ",
    data=_data,
    reminders=_reminders,
    under_name=_in_scene,
    above_summary=_aspects,
    not_in_summary=["text", "detail", "lost_words", "skills"],
)
