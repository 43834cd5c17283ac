"""The Carrington Event on the screens."""

from webapp.games.pulp import rules
from webapp.games.pulp.forms import editors, hit, table, telling
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.DefeatForm,
    forms=(
        *(editors.Abilities, editors.ConditionEditor, editors.Concede, editors.Retire, editors.Sacrifice),
        *(editors.Award, telling.GetAway, telling.Consequence, table.HouseRulesForm, table.NewFoe),
    ),
    rules=rules,
    dice=("fate", "d6-d6"),
    clock_hints={
        "scene": "Stress clears",
        "continuing": "1 Stress clears",
        "rest": "Stress clears",
        "end_chapter": "Advances heal",
    },
    needs_rulings=True,
)
