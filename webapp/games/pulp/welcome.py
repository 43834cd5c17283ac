"""The Carrington Event, for someone who has just arrived."""

from pathlib import Path

from webapp.games.pulp.forms import building
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.pulp.rules.part import Pulp
from webapp.web.screens.welcome import Welcome

_FOLDER = Path(__file__).parent


def _highlights(pulp: Pulp) -> list[str]:
    best = sorted(Ability, key=lambda each: -pulp.abilities[each].bonus)
    return [f"{pulp.abilities[each].capitalize()} {each.label}" for each in best if pulp.abilities[each].bonus >= 0]


WELCOME = Welcome(
    line="Gothic heroes, steam, and escapes by a whisker.",
    site="https://cybersphere.me",
    picture="games/pulp/picture.svg",
    example=_FOLDER / "example.json",
    opening=(
        {"do": "defeat", "who": "sabine", "margin": "good", "story": "Out of the porthole, and in at the next"},
        {"do": "roll_ability", "who": "ambrose", "ability": "tinkering", "against": "count", "dice": 2},
    ),
    heroes=_FOLDER / "heroes.json",
    foes=_FOLDER / "foes.json",
    highlights=_highlights,
    steps=(building.Abilities, building.Aspects),
)
