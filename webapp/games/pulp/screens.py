"""The Carrington Event on the screens."""

from webapp.games.pulp.forms import editors, hit, table
from webapp.games.pulp.rules import abilities, defeat, growth, part, sacrifice
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.DefeatForm,
    forms=(
        *(editors.Abilities, editors.ConditionEditor, editors.Concede, editors.Retire, editors.Sacrifice),
        *(editors.Award, table.HouseRulesForm, table.NewFoe),
    ),
    helpers={"abilities": abilities, "defeat": defeat, "growth": growth, "part": part, "sacrifice": sacrifice},
    clock_hints={
        "scene": "Stress clears",
        "continuing": "1 Stress clears",
        "rest": "Stress clears",
        "end_chapter": "Advances heal",
    },
    needs_rulings=True,
)
