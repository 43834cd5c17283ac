"""What is printed of the Stress & Conditions part."""

from webapp.engine.settings import Settings
from webapp.engine.steps import signed
from webapp.engine.text import isolated_whole
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.conditions import KNACKS, Condition
from webapp.games.pulp.rules.part import MAX_MANIFESTATIONS, Pulp
from webapp.printing.pdf import Data


def stress_data(pulp: Pulp, settings: Settings) -> Data:
    return {
        "ranks": [rank.label for rank in Rank],
        "abilities": [_ability(pulp, ability) for ability in Ability],
        "stress": _boxes(pulp.stress, pulp.stress_boxes(settings)),
        "conditions": [_condition(pulp, condition, settings) for condition in pulp.ladder],
        "used": {
            "Concession": pulp.concession_used,
            "Sacrifice": pulp.sacrifice_used,
            "Manifestation": pulp.manifestation_used,
        },
        "manifestations": _boxes(pulp.manifestations, MAX_MANIFESTATIONS),
        "surge": None if pulp.surge is None else signed(pulp.surge),
        "may_push_on": pulp.may_push_on,
        "xp": pulp.xp,
        "advanced": pulp.advanced,
        "power": pulp.power,
        "power_max": pulp.power_max,
    }


def _boxes(marked: int, boxes: int) -> list[str]:
    return ["marked"] * marked + ["open"] * (boxes - marked)


def _ability(pulp: Pulp, ability: Ability) -> Data:
    return {
        "name": ability.label,
        "rank": pulp.rank(ability).capitalize(),
        "bonus": signed(pulp.rank(ability).bonus),
        "was": signed(pulp.abilities[ability].bonus) if pulp.is_impaired(ability) else None,
        "notable": pulp.rank(ability) is not Rank.POOR,
    }


def _condition(pulp: Pulp, condition: Condition, settings: Settings) -> Data:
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
