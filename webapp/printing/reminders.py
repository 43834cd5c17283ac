"""Each part's harm rules in a few lines, as this table plays them."""

from itertools import groupby

from webapp.engine.settings import Settings
from webapp.engine.steps import titled
from webapp.engine.text import isolated_whole
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.placing import TURNING_COST
from webapp.games.parts import Part
from webapp.games.pulp.rules.defeat import STRESS_FOR
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import opposite_of

Lines = list[tuple[str, str]]
"""Each a lead in bold, and what follows it."""


def reminders(settings: Settings) -> dict[Part, Lines]:
    return {Part.TRINE: _damage(settings), Part.MERITS: _harm(settings), Part.PULP: _defeats(settings)}


def _types(aspect: Aspect, settings: Settings) -> str:
    pairs: dict[frozenset[str], str] = {}
    for kind in settings.damage_types:
        if kind.aspect == aspect:
            names = list(filter(None, (kind.name, opposite_of(kind, settings.damage_types))))
            pairs.setdefault(frozenset(names), "/".join(isolated_whole(titled(name)) for name in names))
    return ", ".join(pairs.values())


def _damage(settings: Settings) -> Lines:
    rounded = "down" if settings.rounding == "down" else "to the nearest"
    damage = (
        "Subtract armor of its type; with none, add armor of the opposite type. Then subtract Aspect armor. "
        f"Each dash spares a third (round what is left {rounded}, at least 1). Spread it over the Aspect; "
        "all at 0 is Incapacitated."
    )
    types = [(f"{aspect.label}:", f"{names}.") for aspect in Aspect if (names := _types(aspect, settings))]
    return [("Damage.", damage), *types]


def _harm(settings: Settings) -> Lines:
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
    return [("Harm.", harm), *(injury if settings.injury_slots else ()), ("On a 6.", "; ".join((standard, *own)) + ".")]


def _defeats(settings: Settings) -> Lines:
    costs = ", ".join(
        f"{' or '.join(rank.capitalize() for rank in ranks)} {stress}"
        for stress, ranks in groupby(STRESS_FOR, STRESS_FOR.__getitem__)
    )
    shrinks = " Impaired Courage leaves one Stress box." * settings.impaired_courage_shrinks_stress
    defeat = (
        f"Stress for losing by {costs}. Past the last box you are Taken Out: count the excess up your Conditions "
        f"and mark the next free one, which makes an Ability Terrible.{shrinks}"
    )
    penalty = ", −1 for each earlier Condition," * settings.sacrifice_penalty
    spared = "without" if settings.sacrifice_spares_condition else "and keep"
    return [
        ("Defeat.", defeat),
        ("Concede", f"once a {settings.concession_returns} to leave and clear all Stress."),
        ("Sacrifice:", f"roll Courage{penalty} and on Fair or better stay in, {spared} the new Condition."),
        ("An Advance", f"costs {settings.advance_cost} experience."),
    ]
