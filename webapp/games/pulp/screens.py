"""The Carrington Event on the screens."""

from webapp.games.pulp import rules
from webapp.games.pulp.forms import aspects, editors, hit, rolling, table, telling
from webapp.games.pulp.rules.part import Pulp
from webapp.web.screens.games import Screens

SCREENS = Screens(
    hit=hit.DefeatForm,
    attack=rolling.RollForm,
    foe_attack=lambda who: rolling.FoeAttack if Pulp.of(who).foe else rolling.RollForm,
    forms=(
        *(rolling.RollForm, rolling.CallForm, rolling.FoeAttack),
        *(aspects.NewAspect, aspects.AspectEditor, editors.FoeEditor),
        *(editors.Abilities, editors.ConditionEditor, editors.Concede, editors.Retire, editors.Sacrifice),
        *(editors.Award, telling.GetAway, telling.Consequence, table.HouseRulesForm, table.NewFoe),
    ),
    rules=rules,
    dice=("fate", "d6-d6"),
    clock_hints={
        "scene": "Stress clears",
        "continuing": "1 Stress clears",
        "rest": "Stress clears",
        "new_session": "Aspects return",
        "end_chapter": "Advances heal",
    },
)
