"""What is printed of the Stress & Conditions part."""

from itertools import groupby

from webapp.engine.sheet import Character
from webapp.engine.steps import signed
from webapp.engine.table import Table
from webapp.engine.text import isolated_whole
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.aspects import USUAL_KINDS
from webapp.games.pulp.rules.conditions import KNACKS, Condition
from webapp.games.pulp.rules.defeat import STRESS_FOR
from webapp.games.pulp.rules.house_rules import HouseRules, house
from webapp.games.pulp.rules.part import MAX_MANIFESTATIONS, Pulp
from webapp.printing.paper import Data, Paper, Reminders, boxes
from webapp.resources import TEMPLATES


def _data(who: Character, table: Table) -> Data:
    pulp, settings = Pulp.of(who), house(table)
    return {
        "foe": pulp.foe.rank.label if pulp.foe else None,
        "aspects": [{"name": each.name, "kind": each.kind, "used": each.used} for each in pulp.aspects],
        "usual_aspects": USUAL_KINDS,
        "ranks": [rank.label for rank in Rank],
        "abilities": [_ability(pulp, ability) for ability in Ability],
        "stress": boxes(pulp.stress, pulp.stress_boxes(settings)),
        "conditions": [_condition(pulp, condition, settings) for condition in pulp.ladder],
        "used": {
            "Concession": pulp.concession_used,
            "Sacrifice": pulp.sacrifice_used,
            "Manifestation": pulp.manifestation_used,
        },
        "manifestations": boxes(pulp.manifestations, MAX_MANIFESTATIONS),
        "surge": None if pulp.surge is None else signed(pulp.surge),
        "may_push_on": pulp.may_push_on,
        "xp": pulp.xp,
        "advanced": pulp.advanced,
        "power": pulp.power,
        "power_max": pulp.power_max,
    }


def _ability(pulp: Pulp, ability: Ability) -> Data:
    return {
        "name": ability.label,
        "rank": pulp.rank(ability).capitalize(),
        "bonus": signed(pulp.rank(ability).bonus),
        "was": signed(pulp.abilities[ability].bonus) if pulp.is_impaired(ability) else None,
        "notable": pulp.rank(ability) is not Rank.POOR,
    }


def _condition(pulp: Pulp, condition: Condition, settings: HouseRules) -> Data:
    facts = []
    if suffered := pulp.conditions.get(condition):
        unpicked = "the GM picks what it impairs" if condition in pulp.awaiting_impairment else ""
        impairs = f"impairs {suffered.impairs.label}" if suffered.impairs else unpicked
        when = f"session {suffered.session}" if suffered.session else "an earlier session"
        facts = [impairs, when, "\n".join(map(isolated_whole, suffered.note.splitlines()))]
    return {
        "name": settings.condition_names.of(condition),
        "knack": condition in KNACKS,
        "marked": bool(suffered),
        "detail": " · ".join(filter(None, facts)),
    }


def _reminders(table: Table) -> Reminders:
    settings = house(table)
    costs = ", ".join(
        f"{stress} by {' or '.join(rank.capitalize() for rank in ranks)}"
        for stress, ranks in groupby(STRESS_FOR, STRESS_FOR.__getitem__)
    )
    shrinks = " Impaired Courage leaves one Stress box." * settings.impaired_courage_shrinks_stress
    defeat = (
        f"The Stress for losing is {costs}. Past the last box you are Taken Out: count the excess up your Conditions "
        f"and mark the next free one, which makes an Ability Terrible.{shrinks}"
    )
    penalty = ", −1 for each earlier Condition," * settings.sacrifice_penalty
    spared = "without" if settings.sacrifice_spares_condition else "and keep"
    return [
        ("Roll", f"dice + Ability − opposition: 0 or more succeeds. An Aspect adds {settings.aspect_bonus}."),
        ("Defeat.", defeat),
        ("Concede", f"once a {settings.concession_returns} to leave and clear all Stress."),
        ("Sacrifice:", f"roll Courage{penalty} and on Fair or better stay in, {spared} the new Condition."),
        ("An Advance", f"costs {settings.advance_cost} experience."),
    ]


PAPER = Paper(
    template=TEMPLATES / "games/pulp/print.typ",
    data=_data,
    # With every box that a hero can come to have.
    blank=Pulp(abilities={Ability.COURAGE: Rank.LEGENDARY}, knacks=("bamboozled", "broken")),
    reminders=_reminders,
    not_in_summary=["detail", "aspects"],
)
