"""Witchgates, for someone who has just arrived."""

from pathlib import Path

from webapp.games.merits.forms import building
from webapp.web.screens.welcome import Welcome

_FOLDER = Path(__file__).parent

WELCOME = Welcome(
    line="Every blow costs you something that you count on.",
    site="https://witchgates.com",
    picture="games/merits/picture.svg",
    example=_FOLDER / "example.json",
    opening=(
        {"do": "harm", "who": "cosima", "level": "medium", "types": ["stress"], "merit": "money"},
        {"do": "harm", "who": "abbot", "level": "medium", "types": ["piercing"], "merit": "hide"},
    ),
    heroes=_FOLDER / "heroes.json",
    foes=_FOLDER / "foes.json",
    highlights=lambda merits: [merit.name for merit in merits.tracks],
    steps=(building.Tracks, building.Skills),
)
